//! The accelerated functions, for their usual cases. Any error, and a property of a superclass,
//! exits to [`acceleration`](crate::acceleration), whose names these have.

use super::emitter::{Emitter, Exit, Label, NOTHING, ONE, Value};
use super::helpers::search;

struct Veneer<'a, 'b> {
    out: &'b mut Emitter<'a>,
    exit: Exit,
    /// The arguments.
    object: Value,
    second: Value,
    /// Takes the result.
    done: Label,
    table_offset: u32,
    parameters: [u32; 9],
}

/// Leaves the result.
pub fn compile(out: &mut Emitter, exit: Exit, number: u32, [object, second]: [Value; 2]) {
    let parameters = out.target.accelerator.parameters;
    let table_offset = if number < 8 { 16 } else { (3 + parameters[7] / 4).wrapping_mul(4) };
    let mut veneer =
        Veneer { done: out.block(ONE), out, exit, object, second, table_offset, parameters };
    match number {
        1 => veneer.region(),
        2 | 8 => {
            veneer.require_object();
            veneer.entry(second);
        }
        3 | 9 => veneer.address(second),
        4 | 10 => {
            veneer.require_object();
            let entry = veneer.visible_entry(second, veneer.done);
            field(veneer.out, entry, 2, 2);
            veneer.out.constant(2).i32_shl();
        }
        5 | 11 => veneer.is_of_class(),
        6 | 12 => veneer.value(),
        _ => veneer.provides(),
    }
    out.end();
}

/// Reads what is known to be in memory.
fn field(out: &mut Emitter, base: Value, offset: u32, size: u32) {
    out.locate(offset.wrapping_add(size), |it| _ = it.push(base));
    out.load(size);
}

impl Veneer<'_, '_> {
    fn read(&mut self, base: Value, offset: u32, size: u32) {
        self.out.read(self.exit, size, |it| _ = it.push(base).i32_const(offset as i32).i32_add());
    }

    /// Takes what is on the stack into a new local.
    fn keep(&mut self) -> Value {
        let local = self.out.add_locals(1);
        self.out.op().local_set(local);
        Value::Local(local)
    }

    /// Leaves a block with a constant, if the condition that `test` leaves is met.
    fn give_if(&mut self, label: Label, result: u32, test: impl FnOnce(&mut Self)) {
        self.out.constant(result);
        test(self);
        self.out.branch_if(label);
        self.out.op().drop();
    }

    fn region(&mut self) {
        let Self { object, .. } = *self;
        let (done, ram_start) = (self.out.block(ONE), self.out.target.ram_start);
        self.give_if(done, 0, |it| {
            it.out.push(object).i32_const(36).i32_sub();
            it.out.memory_size(36).i32_ge_u();
        });
        field(self.out, object, 0, 1);
        let kind = self.keep();
        self.give_if(done, 3, |it| _ = it.out.push(kind).i32_const(0xe0).i32_ge_u());
        self.give_if(done, 2, |it| _ = it.out.push(kind).i32_const(0xc0).i32_ge_u());
        self.out.push(kind).i32_const(4).i32_shr_u().i32_const(7).i32_eq();
        self.out.push(object).i32_const(ram_start as i32).i32_ge_u().i32_and();
        self.out.end();
    }

    /// Exits unless the object lies in memory, so that its fields can then be read unchecked.
    fn require_object(&mut self) {
        let Self { object, .. } = *self;
        let ram_start = self.out.target.ram_start;
        let length = self.table_offset.max(self.parent_offset()).saturating_add(4);
        if length > self.out.target.least_size - ram_start {
            return self.out.exit(self.exit);
        }
        self.out.exit_if(self.exit, |it| {
            it.push(object).i32_const(ram_start as i32).i32_sub();
            it.memory_size(ram_start + length).i32_gt_u();
        });
        self.out.exit_if(self.exit, |it| {
            field(it, object, 0, 1);
            it.constant(4).i32_shr_u().i32_const(7).i32_ne();
        });
    }

    fn parent_offset(&self) -> u32 {
        self.parameters[7].wrapping_add(13)
    }

    fn is_class(&mut self, object: Value) {
        self.read(object, self.parent_offset(), 4);
        self.out.constant(self.parameters[2]).i32_eq();
    }

    fn is_class_property(&mut self, id: Value) {
        self.out.push(id).i32_const(self.parameters[1] as i32).i32_sub().i32_const(8).i32_lt_u();
    }

