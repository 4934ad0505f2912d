//! What every instruction does (Standard §15). This is the plain interpreter: it is complete, and
//! it is the reference that [`fast`](super::fast) must agree with.
//!
//! Long and rare instructions are `#[inline(never)]`. A browser optimises [`ZMachine::execute`]
//! during the first turns, and the larger it is, the longer that competes with them for the cores.

use super::dictionary::Dictionary;
use super::fault::Fault;
use super::files::{DataFile, Wanted};
use super::instruction::{self, Instruction, MAX_OPERANDS, Operand, Variable};
use super::memory::word_index;
use super::objects::{ObjectId, Relative};
use super::opcodes::{FLUSH, Opcode};
use super::text::DictionaryWord;
use super::zscii::{self, Charset, NEWLINE};
use super::{Phase, ZMachine, arithmetic, header, tables, user_stacks};

/// An instruction's result. `None` if it has none, or has none yet.
pub type Effect = Result<Option<u16>, Fault>;

fn value(result: impl Into<u16>) -> Effect {
    Ok(Some(result.into()))
}

fn done(action: Result<(), Fault>) -> Effect {
    action.map(|()| None)
}

fn always(action: impl FnOnce()) -> Effect {
    action();
    Ok(None)
}

impl ZMachine {
    pub(super) fn execute(&mut self, instruction: &Instruction) -> Result<(), Fault> {
        if instruction.definition.has(FLUSH) && self.screen.has_backlog(true) {
            // The program counter stays, so the instruction comes round again.
            return self.typeset(true);
        }
        (self.instruction, self.pc) = (instruction.address, instruction.next);
        self.fuel.spend(1);
        let mut operands = [0; MAX_OPERANDS];
        for (slot, &operand) in operands.iter_mut().zip(instruction.operands()) {
            *slot = match operand {
                Operand::Large(constant) => constant,
                Operand::Small(constant) => constant.into(),
                Operand::Variable(variable) => self.read(variable),
            };
        }
        match self.perform(instruction, &operands) {
            Ok(Some(result)) => self.store_and_branch(instruction.outcome, result),
            Ok(None) => Ok(()),
            Err(fault) if fault.is_tolerated_in(instruction.opcode()) => {
                self.warn(fault);
                self.store_and_branch(instruction.outcome, 0)
            }
            Err(fault) => Err(fault),
        }
    }

    /// An operand that was left out counts as 0.
    fn perform(&mut self, instruction: &Instruction, operands: &[u16; MAX_OPERANDS]) -> Effect {
        use Opcode::*;
        let &[a, b, c, d, ..] = operands;
        let given = &operands[..instruction.operands().len()];
        let after_first = given.get(1..).unwrap_or_default();
        let outcome = instruction.outcome;
        let (objects, object, memory) = (self.objects, ObjectId(a), &mut self.memory);

        match instruction.opcode() {
            opcode @ (Add | Sub | Mul | Div | Mod | And | Or | Not | LogShift | ArtShift | Je
            | Jl | Jg | Jz | Test | Jump | Load | Store | Inc | Dec | IncChk | DecChk
            | Pull | Push | Pop | LoadW | LoadB | StoreW | StoreB | GetParent
            | GetSibling | GetChild | Jin | TestAttr | SetAttr | ClearAttr | GetProp
            | GetPropAddr | GetPropLen) => self.compute(opcode, [a, b, c], after_first),
            Random => value(self.random.roll(a as i16)),

            PullFrom if a == 0 => value(self.read(Variable::Stack)),
            PullFrom => value(user_stacks::pop(memory, a, 1)?),
            PushStack => value(user_stacks::push(memory, b, a)?),
            PopStack if b == 0 => {
                self.fuel.spend(a.into());
                always(|| (0..a).for_each(|_| _ = self.read(Variable::Stack)))
            }
            PopStack => value(user_stacks::pop(memory, b, a)?),

            CopyTable => {
                self.fuel.spend((c as i16).unsigned_abs().into());
                done(tables::copy(memory, a, b, c as i16))
            }
            ScanTable => {
                self.fuel.spend(c.into());
                value(tables::scan(memory, a, b, c, given.get(3).copied()))
            }

            Call => done(self.call(a, after_first, outcome.store.into())),
            Ret => done(self.return_from_routine(a)),
            RTrue => done(self.return_from_routine(1)),
            RFalse => done(self.return_from_routine(0)),
            RetPopped => {
                let top = self.read(Variable::Stack);
                done(self.return_from_routine(top))
            }
            Catch => value(self.stack.depth() as u16),
            Throw => done(self.throw(a, b)),
            CheckArgCount => value(self.stack.has_argument(a)),

            InsertObj => {
                self.fuel.spend(objects.count().into());
                done(objects.insert(memory, object, ObjectId(b)))
            }
            RemoveObj => {
                self.fuel.spend(objects.count().into());
                done(objects.remove(memory, object))
            }
            GetNextProp => value(objects.next_property(memory, object, b)?),
            PutProp => done(objects.set_property(memory, object, b, c)),

            Print => done(self.print_string(outcome.end)),
            PrintRet => {
                self.print_string(outcome.end)?;
                self.print_zscii(&[NEWLINE])?;
                done(self.return_from_routine(1))
            }
            PrintAddr => done(self.print_string(a.into())),
            PrintPaddr => done(self.print_string(self.story().string_address(a))),
            PrintObj => {
                done(objects.name(memory, object)?.map_or(Ok(()), |it| self.print_string(it)))
            }
            PrintChar => done(self.print_zscii(&[a.try_into().unwrap_or(zscii::UNKNOWN)])),
            PrintNum => done(self.print_number(a as i16)),
            PrintTable => done(self.print_table(a, b, given.get(2).copied().unwrap_or(1), d)),
            PrintForm => done(self.print_form(a)),
            PrintUnicode => done(self.print_unicode(a)),
            CheckUnicode => value(zscii::printable(a).map_or(0, |character| {
                1 | u16::from(Charset(memory).to_code(character).is_some()) << 1
            })),
            NewLine => done(self.print_zscii(&[NEWLINE])),
            OutputStream => done(self.select_output(a as i16, b, given.get(2).copied())),

            ShowStatus => done(self.show_status()),
            opcode @ (SplitWindow | SetWindow | EraseWindow | EraseLine | SetCursor | GetCursor
            | SetTextStyle | SetColour | SetTrueColour | SetFont | BufferMode
            | MoveWindow | WindowSize | WindowStyle | GetWindProp | PutWindProp
            | ScrollWindow | SetMargins | BufferScreen | MouseWindow | DrawPicture
            | ErasePicture | PictureData) => self.perform_on_screen(opcode, operands, given.len()),
            SoundEffect => always(|| self.sound_effect(given)),
            PictureTable | Nop => Ok(None),

            Read => done(self.read_line(outcome, a, b, c, d)),
            ReadChar => done(self.read_key(outcome, b, c)),
            ReadMouse => done(self.read_mouse(a)),
            MakeMenu => value(self.make_menu(a, b)),
            InputStream => always(|| self.select_input(outcome, a)),
            Tokenise => {
                let address = if c == 0 { memory.word(header::DICTIONARY) } else { c };
                let dictionary = Dictionary::at(memory, address);
                let words = dictionary.tokenise(memory, a, b, d != 0)?;
                self.fuel.spend(u32::from(words) * dictionary.search_length());
                Ok(None)
            }
            EncodeText => {
                let word: Vec<u8> = memory.bytes(a.wrapping_add(c), b.min(16)).collect();
                done(memory.set_bytes(d, DictionaryWord::encode(memory, &word).bytes()))
            }

            Save if given.is_empty() => Ok(self.save(outcome)),
            Save => always(|| self.save_table(outcome, DataFile::new(a, b, c, d))),
            Restore if given.is_empty() => always(|| self.ask_for_file(outcome, Wanted::Position)),
            Restore => {
                always(|| self.ask_for_file(outcome, Wanted::Data(DataFile::new(a, b, c, d))))
            }
            SaveUndo => value(self.save_undo(outcome)),
            RestoreUndo => self.restore_undo(),
            Restart => done(self.restart_story()),
            Quit => always(|| self.phase = Phase::Ended),
            Verify => {
                self.fuel.spend(memory.story().bytes().len() as u32);
                value(memory.story().is_intact())
            }
            Piracy => value(true),
        }
    }

