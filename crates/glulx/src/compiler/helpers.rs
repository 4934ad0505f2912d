//! The functions that compiled code calls for what is too long to repeat. Each module has its own.
//!
//! One that can fail gives whether it has, then its result. It has then changed nothing.

use wasm_encoder::Function;

use super::emitter::{Emitter, Exit, NOTHING, ONE, Value};
use super::module::{self, Batch};
use super::shared::{self, Key};
use super::veneer;
use crate::memory::PAGE;
use crate::search::{RETURN_INDEX, ZERO_KEY_TERMINATES};
use crate::stack::mask;

/// A longer search or copy is left to the interpreter, which charges for it and knows its limits.
const LONGEST: i32 = 1 << 16;
/// A site's number has the length of its record in its low bits.
pub const LENGTH_BITS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Helper {
    /// Takes a slot and a number of arguments, and calls that with the shared inputs.
    Enter,
    /// Takes a site, and ends the record whose locals and values are in the log.
    CloseRecord,
    /// Takes a function and a number of arguments. Gives its slot, or 0.
    FindSlot,
    /// `Zero` and `Copy` take their instructions' operands.
    Zero,
    Copy,
    /// Takes a key, a start, a stride, a count and the key's offset. The key is a number.
    Search {
        is_binary: bool,
        size: u32,
        options: u32,
    },
    /// The accelerated function with this number. It takes two arguments.
    Veneer(u32),
}

impl Helper {
    /// The number of its type in a module.
    pub fn signature(self) -> u32 {
        match self {
            Self::Enter => module::TWO_TO_NOTHING,
            Self::CloseRecord => module::ONE_TO_NOTHING,
            Self::FindSlot => module::TWO_TO_ONE,
            _ => self.parameters() - 1,
        }
    }

    fn parameters(self) -> u32 {
        match self {
            Self::CloseRecord => 1,
            Self::Copy => 3,
            Self::Search { .. } => 5,
            _ => 2,
        }
    }

    #[inline(never)]
    pub fn compile(self, batch: &mut Batch) -> Function {
        let mut out = Emitter::new(batch.target, self.parameters());
        match self {
            Self::Enter => enter(&mut out),
            Self::CloseRecord => close_record(&mut out),
            Self::FindSlot => find_slot(&mut out),
            Self::Zero | Self::Copy => {
                fallible(&mut out, |out, exit| fill(out, exit, self == Self::Copy))
            }
            Self::Search { is_binary, size, options } => fallible(&mut out, |out, exit| {
                search(out, exit, [0, 1, 2, 3, 4].map(Value::Local), is_binary, size, options);
            }),
            Self::Veneer(number) => fallible(&mut out, |out, exit| {
                veneer::compile(out, exit, number, [0, 1].map(Value::Local))
            }),
        }
        out.finish()
    }
}

/// `body` leaves the result.
fn fallible(out: &mut Emitter, body: impl FnOnce(&mut Emitter, Exit)) {
    let exit = Exit { label: out.block(ONE), site: 1 };
    out.constant(0);
    body(out, exit);
    out.op().return_();
    out.end();
    out.constant(0);
}

fn enter(out: &mut Emitter) {
    let (slot, count, result) = (0, 1, out.add_locals(2));
    let done = out.block(NOTHING);
    (0..=shared::MAX_ARGUMENTS).for_each(|_| _ = out.block(NOTHING));
    out.op()
        .local_get(count)
        .br_table(0..shared::MAX_ARGUMENTS as u32, shared::MAX_ARGUMENTS as u32);
    for count in 0..=shared::MAX_ARGUMENTS {
        out.end();
        out.get_shared(shared::ROOM);
        (0..count).for_each(|it| _ = out.get_shared(shared::INPUTS + it));
        out.op()
            .local_get(slot)
            .call_indirect(0, count as u32)
            .local_set(result)
            .local_set(result + 1);
        out.branch(done);
    }
    out.end();
    out.set_shared(shared::RESULT, |it| _ = it.op().local_get(result));
    out.set_shared(shared::HAS_EXITED, |it| _ = it.op().local_get(result + 1));
}

fn close_record(out: &mut Emitter) {
    let (site, end, log) = (0, out.add_locals(1), out.shared_word(shared::LOG));
    out.get_shared(shared::LOGGED).local_get(site).i32_const((1 << LENGTH_BITS) - 1).i32_and();
    out.op().i32_const(2).i32_shl().i32_add().local_tee(end);
    out.op().local_get(site).i32_const(LENGTH_BITS as i32).i32_shr_u().i32_store(log);
    out.set_shared(shared::LOGGED, |it| _ = it.op().local_get(end).i32_const(4).i32_add());
}

