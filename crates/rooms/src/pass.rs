//! Tries one event against the lists of lines. A pass can stop anywhere and be taken up again,
//! which serves both the budget and the wait for Ok.

use super::adventure::{Adventure, index_of};
use super::cursor::Cursor;
use super::dice::Dice;
use super::limits;
use super::opcodes::{Instruction, Opcode, why_undecoded};
use super::readings;
use super::scripts::Line;
use super::snapshot::schema;
use super::warnings::Warnings;
use super::world::{Event, World, holds};
use protocol::{Error, ErrorCode};

/// How many of the actions that one press runs are noted.
const MAX_ACTIONS_NOTED: usize = 1000;

#[derive(Clone)]
pub struct Pass {
    /// The event's own, then one for each `A0` under way.
    cursors: Vec<Cursor>,
    instructions: u32,
    /// Room changes so far.
    moves: u32,
    /// The room has changed, and its lines are still to be run with no event.
    must_enter: bool,
    /// A global screen chosen in this pass outlasts a change of room.
    chose_global_screen: bool,
    pub has_new_screen: bool,
    pub lists_inventory: bool,
}

/// What a pass runs on.
pub struct Context<'a> {
    pub adventure: &'a Adventure,
    pub world: &'a mut World,
    pub dice: &'a mut Dice,
    pub warnings: &'a mut Warnings,
    /// Takes the place of each action that is run.
    pub actions_run: &'a mut Vec<u32>,
}

pub enum Pause {
    OutOfFuel,
    WaitingForOk,
    Finished,
    Lost,
    Won,
}

/// Where an instruction leads.
enum Flow {
    Next,
    NextLine,
    NextList,
    Goto(usize),
    /// Ends the innermost cursor.
    Stop,
    Evaluate(u8),
    Pause(Pause),
    /// Goes on, with a warning.
    Report(String),
    /// Goes to the next line, with a warning.
    Abandon(String),
}

impl Pass {
    pub fn new(event: Event, room: usize) -> Self {
        Self {
            cursors: vec![Cursor::new(event, None, (room, 0))],
            instructions: 0,
            moves: 0,
            must_enter: false,
            chose_global_screen: false,
            has_new_screen: false,
            lists_inventory: false,
        }
    }

    /// The place of the next instruction, unless the pass must first find one.
    pub fn position(&self, adventure: &Adventure) -> Option<u32> {
        let cursor = self.cursors.last()?;
        let line = cursor.line(adventure, self.moves)?;
        let is_tried = cursor.instruction > 0 || cursor.tries(line);
        (is_tried && cursor.instruction < line.code.len())
            .then(|| line.place_of(cursor.list, cursor.instruction))
    }

    /// A pass that waits for Ok is already past its `wait`. This gives one that is at it.
    pub fn at_wait(&self) -> Self {
        let mut pass = self.clone();
        if let Some(cursor) = pass.cursors.last_mut() {
            cursor.instruction = cursor.instruction.saturating_sub(1);
        }
        pass
    }

    /// Innermost first.
    pub fn places(&self, adventure: &Adventure) -> Vec<String> {
        let in_a_line = |cursor: &Cursor| cursor.line(adventure, self.moves).is_some();
        self.cursors.iter().rev().filter(|it| in_a_line(it)).map(|it| it.place(adventure)).collect()
    }

    /// Two passes that wait for Ok and will go on alike have the same key.
    pub fn position_key(&self) -> Vec<u8> {
        let stored = schema::Pass { instructions: 0, ..self.to_stored() };
        borsh::to_vec(&stored).unwrap_or_default()
    }

    /// Readies a pass that was waiting for Ok to carry on.
    pub fn resume(&mut self, world: &mut World) {
        world.global_screen = None;
        (self.instructions, self.chose_global_screen) = (0, false);
        (self.has_new_screen, self.lists_inventory) = (false, false);
    }