    /// Most of a heavy story's time goes here, so the table is checked once and not at each look.
    fn entry(&mut self, id: Value) {
        let Self { object, .. } = *self;
        const ENTRY: i32 = 10;
        self.out.exit_if(self.exit, |it| _ = it.push(id).i32_const(16).i32_shr_u());
        let done = self.out.block(ONE);
        field(self.out, object, self.table_offset, 4);
        let table = self.keep();
        self.give_if(done, 0, |it| _ = it.out.push(table).i32_eqz());
        let [count, start, half, entry, found] = [(); 5].map(|()| self.out.add_locals(1));
        self.read(table, 0, 4);
        let (out, exit) = (&mut *self.out, self.exit);
        out.op().local_set(count);
        out.push(table).i32_const(4).i32_add().local_set(start);
        out.exit_if(exit, |it| _ = it.op().local_get(count).i32_const(16).i32_shr_u());
        out.exit_if(exit, |it| {
            it.constant(ENTRY as u32).local_get(count).i32_mul().local_get(start).i32_add();
            it.memory_size(0).i32_gt_u();
        });
        let again = out.repeat();
        out.constant(0).local_get(count).i32_eqz();
        out.branch_if(done);
        out.op().drop().local_get(count).i32_const(1).i32_shr_u().local_tee(half);
        out.op().i32_const(ENTRY).i32_mul().local_get(start).i32_add().local_tee(entry);
        field(out, Value::Local(entry), 0, 2);
        out.op().local_tee(found);
        out.push(id).i32_eq();
        out.branch_if(done);
        out.op().drop().local_get(found);
        out.push(id).i32_lt_u().if_(NOTHING);
        out.op().local_get(entry).i32_const(ENTRY).i32_add().local_set(start);
        out.op().local_get(count).i32_const(1).i32_sub().i32_const(1).i32_shr_u().local_set(half);
        out.op().end().local_get(half).local_set(count);
        out.branch(again);
        out.end();
        out.op().unreachable();
        out.end();
    }

    /// If there is none, it leaves `missing` with 0.
    fn visible_entry(&mut self, id: Value, missing: Label) -> Value {
        let Self { object, .. } = *self;
        self.entry(id);
        let entry = self.keep();
        self.give_if(missing, 0, |it| _ = it.out.push(entry).i32_eqz());
        field(self.out, object, self.parent_offset(), 4);
        self.out.constant(self.parameters[2]).i32_eq();
        self.out.when();
        self.give_if(missing, 0, |it| {
            it.is_class_property(id);
            it.out.op().i32_eqz();
        });
        self.out.end();
        self.give_if(missing, 0, |it| {
            it.read(Value::Constant(it.parameters[6]), 0, 4);
            it.out.push(object).i32_ne();
            field(it.out, entry, 9, 1);
            it.out.op().i32_and();
        });
        entry
    }

    fn address(&mut self, id: Value) {
        self.require_object();
        let done = self.out.block(ONE);
        let entry = self.visible_entry(id, done);
        field(self.out, entry, 4, 4);
        self.out.end();
    }

    fn value(&mut self) {
        let Self { second, .. } = *self;
        self.address(second);
        let address = self.out.add_locals(1);
        self.out.op().local_tee(address).i32_eqz();
        self.out.when();
        let [first_individual, defaults] = [1, 8].map(|it| self.parameters[it] as i32);
        self.out.exit_if(self.exit, |it| {
            it.push(second).i32_eqz();
            it.push(second).i32_const(first_individual).i32_ge_u().i32_or();
        });
        self.out
            .push(second)
            .i32_const(2)
            .i32_shl()
            .i32_const(defaults)
            .i32_add()
            .local_set(address);
        self.out.end();
        self.read(Value::Local(address), 0, 4);
    }

    fn provides(&mut self) {
        let Self { object, second, .. } = *self;
        self.region();
        let region = self.keep();
        self.give_if(self.done, 0, |it| _ = it.out.push(region).i32_eqz());
        self.out.exit_if(self.exit, |it| _ = it.push(region).i32_const(1).i32_ne());
        self.give_if(self.done, 1, |it| {
            it.is_class_property(second);
            it.is_class(object);
            it.out.op().i32_and();
        });
        self.address(second);
        self.out.constant(0).i32_ne();
    }

    fn is_of_class(&mut self) {
        let Self { object, second, .. } = *self;
        let ([_, _, metaclasses @ .., _, _, _], done) = (self.parameters, self.done);
        let is = |it: &mut Self, value, index: usize| {
            _ = it.out.push(value).i32_const(metaclasses[index] as i32).i32_eq()
        };
        self.region();
        let region = self.keep();
        self.give_if(done, 0, |it| _ = it.out.push(region).i32_eqz());
        for kind in [2, 3] {
            is(self, second, kind);
            self.out.push(region).i32_const(kind as i32).i32_eq();
            self.out.branch_if(done);
            self.out.op().drop();
        }
        for kind in [0, 1] {
            is(self, second, kind);
            self.out.when();
            self.is_class(object);
            for index in 0..4 {
                is(self, object, index);
                self.out.op().i32_or();
            }
            self.out.constant(kind as u32).i32_xor();
            self.out.branch(done);
            self.out.end();
        }
        [2, 3].into_iter().for_each(|kind| self.give_if(done, 0, |it| is(it, second, kind)));
        self.is_class(second);
        let is_class = self.keep();
        self.out.exit_if(self.exit, |it| _ = it.push(is_class).i32_eqz());
        self.require_object();
        let entry = self.visible_entry(Value::Constant(2), done);
        field(self.out, entry, 4, 4);
        let list = self.keep();
        self.give_if(done, 0, |it| _ = it.out.push(list).i32_eqz());
        field(self.out, entry, 2, 2);
        let count = self.keep();
        search(
            self.out,
            self.exit,
            [second, list, Value::Constant(4), count, Value::Constant(0)],
            false,
            4,
            4,
        );
        self.out.constant(u32::MAX).i32_ne();
    }
}