/// Writes a helper that searches as [`Shared::place`](shared::Shared::place) does.
fn find_slot(out: &mut Emitter) {
    let (key, count, place, found) = (0, 1, out.add_locals(1), out.add_locals(1));
    let [keys, slots] = [shared::PLACES, shared::slot_word(0)].map(|it| out.shared_word(it));
    let ram_start = out.target.ram_start as i32;
    out.op()
        .local_get(key)
        .i32_const(ram_start)
        .i32_ge_u()
        .if_(NOTHING)
        .i32_const(0)
        .return_()
        .end();
    out.op()
        .local_get(key)
        .i32_const(Key::SHIFT as i32)
        .i32_shl()
        .local_get(count)
        .i32_add()
        .i32_const(1)
        .i32_add()
        .local_tee(key);
    out.constant(shared::HASH_FACTOR).i32_mul().i32_const(shared::HASH_SHIFT as i32).i32_shr_u();
    out.op().i32_const(3).i32_shl().local_set(place);
    let again = out.repeat();
    out.op().local_get(place).i32_load(keys).local_tee(found).local_get(key).i32_eq();
    out.op().if_(NOTHING).local_get(place).i32_load(slots).return_().end();
    out.op()
        .local_get(place)
        .i32_const(8)
        .i32_add()
        .i32_const(8 * shared::PLACE_COUNT as i32 - 1)
        .i32_and()
        .local_set(place);
    out.op().local_get(found);
    out.branch_if(again);
    out.end();
    out.constant(0);
}

/// Exits unless so many bytes from the address in a local lie in memory. The length is not huge.
fn check_range(out: &mut Emitter, exit: Exit, start: u32, length: u32) {
    out.exit_if(exit, |it| {
        it.op().local_get(start);
        it.memory_size(0).i32_gt_u().local_get(start).local_get(length).i32_add();
        it.memory_size(0).i32_gt_u().i32_or();
    });
}

/// `mzero` or `mcopy`.
fn fill(out: &mut Emitter, exit: Exit, is_copy: bool) {
    let (length, from, to, first) = (0, 1, 1 + u32::from(is_copy), out.add_locals(1));
    let (flags, ram_start) = (out.target.addresses[1], out.target.ram_start);
    out.op().local_get(length).i32_eqz().if_(NOTHING).i32_const(0).i32_const(0).return_().end();
    out.exit_if(exit, |it| _ = it.op().local_get(length).i32_const(LONGEST).i32_gt_u());
    out.exit_if(exit, |it| _ = it.constant(ram_start).local_get(to).i32_gt_u());
    (from..=to).for_each(|it| check_range(out, exit, it, length));
    out.exit_if(exit, |it| it.spend(|it| _ = it.op().local_get(length).i32_const(3).i32_shr_u()));

    let end = |out: &mut Emitter, start| _ = out.op().local_get(start).local_get(length).i32_add();
    let page = |out: &mut Emitter, less: u32| {
        out.constant(ram_start + less).i32_sub().i32_const(PAGE.ilog2() as i32).i32_shr_u();
    };
    out.op().local_get(to);
    page(out, 0);
    out.op().local_tee(first).i32_const(flags as i32).i32_add().i32_const(1);
    end(out, to);
    page(out, 1);
    out.op().local_get(first).i32_sub().i32_const(1).i32_add().memory_fill(0);

    out.locate(0, |it| end(it, to));
    if is_copy {
        out.locate(0, |it| end(it, from)).local_get(length).memory_copy(0, 0);
    } else {
        out.constant(0).local_get(length).memory_fill(0);
    }
    out.constant(0);
}

/// Leaves the result. It looks at the same keys as [`Search`](crate::search::Search) does.
pub fn search(
    out: &mut Emitter,
    exit: Exit,
    [key, start, stride, count, offset]: [Value; 5],
    is_binary: bool,
    size: u32,
    options: u32,
) {
    let [wanted, low, high, middle, address, found] = [(); 6].map(|()| out.add_locals(1));
    out.push(key).i32_const(mask(size) as i32).i32_and().local_set(wanted);
    out.push(count).local_set(high).i32_const(0).local_set(low);
    let (done, missing, again) = (out.block(ONE), out.block(NOTHING), out.repeat());
    out.op().local_get(low).local_get(high).i32_ge_u();
    out.branch_if(missing);
    if is_binary {
        out.op().local_get(high).local_get(low).i32_sub();
        out.constant(1).i32_shr_u().local_get(low).i32_add();
    } else {
        out.exit_if(exit, |it| {
            it.spend(|it| _ = it.constant(2));
            it.op().local_get(low).i32_const(LONGEST).i32_gt_u().i32_or();
        });
        out.op().local_get(low);
    }
    out.op().local_tee(middle);
    out.push(stride).i32_mul();
    out.push(start).i32_add().local_set(address);
    out.read(exit, size, |it| {
        it.op().local_get(address);
        it.push(offset).i32_add();
    });
    out.op().local_set(found).local_get(if options & RETURN_INDEX == 0 { address } else { middle });
    out.op().local_get(found).local_get(wanted).i32_eq();
    out.branch_if(done);
    out.op().drop().local_get(middle).i32_const(1).i32_add();
    if is_binary {
        out.op().local_get(found).local_get(wanted).i32_lt_u().local_set(found);
        out.op().local_get(low).local_get(found).select().local_set(low);
        out.op().local_get(high).local_get(middle).local_get(found).select().local_set(high);
    } else {
        out.op().local_set(low);
    }
    if !is_binary && options & ZERO_KEY_TERMINATES != 0 {
        out.op().local_get(found).i32_eqz();
        out.branch_if(missing);
    }
    out.branch(again);
    out.end();
    out.end();
    out.constant(if options & RETURN_INDEX == 0 { 0 } else { u32::MAX });
    out.end();
}
