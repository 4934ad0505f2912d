//! The room machine, which plays *Lectures Enjeu* adventures: screens of text with links and
//! buttons, and scripts that answer them. `docs/reference/room-machine.md` tells what is known of
//! the format from what is our own reading, and [`readings`] holds the latter.
//!
//! A press starts a [`Pass`] over the scripts. When that pauses, the screen that it left chosen is
//! expanded into a [`Page`], and its choices are offered.

mod adventure;
pub mod author;
mod chunks;
mod controls;
mod cursor;
mod dice;
mod facts;
mod i18n;
mod inspect;
mod labels;
mod limits;
mod listing;
mod load;
mod marks;
mod markup;
mod messages;
mod offers;
mod opcodes;
mod page;
mod pass;
mod pictures;
mod position;
mod readings;
mod scripts;
mod snapshot;
mod source;
mod warnings;
mod world;

use std::rc::Rc;

pub use load::pack;

use adventure::Adventure;
use dice::Dice;
use offers::{Press, choice, printable};
use page::Page;
use pass::{Context, Pass, Pause};
use protocol::{
    Choice, ChoiceKind, Error, ErrorCode, File, Input, Layout, Machine, Media, Milestone, Output,
    Request, Run, Seed, State, Style, Update, WindowId, WindowKind, WindowUpdate,
};
use warnings::Warnings;
use world::{Event, World};

const LONGEST_NAME: u32 = 40;
const WINDOW: WindowId = WindowId(1);
static LAYOUT: Layout = Layout::single(WINDOW, WindowKind::Choices);
const NEW_GAME: Event = Event::Global(0);

#[derive(Clone)]
pub struct RoomMachine {
    adventure: Rc<Adventure>,
    world: World,
    save_point: Option<Rc<World>>,
    player: Player,
    /// Not in a save point, so that going back to one gives luck another try.
    dice: Dice,
    phase: Phase,
    warnings: Warnings,
    /// The places of the actions that the last press has run.
    actions_run: Vec<u32>,
    /// The updates that the next step gives.
    updates: Vec<Update>,
}

#[derive(Clone, Default)]
struct Player {
    first_name: Option<String>,
    surname: Option<String>,
}

#[derive(Clone)]
enum Phase {
    AskingFirstName,
    AskingSurname,
    Running(Pass),
    /// With the pass that Ok takes up again, if one is waiting.
    Choosing(Vec<Choice>, Option<Pass>),
    Won,
    /// With the pass, if the fault is in a script.
    Faulted(Error, Option<Pass>),
}

impl RoomMachine {
    /// The first step starts with `warnings`.
    fn new(adventure: Adventure, seed: Seed, warnings: Vec<Update>) -> Self {
        Self::starting(Rc::new(adventure), seed, warnings)
    }

    fn starting(adventure: Rc<Adventure>, seed: Seed, warnings: Vec<Update>) -> Self {
        let (Seed::Own(seed) | Seed::Frotz(seed)) = seed;
        let mut machine = Self {
            adventure,
            world: World::new(),
            save_point: None,
            player: Player::default(),
            dice: Dice::fair(seed.into()),
            phase: Phase::AskingFirstName,
            warnings: Warnings::default(),
            actions_run: Vec::new(),
            updates: warnings,
        };
        machine.phase = machine.begin();
        machine
    }

    /// Asks for the next name that the text needs, or else starts the game.
    fn begin(&mut self) -> Phase {
        let Adventure { strings, uses_first_name, uses_surname, .. } = *self.adventure;
        let (question, phase) = match self.player {
            Player { first_name: None, .. } if uses_first_name => {
                (strings.ask_first_name, Phase::AskingFirstName)
            }
            Player { surname: None, .. } if uses_surname => {
                (strings.ask_surname, Phase::AskingSurname)
            }
            _ => {
                self.world = World::new();
                return Phase::Running(Pass::new(NEW_GAME, 0));
            }
        };
        let mut page = Page::default();
        page.print(question);
        self.show(page, true);
        phase
    }

