//! The dispatch loop. It has the shape of the Z-machine's, for the reasons given there.

use super::op::{Action, Op, Registers, ZERO};
use crate::memory::Memory;

/// Runs from `entry` until an op is not for this loop, or would fault. Gives that op's index.
#[inline(never)]
pub fn run(
    ops: &mut [Op],
    entry: u32,
    registers: &mut Registers,
    memory: &mut Memory,
    fuel: &mut u32,
) -> usize {
    let (mut index, mut used) = (entry as usize, 0);
    registers[usize::from(ZERO)] = 0;
    loop {
        used += 1;
        let op = &mut ops[index];
        let (a, b) = (op.value(0, registers), op.value(1, registers));
        let element = |size: u32| a.wrapping_add(b.wrapping_mul(size));
        let bit = || (a.wrapping_add((b as i32 >> 3) as u32), b & 7);
        macro_rules! or_stop {
            ($result:expr) => {
                match $result.into_iter().next() {
                    Some(value) => value,
                    None => break,
                }
            };
        }
        macro_rules! jump_if {
            ($condition:expr) => {{
                index = if $condition { op.target() as usize } else { index + 1 };
                continue;
            }};
        }
        macro_rules! store {
            ($address:expr, $size:expr, $value:expr) => {{
                or_stop!(memory.set($address, $size, $value));
                index += 1;
                continue;
            }};
        }
        registers[usize::from(op.registers[2])] = match op.action {
            Action::Add => a.wrapping_add(b),
            Action::Sub => a.wrapping_sub(b),
            Action::Mul => a.wrapping_mul(b),
            Action::Div => or_stop!((a as i32).checked_div(b as i32)) as u32,
            Action::Mod => or_stop!((a as i32).checked_rem(b as i32)) as u32,
            Action::And => a & b,
            Action::Or => a | b,
            Action::Xor => a ^ b,
            Action::ShiftLeft => a.checked_shl(b).unwrap_or(0),
            Action::ShiftRight => a.checked_shr(b).unwrap_or(0),
            Action::SignedShiftRight => (a as i32 >> b.min(31)) as u32,
            Action::Load => or_stop!(memory.word(element(4))),
            Action::LoadShort => or_stop!(memory.short(element(2))),
            Action::LoadByte => or_stop!(memory.byte(element(1))),
            Action::LoadBit => or_stop!(memory.byte(bit().0)) >> bit().1 & 1,
            Action::Store => store!(element(4), 4, op.value(2, registers)),
            Action::StoreShort => store!(element(2), 2, op.value(2, registers)),
            Action::StoreByte => store!(element(1), 1, op.value(2, registers)),
            Action::StoreBit => {
                let ((address, place), is_set) = (bit(), op.value(2, registers) != 0);
                let others = or_stop!(memory.byte(address)) & !(1 << place);
                store!(address, 1, others | u32::from(is_set) << place)
            }
            Action::IfEqual => jump_if!(a == b),
            Action::IfUnequal => jump_if!(a != b),
            Action::IfLess => jump_if!((a as i32) < b as i32),
            Action::IfNotLess => jump_if!(a as i32 >= b as i32),
            Action::IfBelow => jump_if!(a < b),
            Action::IfNotBelow => jump_if!(a >= b),
            Action::Loop if a == 0 || used >= *fuel => break,
            Action::Loop => {
                op.constants[0] -= 1;
                jump_if!(true)
            }
            Action::Call | Action::Return | Action::Link | Action::Other => break,
        };
        index += 1;
    }
    *fuel = fuel.saturating_sub(used);
    index
}