    /// The instructions that only move words about. The fast interpreter seldom leaves one.
    #[inline(never)]
    fn compute(&mut self, opcode: Opcode, [a, b, c]: [u16; 3], after_first: &[u16]) -> Effect {
        use Opcode::*;
        let (objects, object, memory) = (self.objects, ObjectId(a), &mut self.memory);
        match opcode {
            Add => value(a.wrapping_add(b)),
            Sub => value(a.wrapping_sub(b)),
            Mul => value(a.wrapping_mul(b)),
            Div => value(arithmetic::divide(a, b).ok_or(Fault::DivisionByZero)?),
            Mod => value(arithmetic::remainder(a, b).ok_or(Fault::DivisionByZero)?),
            And => value(a & b),
            Or => value(a | b),
            Not => value(!a),
            LogShift => value(arithmetic::logical_shift(a, b)),
            ArtShift => value(arithmetic::arithmetic_shift(a, b)),

            Je => value(after_first.contains(&a)),
            Jl => value((a as i16) < b as i16),
            Jg => value(a as i16 > b as i16),
            Jz => value(a == 0),
            Test => value(a & b == b),
            Jump => always(|| self.pc = instruction::relative(self.pc, a as i16)),

            Load => value(self.read_referred(a)?),
            Store => done(self.write_referred(a, b)),
            Inc => value(self.add_to_referred(a, 1)? as u16),
            Dec => value(self.add_to_referred(a, -1)? as u16),
            IncChk => value(self.add_to_referred(a, 1)? > b as i16),
            DecChk => value(self.add_to_referred(a, -1)? < b as i16),
            Pull => {
                let pulled = self.read(Variable::Stack);
                done(self.write_referred(a, pulled))
            }
            Push => done(self.write(Variable::Stack, a)),
            Pop => value(self.read(Variable::Stack)),

            LoadW => value(memory.word(word_index(a, b))),
            LoadB => value(memory.byte(a.wrapping_add(b))),
            StoreW => done(memory.set_word(word_index(a, b), c)),
            StoreB => done(memory.set_byte(a.wrapping_add(b), c as u8)),

            GetParent => value(objects.relative(memory, object, Relative::Parent)?.0),
            GetSibling => value(objects.relative(memory, object, Relative::Sibling)?.0),
            GetChild => value(objects.relative(memory, object, Relative::Child)?.0),
            Jin => value(objects.relative(memory, object, Relative::Parent)? == ObjectId(b)),
            TestAttr => value(objects.has_attribute(memory, object, b)?),
            SetAttr => done(objects.set_attribute(memory, object, b, true)),
            ClearAttr => done(objects.set_attribute(memory, object, b, false)),
            GetProp => value(objects.property(memory, object, b)?),
            GetPropAddr => value(objects.property_address(memory, object, b)?),
            GetPropLen => value(objects.property_size(memory, a)),
            _ => Ok(None),
        }
    }
}
