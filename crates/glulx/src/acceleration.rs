//! Accelerated functions: our own versions of the routines by which Inform reads its objects.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::fault::{Fault, Result};
use crate::instruction::FunctionHeader;
use crate::memory::Memory;
use crate::search::{Array, Search};
use crate::{Glulx, limits};

pub const FUNCTIONS: RangeInclusive<u32> = 1..=13;

const OBJECT: u32 = 1;
const FUNCTION: u32 = 2;
const STRING: u32 = 3;

#[derive(Clone, Default, PartialEq)]
pub struct Accelerator {
    /// Each address with the number of the function that stands for it, in order.
    pub functions: Vec<[u32; 2]>,
    pub parameters: [u32; 9],
}

impl Accelerator {
    pub fn set_parameter(&mut self, index: u32, value: u32) {
        self.parameters.get_mut(index as usize).into_iter().for_each(|it| *it = value);
    }

    #[inline(always)]
    pub fn function_at(&self, address: u32) -> Option<u32> {
        // Inform puts all the accelerated functions after the story's own.
        let is_near = self.functions.first().is_some_and(|first| first[0] <= address);
        is_near.then(|| self.place(address).ok().map(|it| self.functions[it][1]))?
    }

    fn place(&self, address: u32) -> Result<usize, usize> {
        self.functions.binary_search_by_key(&address, |it| it[0])
    }
}

impl Glulx {
    pub(crate) fn accelerate(&mut self, number: u32, address: u32) -> Result<()> {
        FunctionHeader::read(&self.memory, address)?;
        let accelerator = Rc::make_mut(&mut self.accelerator);
        accelerator.functions.retain(|it| it[0] != address);
        if let Err(place) = accelerator.place(address)
            && FUNCTIONS.contains(&number)
            && accelerator.functions.len() < limits::ACCELERATED
        {
            accelerator.functions.insert(place, [address, number]);
        }
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn run_accelerated(&mut self, number: u32, arguments: &[u32]) -> Result<u32> {
        let [a, b] = [0, 1].map(|index| arguments.get(index).copied().unwrap_or(0));
        let veneer = Veneer::new(&self.memory, self.accelerator.parameters, number);
        let (value, errors) = (veneer.run(number, a, b)?, veneer.errors.take());
        self.spend(veneer.work.get());
        for error in errors {
            let message = format!("\n[** Programming error: tried to {error} **]\n");
            self.print_directly(&message.chars().map(u32::from).collect::<Vec<_>>())?;
        }
        Ok(value)
    }
}

/// The functions, with the specification's names for them in their comments.
struct Veneer<'a> {
    memory: &'a Memory,
    classes_table: u32,
    first_individual_property: u32,
    /// `Class`, `Object`, `Routine` and `String`.
    metaclasses: [u32; 4],
    self_address: u32,
    attribute_bytes: u32,
    property_defaults: u32,
    /// Where an object has the address of its properties.
    table_offset: u32,
    errors: Cell<Vec<&'static str>>,
    work: Cell<u32>,
}

impl<'a> Veneer<'a> {
    fn new(memory: &'a Memory, parameters: [u32; 9], number: u32) -> Self {
        let [
            classes_table,
            first_individual_property,
            metaclasses @ ..,
            self_address,
            attribute_bytes,
            property_defaults,
        ] = parameters;
        // The older functions know only the usual number of attributes.
        let table_offset = if number < 8 { 16 } else { (3 + attribute_bytes / 4).wrapping_mul(4) };
        let (errors, work) = (Cell::default(), Cell::new(4));
        Self {
            memory,
            classes_table,
            first_individual_property,
            metaclasses,
            self_address,
            attribute_bytes,
            property_defaults,
            table_offset,
            errors,
            work,
        }
    }

    fn run(&self, number: u32, a: u32, b: u32) -> Result<u32> {
        match number {
            1 => Ok(self.region(a)),
            2 | 8 => self.entry(a, b),
            3 | 9 => self.address(a, b),
            4 | 10 => Ok(4 * self.length(a, b)?),
            5 | 11 => self.is_of_class(a, b).map(u32::from),
            6 | 12 => self.value(a, b),
            _ => self.provides(a, b).map(u32::from),
        }
    }

    fn word(&self, base: u32, offset: u32) -> Result<u32> {
        self.memory.word(base.wrapping_add(offset))
    }

    fn error<T: Default>(&self, what: &'static str) -> Result<T, Fault> {
        self.errors.set([self.errors.take(), vec![what]].concat());
        Ok(T::default())
    }

