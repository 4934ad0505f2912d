//! Expands the current screen's message into text and the choices in it.

use super::adventure::{Adventure, index_of};
use super::controls::button_label;
use super::markup::Node;
use super::messages::Message;
use super::offers::{Press, choice, printable};
use super::warnings::Warnings;
use super::world::World;
use super::{Player, limits, marks, readings};
use protocol::{Choice, ChoiceKind, Error, ErrorCode, Run, Style, Update};

#[derive(Default)]
pub struct Page {
    /// `earlier` holds the page up to the last picture, and `runs` the text after that.
    earlier: Vec<Update>,
    runs: Vec<Run>,
    style: Style,
    /// The links and buttons in the text.
    pub choices: Vec<Choice>,
    pub ok: Option<Press>,
}

/// Decides which screen "home" is, if the room is to show that.
pub fn resolve_home_screen(adventure: &Adventure, world: &mut World, warnings: &mut Warnings) {
    let count = adventure.rooms[world.room].screens.len();
    world.screen.get_or_insert_with(|| {
        let Some(home) = world.home else { return 0 };
        index_of(home, adventure.first.screen, count).unwrap_or_else(|| {
            let room = adventure.room_number(world.room);
            warnings.add(|| format!("Room {room} has no screen {home} to be its home."));
            0
        })
    });
}

pub fn expand(
    adventure: &Adventure,
    world: &World,
    player: &Player,
    warnings: &mut Warnings,
) -> Result<Page, Error> {
    let message = match world.global_screen {
        Some(screen) => adventure.global_screens.get(screen),
        None => adventure.rooms[world.room].screens.get(world.screen.unwrap_or(0)),
    };
    let Some(message) = message else { return Ok(Page::default()) };
    let (page, label) = (Page::default(), None);
    let mut it = Expansion { adventure, world, player, warnings, message, page, label, size: 0 };
    it.nodes(&message.parts[0].nodes, 0)?;
    Ok(it.page)
}

impl Page {
    pub fn print(&mut self, text: &str) {
        // The screen's top is break enough.
        let text = if self.runs.is_empty() { text.trim_start_matches('\n') } else { text };
        match self.runs.last_mut() {
            Some(Run { text: before, choice: None, style }) if *style == self.style => {
                before.push_str(&printable(text))
            }
            _ if text.is_empty() => {}
            _ => self.runs.push(Run { text: printable(text), style: self.style, choice: None }),
        }
    }

    /// The page's text and pictures. Without `has_choices`, its links are only words.
    pub fn into_updates(mut self, has_choices: bool) -> Vec<Update> {
        self.earlier.push(Update::Text { runs: self.runs });
        for update in self.earlier.iter_mut().filter(|_| !has_choices) {
            if let Update::Text { runs } = update {
                runs.iter_mut().for_each(|it| it.choice = None);
            }
        }
        self.earlier
    }

    fn mark(&mut self, mark: char, adventure: &Adventure) {
        self.style.italic ^= mark == marks::EMPHASIS;
        if let Some(picture) = adventure.pictures.get(marks::picture_of(mark)) {
            let runs = std::mem::take(&mut self.runs);
            self.earlier.extend((!runs.is_empty()).then_some(Update::Text { runs }));
            self.earlier.push(Update::Picture(picture.clone()));
        }
    }

    fn add(&mut self, choice: Choice) {
        let (text, style) = (choice.label.clone(), self.style);
        self.runs.push(Run { text, style, choice: Some(choice.id) });
        self.choices.push(choice);
    }
}

struct Expansion<'a> {
    adventure: &'a Adventure,
    world: &'a World,
    player: &'a Player,
    warnings: &'a mut Warnings,
    message: &'a Message,
    page: Page,
    /// Inside a link, its label so far.
    label: Option<String>,
    size: usize,
}

impl Expansion<'_> {
    fn nodes(&mut self, nodes: &[Node], depth: usize) -> Result<(), Error> {
        if depth > limits::DEPTH {
            let limit = limits::DEPTH;
            return Err(
                self.fault(&format!("includes itself, or nests its parts over {limit} deep"))
            );
        }
        for node in nodes {
            self.size += 1;
            self.node(node, depth + 1)?;
            if self.size > limits::SCREEN_SIZE {
                return Err(self.fault("grows past 100,000 characters"));
            }
        }
        Ok(())
    }

    fn node(&mut self, node: &Node, depth: usize) -> Result<(), Error> {
        match node {
            Node::Text(text) if self.adventure.labels.has_marks() => {
                for piece in text.split_inclusive(marks::is_mark) {
                    let words = piece.trim_end_matches(marks::is_mark);
                    self.print(words);
                    piece[words.len()..].chars().for_each(|it| self.page.mark(it, self.adventure));
                }
            }
            Node::Text(text) => self.print(text),
            Node::FirstName => self.print(self.player.first_name.as_deref().unwrap_or_default()),
            Node::Surname => self.print(self.player.surname.as_deref().unwrap_or_default()),
            Node::Value(variable) => self.print(&self.world.value(*variable).to_string()),
            Node::Ok(event) => {
                self.page.ok.get_or_insert(event.map_or(Press::Ok, |it| Press::Control(it, 0)));
            }
            Node::Button(event) => self.offer(*event, ChoiceKind::Inline, ""),
            Node::Link(_, label) if self.label.is_some() => self.nodes(label, depth)?,
            Node::Link(event, label) => {
                self.label = Some(String::new());
                self.nodes(label, depth)?;
                let label = self.label.take().unwrap_or_default();
                self.offer(*event, ChoiceKind::Link, &label);
            }
            Node::Part(number) => {
                let index = number.checked_sub(readings::FIRST_PART);
                match index.and_then(|index| self.message.parts.get(index as usize)) {
                    Some(part) => self.nodes(&part.nodes, depth)?,
                    None => self.warn(&format!("no part {number}")),
                }
            }
            Node::Choice { variable, branches, otherwise } => {
                let branch = branches.get(usize::from(self.world.value(*variable)));
                self.nodes(branch.unwrap_or(otherwise), depth)?;
            }
            Node::Mistake(mistake) => self.warn(mistake),
        }
        Ok(())
    }

    fn print(&mut self, text: &str) {
        self.size += text.len();
        match &mut self.label {
            Some(label) => label.push_str(text),
            None => self.page.print(text),
        }
    }

    fn offer(&mut self, event: u8, kind: ChoiceKind, label: &str) {
        let own_label = button_label(self.adventure, self.world.room, event);
        let label = if label.trim().is_empty() { &own_label } else { label };
        self.size += own_label.len();
        self.page.add(choice(Press::Control(event, 0), kind, label));
    }

    fn warn(&mut self, mistake: &str) {
        let (adventure, world) = (self.adventure, self.world);
        self.warnings.add(|| format!("{}: the text has {mistake}.", place(adventure, world)));
    }

    fn fault(&self, problem: &str) -> Error {
        let place = place(self.adventure, self.world);
        Error::new(ErrorCode::Fault, format!("{place}: the text {problem}."))
    }
}

fn place(adventure: &Adventure, world: &World) -> String {
    let first = &adventure.first;
    match world.global_screen {
        Some(screen) => format!("MSGGEN.DAT, screen {}", screen + usize::from(first.global_screen)),
        None => {
            let screen = world.screen.unwrap_or(0) + usize::from(first.screen);
            format!("MSG.DAT, room {}, screen {screen}", adventure.room_number(world.room))
        }
    }
}