    fn take_name(&mut self, text: &str) -> Phase {
        let letters = text.trim().chars().filter(|letter| !letter.is_control());
        let name: String = letters.take(LONGEST_NAME as usize).collect();
        let style = Style { input: true, ..Style::default() };
        let echo = Run { text: name.clone(), style, choice: None };
        self.updates.push(Update::Text { runs: vec![echo] });
        match self.phase {
            Phase::AskingFirstName => self.player.first_name = Some(name),
            _ => self.player.surname = Some(name),
        }
        self.begin()
    }

    fn press(&mut self, press: Press, waiting: Option<Pass>) -> Phase {
        (self.warnings, self.actions_run) = Default::default();
        let event = match (press, waiting) {
            (_, Some(mut pass)) => {
                pass.resume(&mut self.world);
                return Phase::Running(pass);
            }
            (Press::Control(event, object), _) => Event::Control(event, object),
            (Press::Ok, _) if self.world.global_screen.take().is_some() => return self.redraw(),
            (Press::Ok, _) => {
                self.world.screen = None;
                Event::Control(readings::BARE_OK_EVENT, 0)
            }
            (Press::Save, _) => {
                self.save_point = Some(Rc::new(self.world.clone()));
                self.announce(Milestone::Saved, self.adventure.strings.saved);
                return self.phase.clone();
            }
            (Press::Resume, _) => {
                self.world = self.save_point.as_deref().cloned().unwrap_or_else(World::new);
                return self.redraw();
            }
            (Press::Restart, _) => {
                self.save_point = None;
                return self.begin();
            }
        };
        Phase::Running(Pass::new(event, self.world.room))
    }

    fn redraw(&mut self) -> Phase {
        self.offer(false).unwrap_or_else(|it| Phase::Faulted(it, None))
    }

    fn run(&mut self, mut pass: Pass, budget: u32) -> Result<Phase, Error> {
        let Self { adventure, world, dice, warnings, actions_run, .. } = self;
        let mut context = Context { adventure, world, dice, warnings, actions_run };
        let pause = match pass.run(&mut context, budget) {
            Ok(pause) => pause,
            Err(fault) => return Ok(Phase::Faulted(fault, Some(pass))),
        };
        // An ending that chose no screen leaves the last one up.
        let is_blank = self.world.screen.is_none();
        let is_ending = matches!(pause, Pause::Won | Pause::Lost);
        if matches!(pause, Pause::WaitingForOk)
            || is_ending && (pass.has_new_screen || pass.lists_inventory || is_blank)
        {
            let page = self.compose(pass.lists_inventory)?;
            self.show(page, false);
        }
        Ok(match pause {
            Pause::OutOfFuel => Phase::Running(pass),
            Pause::Finished => self.offer(pass.lists_inventory)?,
            Pause::WaitingForOk => Phase::Choosing(vec![ok(Press::Ok)], Some(pass)),
            Pause::Lost => self.conclude(Milestone::Lost),
            Pause::Won => self.conclude(Milestone::Won),
        })
    }

    /// `ending` is a win or a loss.
    fn conclude(&mut self, ending: Milestone) -> Phase {
        let (strings, is_won) = (self.adventure.strings, ending == Milestone::Won);
        self.announce(ending, if is_won { strings.won } else { strings.lost });
        if is_won { Phase::Won } else { Phase::Choosing(self.ways_back(), None) }
    }

    /// Shows the current screen, with all that can be pressed there.
    fn offer(&mut self, lists_inventory: bool) -> Result<Phase, Error> {
        let mut page = self.compose(lists_inventory)?;
        let (mut choices, own_ok) = (std::mem::take(&mut page.choices), page.ok);
        self.show(page, true);
        let has_no_way_out = self.world.global_screen.is_some() && choices.is_empty();
        choices.extend(own_ok.or(has_no_way_out.then_some(Press::Ok)).map(ok));
        choices.extend(controls::on_offer(&self.adventure, &self.world));
        if choices.is_empty() {
            choices = self.ways_back();
        } else {
            choices.push(choice(Press::Save, ChoiceKind::Save, self.adventure.strings.save));
        }
        Ok(Phase::Choosing(choices, None))
    }

