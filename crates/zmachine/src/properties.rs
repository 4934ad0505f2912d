//! Objects' names and properties (Standard §12.4).

use super::fault::Fault;
use super::memory::{Memory, word_index};
use super::objects::{ObjectId, Objects};
use super::story::Address;

/// A well-formed list has at most 63. This keeps a search through junk short.
const LONGEST_LIST: usize = 128;

#[derive(Clone, Copy)]
struct Property {
    /// 0 ends the list.
    number: u16,
    data: u16,
    size: u16,
}

impl Objects {
    pub(super) fn last_property(&self) -> u16 {
        if self.is_small { 31 } else { 63 }
    }

    /// Where the object's name is, unless it has none.
    pub fn name(&self, memory: &Memory, object: ObjectId) -> Result<Option<Address>, Fault> {
        let table = self.table(memory, object)?.filter(|&table| memory.byte(table) != 0);
        Ok(table.map(|table| Address::from(table) + 1))
    }

    /// Reads the first word of a longer property, as Infocom's interpreters did.
    #[inline(always)]
    pub fn property(&self, memory: &Memory, object: ObjectId, number: u16) -> Result<u16, Fault> {
        let Some(table) = self.table(memory, object)? else { return Ok(0) };
        match self.find(memory, table, number) {
            Some(Property { data, size: 1, .. }) => Ok(memory.byte(data).into()),
            Some(Property { data, .. }) => Ok(memory.word(data)),
            None if (1..=self.last_property()).contains(&number) => {
                Ok(memory.word(word_index(self.defaults, number - 1)))
            }
            None => Err(Fault::NoSuchProperty(number)),
        }
    }

    pub fn set_property(
        &self,
        memory: &mut Memory,
        object: ObjectId,
        number: u16,
        value: u16,
    ) -> Result<(), Fault> {
        let Some(table) = self.table(memory, object)? else { return Ok(()) };
        match self.find(memory, table, number).ok_or(Fault::NoSuchProperty(number))? {
            Property { data, size: 1, .. } => memory.set_byte(data, value as u8),
            Property { data, .. } => memory.set_word(data, value),
        }
    }

    /// 0 if the object lacks the property.
    #[inline(always)]
    pub fn property_address(
        &self,
        memory: &Memory,
        object: ObjectId,
        number: u16,
    ) -> Result<u16, Fault> {
        let found = self.table(memory, object)?.and_then(|table| self.find(memory, table, number));
        Ok(found.map_or(0, |property| property.data))
    }

    /// The size of the property whose data is at `data`, told by the byte before it.
    #[inline(always)]
    pub fn property_size(&self, memory: &Memory, data: u16) -> u16 {
        if data == 0 { 0 } else { self.size(memory.byte(data - 1).into()) }
    }

    #[inline(always)]
    fn size(&self, size_byte: u16) -> u16 {
        match size_byte {
            _ if self.is_small => (size_byte >> 5) + 1,
            ..0x80 => (size_byte >> 6) + 1,
            // A size of 0 means 64 (§12.4.2.1.1).
            _ => (size_byte - 1) % 64 + 1,
        }
    }

    /// The number of the property after `number`, or of the first if that is 0.
    pub fn next_property(
        &self,
        memory: &Memory,
        object: ObjectId,
        number: u16,
    ) -> Result<u16, Fault> {
        let Some(table) = self.table(memory, object)? else { return Ok(0) };
        let next = match number {
            0 => self.first(memory, table),
            _ => {
                let found = self.find(memory, table, number);
                self.after(memory, found.ok_or(Fault::NoSuchProperty(number))?)
            }
        };
        Ok(next.number)
    }

    /// Properties come in descending order.
    #[inline(always)]
    fn find(&self, memory: &Memory, table: u16, number: u16) -> Option<Property> {
        let mut property = self.first(memory, table);
        for _ in 0..LONGEST_LIST {
            if property.number <= number {
                break;
            }
            property = self.after(memory, property);
        }
        (property.number == number && number != 0).then_some(property)
    }

    #[inline(always)]
    fn first(&self, memory: &Memory, table: u16) -> Property {
        self.at(memory, word_index(table, memory.byte(table).into()).wrapping_add(1))
    }

    #[inline(always)]
    fn after(&self, memory: &Memory, property: Property) -> Property {
        self.at(memory, property.data.wrapping_add(property.size))
    }

    #[inline(always)]
    fn at(&self, memory: &Memory, address: u16) -> Property {
        let first = u16::from(memory.byte(address));
        let (number, next) = (first & self.last_property(), address.wrapping_add(1));
        if self.is_small || first < 0x80 {
            return Property { number, data: next, size: self.size(first) };
        }
        Property { number, data: next.wrapping_add(1), size: self.size(memory.byte(next).into()) }
    }
}
