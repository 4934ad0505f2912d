//! The disassembler's search for code.
//!
//! A story has no list of its routines, and many are reached only through tables. But compilers
//! lay routines end to end, so besides following calls we try the place after each one found.

use std::collections::HashSet;
use std::fmt::Write;

use super::header;
use super::instruction::Instruction;
use super::memory::Memory;
use super::notation::Notation;
use super::opcodes::{CALL, FINAL, Opcode};
use super::routines::RoutineHeader;
use super::story::{Address, Story};
use protocol::{Error, ErrorCode};

/// All the code that can be found, or that from the instruction `at` to the end of its routine.
pub fn listing(story: &Story, at: Option<Address>) -> Result<String, Error> {
    let memory = Memory::new(story);
    let mut text = String::new();
    let list = |text: &mut String, code: &[Instruction]| {
        for instruction in code {
            writeln!(text, "{}", Notation { instruction, memory: &memory }).ok();
        }
    };
    let mut routines = find_routines(&memory);
    if let Some(address) = at {
        let first = routines.iter().find(|it| it.address == address).and_then(|it| it.code.first());
        let address = first.map_or(address, |it| it.address);
        if Instruction::decode(&memory, address).is_err() {
            let message = format!("There is no instruction at {address:04x}.");
            return Err(Error::new(ErrorCode::BadArgument, message));
        }
        list(&mut text, &Body::read(&memory, address, &mut HashSet::new()).code);
        return Ok(text);
    }
    routines.sort_by_key(|it| it.address);
    for Routine { address, local_count, code } in &routines {
        match local_count {
            Some(1) => writeln!(text, "\nroutine {address:04x}, 1 local"),
            Some(count) => writeln!(text, "\nroutine {address:04x}, {count} locals"),
            None => writeln!(text, "\nstart"),
        }
        .ok();
        list(&mut text, code);
    }
    Ok(text.trim_start().to_owned())
}

/// The routine that has this instruction, or if none is known, the code from there.
pub fn routine_around(memory: &Memory, address: Address) -> String {
    let has_it = |code: &Vec<Instruction>| code.iter().any(|it| it.address == address);
    let known = find_routines(memory).into_iter().map(|it| it.code).find(has_it);
    let code = known.unwrap_or_else(|| Body::read(memory, address, &mut HashSet::new()).code);
    code.iter().map(|instruction| Notation { instruction, memory }.to_string() + "\n").collect()
}

struct Routine {
    address: Address,
    /// `None` for the code that the story starts in, which has no header.
    local_count: Option<u8>,
    code: Vec<Instruction>,
}

struct Body {
    code: Vec<Instruction>,
    /// The code ends as a routine must, with no way to run or branch past its last instruction.
    is_whole: bool,
}

impl Body {
    /// Stops at an instruction in `seen`, so that no file makes the search more than linear.
    fn read(memory: &Memory, start: Address, seen: &mut HashSet<Address>) -> Self {
        let (mut code, mut address, mut farthest) = (Vec::new(), start, start);
        while seen.insert(address)
            && let Ok(instruction) = Instruction::decode(memory, address)
        {
            code.push(instruction);
            address = instruction.next;
            farthest = farthest.max(instruction.destination().unwrap_or(0));
            if instruction.definition.has(FINAL) && address > farthest {
                return Self { code, is_whole: true };
            }
        }
        Self { code, is_whole: false }
    }
}

fn find_routines(memory: &Memory) -> Vec<Routine> {
    let story = memory.story();
    let start = story.start();
    let mut search = Search {
        memory,
        seen: HashSet::new(),
        called: Vec::new(),
        guessed: vec![story.align(story.header_word(header::HIGH_MEMORY).into())],
        strings: Address::MAX,
        routines: Vec::new(),
    };
    if story.version == 6 {
        search.called.push(start);
    } else {
        let code = Body::read(memory, start, &mut search.seen).code;
        search.keep(Routine { address: start, local_count: None, code });
    }
    // What is certain goes first, so that a wrong guess cannot claim its instructions.
    loop {
        if let Some(address) = search.called.pop() {
            search.try_routine(address, true);
        } else if let Some(address) = search.guessed.pop() {
            search.try_routine(address, false);
        } else {
            return search.routines;
        }
    }
}

struct Search<'a> {
    memory: &'a Memory,
    seen: HashSet<Address>,
    called: Vec<Address>,
    guessed: Vec<Address>,
    /// The lowest string known. Strings come after the code, and can pass for it.
    strings: Address,
    routines: Vec<Routine>,
}

impl Search<'_> {
    fn try_routine(&mut self, address: Address, is_called: bool) {
        if !is_called && address >= self.strings {
            return;
        }
        let Some(header) = RoutineHeader::read(self.memory, address) else { return };
        let Body { code, is_whole } =
            Body::read(self.memory, header.first_instruction, &mut self.seen);
        if is_whole || is_called && !code.is_empty() {
            self.keep(Routine { address, local_count: Some(header.local_count), code });
        }
    }

    fn keep(&mut self, routine: Routine) {
        let story = self.memory.story();
        for instruction in &routine.code {
            match instruction.first_constant() {
                Some(packed @ 1..) if instruction.definition.has(CALL) => {
                    self.called.push(story.routine_address(packed));
                }
                Some(packed) if instruction.opcode() == Opcode::PrintPaddr => {
                    let string = story.string_address(packed);
                    if string > routine.address {
                        self.strings = self.strings.min(string);
                    }
                }
                _ => {}
            }
        }
        self.guessed.extend(routine.code.last().map(|last| story.align(last.next)));
        self.routines.push(routine);
    }
}