    /// After a fault, the innermost cursor is at the instruction that caused it.
    pub fn run(&mut self, context: &mut Context, budget: u32) -> Result<Pause, Error> {
        let adventure = context.adventure;
        let pause_at = self.instructions.saturating_add(budget);
        while self.instructions < pause_at {
            self.instructions += 1;
            let Some(mut cursor) = self.cursors.pop().or_else(|| self.enter(context.world.room))
            else {
                return Ok(Pause::Finished);
            };
            let Some(line) = cursor.line(adventure, self.moves) else {
                self.cursors.extend(cursor.in_next_list());
                continue;
            };
            let start = cursor;
            let fault = |problem: String| {
                Error::new(ErrorCode::Fault, format!("{}: {problem}.", start.place(adventure)))
            };
            if self.instructions > limits::INSTRUCTIONS {
                self.cursors.push(start);
                return Err(fault(
                    "the scripts go round in a loop: one event has run a million instructions"
                        .into(),
                ));
            }
            let flow = self.advance(&mut cursor, line, context);
            if let Flow::Report(problem) | Flow::Abandon(problem) = &flow {
                let outcome = if let Flow::Report(_) = flow {
                    ""
                } else {
                    ". The rest of the line is skipped"
                };
                context.warnings.add(|| format!("{}: {problem}{outcome}.", start.place(adventure)));
            }
            let room = (context.world.room, self.moves);
            self.cursors.extend(match flow {
                Flow::NextLine | Flow::Abandon(_) => Some(cursor.in_next_line()),
                Flow::NextList => cursor.in_next_list(),
                Flow::Goto(line) => Some(cursor.in_room_line(room, line)),
                Flow::Stop => None,
                _ => Some(cursor),
            });
            match flow {
                Flow::Evaluate(_) if self.cursors.len() > limits::DEPTH => {
                    self.cursors.pop();
                    self.cursors.push(start);
                    let depth = limits::DEPTH;
                    return Err(fault(format!(
                        "counters set each other off in a loop, over {depth} deep"
                    )));
                }
                Flow::Evaluate(counter) => {
                    self.cursors.push(Cursor::new(Event::None, Some(counter), room));
                }
                Flow::Pause(pause) => return Ok(pause),
                _ => {}
            }
        }
        Ok(Pause::OutOfFuel)
    }

    fn enter(&mut self, room: usize) -> Option<Cursor> {
        std::mem::take(&mut self.must_enter).then(|| Cursor::entering((room, self.moves)))
    }

    /// Runs one action, or one unbroken run of tests.
    fn advance(&mut self, cursor: &mut Cursor, line: &Line, context: &mut Context) -> Flow {
        let rest = &line.code[cursor.instruction..];
        if cursor.instruction == 0 && !cursor.tries(line) {
            return Flow::NextLine;
        }
        let Some(&instruction) = rest.first() else {
            let undecoded = line.bytes.get(line.position_of(cursor.instruction));
            return undecoded.map_or(Flow::NextLine, |&byte| Flow::Abandon(why_undecoded(byte)));
        };
        let tests = rest.iter().take_while(|it| it.opcode.is_test()).count();
        cursor.instruction += tests.max(1);
        if tests == 0 {
            if context.actions_run.len() < MAX_ACTIONS_NOTED {
                context.actions_run.push(line.place_of(cursor.list, cursor.instruction - 1));
            }
            return self.act(instruction, cursor, context);
        }
        self.instructions += tests as u32 - 1;
        let Context { adventure, world, dice, .. } = context;
        if !world.may_roll(&rest[..tests], adventure.is_postfix, cursor.event) {
            return Flow::NextLine;
        }
        let mut passes = |test @ Instruction { opcode, first: range, second: flag }| {
            if opcode == Opcode::Random {
                world.flags[usize::from(flag)] = dice.roll(range);
            }
            world.passes(test, cursor.event)
        };
        if holds(&rest[..tests], adventure.is_postfix, &mut passes) {
            Flow::Next
        } else {
            Flow::NextLine
        }
    }

