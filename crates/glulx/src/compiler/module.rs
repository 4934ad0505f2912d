//! Gathers a batch of functions, and makes a module of them.

use std::borrow::Cow;

use wasm_encoder::{
    CodeSection, ConstExpr, ElementSection, Elements, ExportKind, ExportSection, FunctionSection,
    ImportSection, MemoryType, Module, RefType, TableType, TypeSection, ValType,
};

use super::frames::Site;
use super::function::{self, can_resume, frame_size};
use super::helpers::{Helper, LENGTH_BITS};
use super::shared::{self, Key, MAX_ARGUMENTS};
use super::{Compiler, HOT, Target};
use crate::fast;
use crate::instruction::FunctionHeader;
use crate::memory::Memory;

/// The types after those of the story's functions, each of which is its number of arguments.
pub const TWO_TO_NOTHING: u32 = MAX_ARGUMENTS as u32 + 1;
pub const ONE_TO_NOTHING: u32 = TWO_TO_NOTHING + 1;
pub const TWO_TO_ONE: u32 = TWO_TO_NOTHING + 2;

/// Past so many bytes, what is hot waits for the next batch.
const LARGEST: usize = 48 << 10;

/// How a call finds its function.
#[derive(Clone, Copy)]
pub enum Callee {
    /// By its index in this module.
    InBatch(u32),
    Slot(u32),
    /// This shared word has its slot once it is compiled.
    Later(usize),
    /// The callee's address is not a constant.
    Unknown,
    Never,
}

#[derive(Clone, Copy, PartialEq)]
enum Member {
    /// With its place among the shared words.
    Story(Key, usize),
    Helper(Helper),
}

pub struct Batch<'a> {
    pub memory: &'a Memory,
    pub code: &'a fast::Code,
    pub target: &'a Target,
    compiler: &'a mut Compiler,
    /// The module's functions. Each has the slot after the one before.
    members: Vec<Member>,
    first_slot: u32,
    bytes: usize,
}

impl Batch<'_> {
    /// The helper's index in the module. The helper is added at its first use.
    pub fn helper(&mut self, helper: Helper) -> u32 {
        let known = self.members.iter().position(|&it| it == Member::Helper(helper));
        known.unwrap_or_else(|| {
            self.members.push(Member::Helper(helper));
            self.members.len() - 1
        }) as u32
    }

    /// The number that an exit there is to give.
    pub fn add_site(&mut self, site: Site) -> u32 {
        self.compiler.sites.push(site);
        (self.compiler.sites.len() as u32 - 1) << LENGTH_BITS | u32::from(site.locals + site.values)
    }

    pub fn is_hot(&mut self, function: u32, arguments: usize) -> bool {
        let (is_eager, place) = (self.compiler.is_eager, self.place_of(function, arguments));
        place.is_some_and(|(_, it)| is_eager || self.compiler.shared.notes[it].visits >= HOT)
    }

    /// One that has been run at all joins the batch, since calling it would otherwise be an exit.
    pub fn callee(&mut self, function: u32, arguments: usize) -> Callee {
        let Some((key, place)) = self.place_of(function, arguments) else { return Callee::Never };
        if self.compiler.shared.notes[place].visits > 0 && self.bytes < LARGEST {
            self.admit(key, place);
        }
        match self.compiler.shared.slot(place) {
            _ if self.compiler.shared.notes[place].is_draft => {
                Callee::Later(shared::slot_word(place))
            }
            0 => Callee::Later(shared::slot_word(place)),
            slot if slot < self.first_slot => Callee::Slot(slot),
            slot => Callee::InBatch(slot - self.first_slot),
        }
    }

    fn place_of(&mut self, function: u32, arguments: usize) -> Option<(Key, usize)> {
        let key = Key::call(function, arguments).filter(|_| function < self.target.ram_start)?;
        Some((key, self.compiler.shared.place(key)?))
    }

    fn admit(&mut self, key: Key, place: usize) {
        let note = &mut self.compiler.shared.notes[place];
        let header = || {
            FunctionHeader::read(self.memory, key.address())
                .ok()
                .filter(|it| it.code <= self.target.ram_start)
        };
        let is_accelerated = || self.target.accelerator.function_at(key.address()).is_some();
        let can_call = || header().as_ref().and_then(frame_size).is_some() && !is_accelerated();
        if !std::mem::replace(&mut note.is_done, true)
            && if key.is_resume() { can_resume(note.shape) } else { can_call() }
        {
            self.compiler.shared.words[shared::slot_word(place)] =
                self.first_slot + self.members.len() as u32;
            let note = &mut self.compiler.shared.notes[place];
            note.is_draft = note.visits < HOT && !self.compiler.is_eager;
            self.members.push(Member::Story(key, place));
        }
    }
}

/// Builds a module of the code that has become hot. `None` if none of that can be compiled.
pub fn build(
    compiler: &mut Compiler,
    memory: &Memory,
    code: &fast::Code,
    target: &Target,
) -> Option<Vec<u8>> {
    let (first_slot, is_first) = (compiler.slots + 1, compiler.modules == 0);
    let mut batch =
        Batch { memory, code, target, compiler, members: Vec::new(), first_slot, bytes: 0 };
    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    let enter = is_first.then(|| batch.helper(Helper::Enter));
    loop {
        let (signature, body) = match batch.members.get(code.len() as usize) {
            Some(&Member::Helper(helper)) => (helper.signature(), helper.compile(&mut batch)),
            Some(&Member::Story(key, place)) => {
                let note = batch.compiler.shared.notes[place];
                (key.arguments() as u32, function::compile(&mut batch, key, note))
            }
            None => {
                let Some(key) = batch.compiler.hot.pop_if(|_| batch.bytes < LARGEST) else { break };
                batch
                    .compiler
                    .shared
                    .place(key)
                    .into_iter()
                    .for_each(|place| batch.admit(key, place));
                continue;
            }
        };
        functions.function(signature);
        batch.bytes = code.function(&body).byte_len();
    }
    batch.compiler.slots += code.len();
    (!code.is_empty()).then(|| assemble(&functions, &code, first_slot, enter))
}

#[inline(never)]
fn assemble(
    functions: &FunctionSection,
    code: &CodeSection,
    first_slot: u32,
    enter: Option<u32>,
) -> Vec<u8> {
    let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
    let of_story = (0..=MAX_ARGUMENTS).map(|arguments| (1 + arguments, 2));
    for (parameters, results) in of_story.chain([(2, 0), (1, 0), (2, 1)]) {
        types.ty().function(vec![ValType::I32; parameters], vec![ValType::I32; results]);
    }
    imports.import(
        "env",
        "memory",
        MemoryType {
            minimum: 0,
            maximum: None,
            memory64: false,
            shared: false,
            page_size_log2: None,
        },
    );
    imports.import(
        "env",
        "table",
        TableType {
            element_type: RefType::FUNCREF,
            table64: false,
            minimum: 0,
            maximum: None,
            shared: false,
        },
    );
    let (mut exports, mut elements) = (ExportSection::new(), ElementSection::new());
    enter.into_iter().for_each(|it| _ = exports.export("enter", ExportKind::Func, it));
    let all = Elements::Functions(Cow::Owned((0..code.len()).collect()));
    elements.active(None, &ConstExpr::i32_const(first_slot as i32), all);
    let mut module = Module::new();
    module
        .section(&types)
        .section(&imports)
        .section(functions)
        .section(&exports)
        .section(&elements)
        .section(code);
    module.finish()
}