    fn is_class(&self, object: u32) -> Result<bool> {
        Ok(self.word(object, self.attribute_bytes.wrapping_add(13))? == self.metaclasses[0])
    }

    /// One of the eight that a class has of its own.
    fn is_class_property(&self, id: u32) -> bool {
        id.wrapping_sub(self.first_individual_property) < 8
    }

    /// `Z__Region`.
    fn region(&self, address: u32) -> u32 {
        match self.memory.byte(address) {
            _ if address < 36 => 0,
            Ok(0xe0..) => STRING,
            Ok(0xc0..) => FUNCTION,
            Ok(0x70..=0x7f) if address >= self.memory.ram_start() => OBJECT,
            _ => 0,
        }
    }

    /// `CP__Tab`.
    fn entry(&self, object: u32, id: u32) -> Result<u32> {
        if self.region(object) != OBJECT {
            return self.error("find the \".\" of (something)");
        }
        match self.word(object, self.table_offset)? {
            0 => Ok(0),
            table => {
                let entries = Array { count: self.word(table, 0)?, start: table + 4, stride: 10 };
                Search::new(self.memory, id, 2, 0, 0)?.binary(entries)
            }
        }
    }

    /// What `RA__Pr` and `RL__Pr` have in common: the entry, unless it is hidden from the caller.
    fn visible_entry(&self, mut object: u32, mut id: u32) -> Result<Option<u32>> {
        let mut class = 0;
        if id >> 16 != 0 {
            class = self.word(self.classes_table, 4 * (id & 0xffff))?;
            if !self.is_of_class(object, class)? {
                return Ok(None);
            }
            (object, id) = (class, id >> 16);
        }
        let entry = self.entry(object, id)?;
        let is_hidden = entry == 0
            || self.is_class(object)? && class == 0 && !self.is_class_property(id)
            || self.word(self.self_address, 0)? != object && self.memory.byte(entry + 9)? & 1 != 0;
        Ok(Some(entry).filter(|_| !is_hidden))
    }

    /// `RA__Pr`.
    fn address(&self, object: u32, id: u32) -> Result<u32> {
        self.visible_entry(object, id)?.map_or(Ok(0), |entry| self.word(entry, 4))
    }

    /// `RL__Pr`, in words.
    fn length(&self, object: u32, id: u32) -> Result<u32> {
        self.visible_entry(object, id)?.map_or(Ok(0), |entry| self.memory.short(entry + 2))
    }

    /// `OC__Cl`.
    fn is_of_class(&self, object: u32, class: u32) -> Result<bool> {
        const CLASSES_PROPERTY: u32 = 2;
        let [of_classes, of_objects, of_routines, of_strings] = self.metaclasses;
        let is_any_class = || Ok(self.is_class(object)? || self.metaclasses.contains(&object));
        match self.region(object) {
            STRING => Ok(class == of_strings),
            FUNCTION => Ok(class == of_routines),
            0 => Ok(false),
            _ if class == of_classes => is_any_class(),
            _ if class == of_objects => is_any_class().map(|it| !it),
            _ if class == of_strings || class == of_routines => Ok(false),
            _ if !self.is_class(class)? => self.error("apply 'ofclass' with non-class"),
            _ => {
                let Some(entry) = self.visible_entry(object, CLASSES_PROPERTY)? else {
                    return Ok(false);
                };
                let (list, length) = (self.word(entry, 4)?, self.memory.short(entry + 2)?);
                self.work.set(self.work.get() + length);
                for index in (0..length).filter(|_| list != 0) {
                    if self.word(list, 4 * index)? == class {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    /// `RV__Pr`.
    fn value(&self, object: u32, id: u32) -> Result<u32> {
        match self.address(object, id)? {
            0 if id > 0 && id < self.first_individual_property => {
                self.word(self.property_defaults, id.wrapping_mul(4))
            }
            0 => self.error("read (something)"),
            address => self.word(address, 0),
        }
    }

    /// `OP__Pr`.
    fn provides(&self, object: u32, id: u32) -> Result<bool> {
        const CALL: u32 = 5;
        const PRINT: u32 = 6;
        const PRINT_TO_ARRAY: u32 = 7;
        let own = id.wrapping_sub(self.first_individual_property);
        Ok(match self.region(object) {
            STRING => matches!(own, PRINT | PRINT_TO_ARRAY),
            FUNCTION => own == CALL,
            OBJECT => {
                self.is_class_property(id) && self.is_class(object)?
                    || self.address(object, id)? != 0
            }
            _ => false,
        })
    }
}