    fn ways_back(&self) -> Vec<Choice> {
        let strings = self.adventure.strings;
        let resume = choice(Press::Resume, ChoiceKind::Resume, strings.resume);
        let restart = choice(Press::Restart, ChoiceKind::Restart, strings.restart);
        self.save_point.is_some().then_some(resume).into_iter().chain([restart]).collect()
    }

    /// Puts out where the player is and with what, and expands the screen.
    fn compose(&mut self, lists_inventory: bool) -> Result<Page, Error> {
        let Self { adventure, world, player, warnings, updates, .. } = self;
        page::resolve_home_screen(adventure, world, warnings);
        let mut page = page::expand(adventure, world, player, warnings)?;
        let objects: Vec<String> =
            world.inventory().map(|object| printable(&adventure.object_name(object))).collect();
        if lists_inventory {
            let strings = adventure.strings;
            let opening =
                if objects.is_empty() { strings.carrying_nothing } else { strings.carrying };
            page.print(&format!("\n\n{opening}{}.", objects.join(", ")));
        }
        let title = adventure.labels.rooms.get(world.room).map_or("", |room| &room.title);
        let location = printable(title);
        updates.push(Update::Status { location, score: None, moves: None, time: None });
        updates.push(Update::Inventory { objects });
        Ok(page)
    }

    fn show(&mut self, page: Page, has_choices: bool) {
        self.updates.push(Update::Clear { foreground: None, background: None });
        self.updates.extend(page.into_updates(has_choices));
    }

    fn announce(&mut self, kind: Milestone, message: &str) {
        self.updates.push(Update::Milestone { kind, message: message.into() });
    }

    fn state(&self) -> State {
        match &self.phase {
            Phase::AskingFirstName | Phase::AskingSurname => State::waiting_for(Request::Line {
                window: WINDOW,
                initial: String::new(),
                max_length: LONGEST_NAME,
                terminators: Vec::new(),
                cursor: None,
            }),
            Phase::Running(_) => State::Busy,
            Phase::Choosing(choices, _) => {
                State::waiting_for(Request::Choice { window: WINDOW, choices: choices.clone() })
            }
            Phase::Won | Phase::Faulted(..) => State::Ended,
        }
    }
}

fn ok(press: Press) -> Choice {
    choice(press, ChoiceKind::Ok, "Ok")
}

impl Machine for RoomMachine {
    fn step(&mut self, budget: u32) -> Result<Output, Error> {
        if let Phase::Running(pass) = &self.phase {
            self.phase =
                self.run(pass.clone(), budget).unwrap_or_else(|it| Phase::Faulted(it, None));
        }
        self.warnings.deliver(&mut self.updates);
        let fault = if let Phase::Faulted(error, _) = &self.phase { Some(error) } else { None };
        let updates = self.updates.drain(..).map(|update| WindowUpdate { window: WINDOW, update });
        Output { updates: updates.collect(), state: self.state() }.unless_faulted(fault)
    }

    fn input(&mut self, _: Option<WindowId>, input: Input) -> Result<(), Error> {
        self.phase = match (&input, &self.phase) {
            (Input::Resize { .. }, _) => return Ok(()),
            // What has not been delivered yet cannot be answered.
            _ if !self.updates.is_empty() => return Err(input.does_not_fit(&State::Busy)),
            (
                Input::Line { text, terminator: None },
                Phase::AskingFirstName | Phase::AskingSurname,
            ) => self.take_name(text),
            (&Input::Choice { id }, Phase::Choosing(choices, waiting)) => {
                if !choices.iter().any(|choice| choice.id == id) {
                    let message = format!("There is no choice with the id {id} here.");
                    return Err(Error::new(ErrorCode::UnexpectedInput, message));
                }
                self.press(Press::of(id), waiting.clone())
            }
            _ => return Err(input.does_not_fit(&self.state())),
        };
        Ok(())
    }

    fn layout(&self) -> &Layout {
        &LAYOUT
    }

    fn resource(&self, name: &str) -> Option<Media> {
        let File { bytes, .. } = self.adventure.picture_files.iter().find(|it| it.name == name)?;
        Some(Media { media_type: formats::picture::media_type(bytes)?, bytes: bytes.clone() })
    }
}