    fn act(
        &mut self,
        instruction: Instruction,
        cursor: &mut Cursor,
        context: &mut Context,
    ) -> Flow {
        let Instruction { opcode, first, second } = instruction;
        let (world, index) = (&mut *context.world, usize::from(first));
        match opcode {
            Opcode::InvertFlag => world.flags[index] = readings::opcode_81(world.flags[index]),
            Opcode::ClearFlag => world.flags[index] = 0,
            Opcode::SetFlag => world.flags[index] = second as u8,
            Opcode::Gain => world.carried[index] = true,
            Opcode::Drop => world.carried[index] = false,
            Opcode::SetCounter => world.counters[index] = second,
            Opcode::Add => world.counters[index] = world.counters[index].wrapping_add(second),
            Opcode::Subtract => {
                world.counters[index] = readings::opcode_8a(world.counters[index], second);
            }
            Opcode::Inventory => self.lists_inventory |= first == 0xff,
            Opcode::Home => (cursor.home, world.home) = (Some(first), Some(first)),
            Opcode::Back => {
                world.screen = world.global_screen.take().and(world.screen);
                self.has_new_screen = true;
            }
            Opcode::Room | Opcode::Screen | Opcode::GlobalScreen | Opcode::Goto => {
                return self.go(instruction, cursor, context).unwrap_or_else(Flow::Abandon);
            }
            Opcode::Unexplained => {
                return Flow::Report("what opcode ae does is not known, so it does nothing".into());
            }
            Opcode::Evaluate => return Flow::Evaluate(first),
            Opcode::Wait => return Flow::Pause(Pause::WaitingForOk),
            Opcode::Lose => return Flow::Pause(Pause::Lost),
            Opcode::Win => return Flow::Pause(Pause::Won),
            Opcode::Return if readings::RETURN_FINISHES_LIST => return Flow::NextList,
            Opcode::Return | Opcode::NextLine => return Flow::NextLine,
            Opcode::Stop => return Flow::Stop,
            _ => debug_assert!(opcode.is_test()),
        }
        Flow::Next
    }

    /// The instructions whose operand may name something that is not there.
    fn go(
        &mut self,
        Instruction { opcode, first: operand, .. }: Instruction,
        cursor: &Cursor,
        Context { adventure, world, .. }: &mut Context,
    ) -> Result<Flow, String> {
        let (first, room) = (&adventure.first, &adventure.rooms[world.room]);
        let find = |kind: &str, first, length| {
            index_of(operand, first, length).ok_or_else(|| format!("there is no {kind} {operand}"))
        };
        match opcode {
            Opcode::Room => {
                world.room = find("room", first.room, adventure.rooms.len())?;
                (world.home, world.screen) = (cursor.home, None);
                world.global_screen.take_if(|_| !self.chose_global_screen);
                self.moves += 1;
                self.must_enter = true;
            }
            Opcode::Screen => {
                world.screen = Some(find("screen", first.screen, room.screens.len())?);
                world.global_screen = None;
            }
            Opcode::GlobalScreen => {
                let count = adventure.global_screens.len();
                world.global_screen = Some(find("global screen", first.global_screen, count)?);
                self.chose_global_screen = true;
            }
            _ => return find("line", first.line, room.lines.len()).map(Flow::Goto),
        }
        self.has_new_screen = true;
        Ok(Flow::Next)
    }
}

impl Pass {
    pub fn to_stored(&self) -> schema::Pass {
        schema::Pass {
            cursors: self.cursors.iter().map(|it| it.to_stored()).collect(),
            instructions: self.instructions,
            moves: self.moves,
            must_enter: self.must_enter,
            chose_global_screen: self.chose_global_screen,
            has_new_screen: self.has_new_screen,
            lists_inventory: self.lists_inventory,
        }
    }

    pub fn from_stored(stored: schema::Pass, adventure: &Adventure) -> Option<Self> {
        let cursors = stored.cursors.into_iter().map(|it| Cursor::from_stored(it, adventure));
        Some(Self {
            cursors: cursors.collect::<Option<_>>()?,
            instructions: stored.instructions,
            moves: stored.moves,
            must_enter: stored.must_enter,
            chose_global_screen: stored.chose_global_screen,
            has_new_screen: stored.has_new_screen,
            lists_inventory: stored.lists_inventory,
        })
        .filter(|it| it.moves <= limits::INSTRUCTIONS)
    }
}
