//! Chooses the op for an instruction, once its operands are known as values.

use super::op::{Action, Op, Value, registers};
use crate::opcodes::Opcode;

const LEAST: u16 = i16::MIN as u16;
const GREATEST: u16 = i16::MAX as u16;

/// `None` if the instruction is not one for the fast loop. A branch is taken when its condition
/// holds. The result, the target and the details of a call are left for the caller to fill in.
pub fn select(opcode: Opcode, operands: [Value; 4], count: usize) -> Option<Op> {
    use Action::*;
    let [a, b, c, _] = operands;
    let usual = |action| Op { operands, ..Op::bare(action, 0) };
    let with = |action, value| Op::new(action, value, registers::SPARE);
    let pair = |action, first, second| Op { operands: [first, second, c, c], ..usual(action) };
    let less = |a: Value, b: Value| match (a.constant(), b.constant()) {
        (_, Some(bound)) if bound != LEAST => Op::if_within(a, LEAST, bound.wrapping_sub(1)),
        (Some(bound), _) if bound != GREATEST => Op::if_within(b, bound.wrapping_add(1), GREATEST),
        _ => pair(IfLess, a, b),
    };
    Some(match (opcode, a.constant(), b.constant()) {
        (Opcode::Load | Opcode::Push, ..) => with(Copy, a),
        (Opcode::Store | Opcode::Pull, ..) => with(Copy, b),
        (Opcode::Inc, ..) => with(Copy, a.plus(1)),
        (Opcode::Dec, ..) => with(Copy, a.plus(u16::MAX)),
        (Opcode::IncChk, ..) => pair(CopyIfGreater, a.plus(1), b),
        (Opcode::DecChk, ..) => pair(CopyIfLess, a.plus(u16::MAX), b),

        (Opcode::Add, _, Some(addend)) => with(Copy, a.plus(addend)),
        (Opcode::Add, Some(addend), _) => with(Copy, b.plus(addend)),
        (Opcode::Sub, _, Some(addend)) => with(Copy, a.plus(addend.wrapping_neg())),
        (Opcode::Add, ..) => usual(Add),
        (Opcode::Sub, ..) => usual(Subtract),
        (Opcode::Not, ..) => pair(Subtract, Value::ZERO.plus(u16::MAX), a),
        (Opcode::Mul, ..) => usual(Multiply),
        (Opcode::Div, ..) => usual(Divide),
        (Opcode::Mod, ..) => usual(Remainder),
        (Opcode::And, ..) => usual(And),
        (Opcode::Or, ..) => usual(Or),
        (Opcode::LogShift, ..) => usual(LogicalShift),

        (Opcode::Jz, ..) => Op::if_within(a, 0, 0),
        (Opcode::Je, _, Some(wanted)) if count == 2 => Op::if_within(a, wanted, wanted),
        (Opcode::Je, ..) if count == 2 => usual(IfEqual),
        (Opcode::Je, ..) if count == 3 => pair(IfEqualAny, a, b),
        (Opcode::Je, ..) if count == 4 => usual(IfEqualAny),
        (Opcode::Jl, ..) => less(a, b),
        (Opcode::Jg, ..) => less(b, a),
        (Opcode::Test, ..) => usual(IfBitsSet),

        (Opcode::LoadW, ..) => usual(LoadWord),
        (Opcode::LoadB, ..) => usual(LoadByte),
        (Opcode::StoreW, ..) => usual(StoreWord),
        (Opcode::StoreB, ..) => usual(StoreByte),

        (Opcode::Call, ..) if count > 0 => usual(Call),
        (Opcode::Ret | Opcode::RetPopped | Opcode::RFalse, ..) => usual(Return),
        (Opcode::RTrue, ..) => with(Return, Value::ZERO.plus(1)),
        (Opcode::CheckArgCount, ..) => usual(IfArgumentGiven),

        (Opcode::GetParent, ..) => usual(Parent),
        (Opcode::GetSibling, ..) => usual(Sibling),
        (Opcode::GetChild, ..) => usual(Child),
        (Opcode::Jin, ..) => usual(IfInside),
        (Opcode::TestAttr, ..) => usual(IfAttribute),
        (Opcode::SetAttr, ..) => usual(SetAttribute),
        (Opcode::ClearAttr, ..) => Op { when: false, ..usual(SetAttribute) },
        (Opcode::GetProp, ..) => usual(Property),
        (Opcode::GetPropAddr, ..) => usual(PropertyAddress),
        (Opcode::GetPropLen, ..) => usual(PropertySize),
        _ => return None,
    })
}
