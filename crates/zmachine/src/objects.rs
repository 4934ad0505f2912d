//! The object tree and attributes (Standard §12.1 to §12.3).
//!
//! Object 0 means "nothing". The Standard forbids using it, but many stories do: it has no
//! relatives, attributes or properties, and ignores writes.

pub use assist::world::Relative;

use super::fault::Fault;
use super::header;
use super::memory::Memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectId(pub u16);

const NOTHING: ObjectId = ObjectId(0);

/// Where the object table is, and which of its two layouts it has.
#[derive(Clone, Copy)]
pub struct Objects {
    /// Up to version 3, object numbers and property headers are a single byte.
    pub(super) is_small: bool,
    pub(super) defaults: u16,
    first_entry: u16,
    entry_size: u16,
    attribute_count: u16,
    count: u16,
}

impl Objects {
    pub fn new(memory: &Memory) -> Self {
        let is_small = memory.story().version <= 3;
        let (entry_size, attribute_count) = if is_small { (9, 32) } else { (14, 48) };
        let defaults = memory.word(header::OBJECTS);
        let mut objects =
            Self { is_small, defaults, first_entry: 0, entry_size, attribute_count, count: 0 };
        objects.first_entry = defaults.saturating_add(2 * objects.last_property());
        objects.count = objects.count_entries(memory);
        objects
    }

    /// The number is stored nowhere, but the entries must end where a property table begins.
    fn count_entries(&self, memory: &Memory) -> u16 {
        let most = if self.is_small { 255 } else { u16::MAX };
        let (mut count, mut entry, mut limit) = (0, self.first_entry, u16::MAX);
        while count < most
            && let Some(end) = entry.checked_add(self.entry_size).filter(|&end| end <= limit)
        {
            let properties = memory.word(end - 2);
            if properties >= end {
                limit = limit.min(properties);
            }
            (count, entry) = (count + 1, end);
        }
        count
    }

    pub fn count(&self) -> u16 {
        self.count
    }

    /// `None` for object 0.
    #[inline(always)]
    fn entry(&self, ObjectId(number): ObjectId) -> Result<Option<u16>, Fault> {
        if number > self.count {
            return Err(Fault::NoSuchObject(number));
        }
        Ok(number.checked_sub(1).map(|index| self.first_entry + index * self.entry_size))
    }

    /// The address of the object's property table, which starts with its name.
    #[inline(always)]
    pub(super) fn table(&self, memory: &Memory, object: ObjectId) -> Result<Option<u16>, Fault> {
        Ok(self.entry(object)?.map(|entry| memory.word(entry + self.entry_size - 2)))
    }

    #[inline(always)]
    pub fn relative(
        &self,
        memory: &Memory,
        object: ObjectId,
        relative: Relative,
    ) -> Result<ObjectId, Fault> {
        Ok(match self.link(object, relative)? {
            Some(address) if self.is_small => ObjectId(memory.byte(address).into()),
            Some(address) => ObjectId(memory.word(address)),
            None => NOTHING,
        })
    }

    fn set_relative(
        &self,
        memory: &mut Memory,
        object: ObjectId,
        relative: Relative,
        ObjectId(value): ObjectId,
    ) -> Result<(), Fault> {
        match self.link(object, relative)? {
            Some(address) if self.is_small => memory.set_byte(address, value as u8),
            Some(address) => memory.set_word(address, value),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn link(&self, object: ObjectId, relative: Relative) -> Result<Option<u16>, Fault> {
        let offset = if self.is_small { 4 + relative as u16 } else { 6 + 2 * relative as u16 };
        Ok(self.entry(object)?.map(|entry| entry + offset))
    }

    pub fn remove(&self, memory: &mut Memory, object: ObjectId) -> Result<(), Fault> {
        let parent = self.relative(memory, object, Relative::Parent)?;
        if parent == NOTHING {
            return Ok(());
        }
        let (referrer, link) = self.referrer(memory, object, parent)?;
        let sibling = self.relative(memory, object, Relative::Sibling)?;
        self.set_relative(memory, referrer, link, sibling)?;
        self.set_relative(memory, object, Relative::Parent, NOTHING)?;
        self.set_relative(memory, object, Relative::Sibling, NOTHING)
    }

    /// Who points at `object`: its parent or its elder sibling. The chain may be circular.
    fn referrer(
        &self,
        memory: &Memory,
        object: ObjectId,
        parent: ObjectId,
    ) -> Result<(ObjectId, Relative), Fault> {
        let (mut referrer, mut link) = (parent, Relative::Child);
        for _ in 0..self.count {
            let next = self.relative(memory, referrer, link)?;
            if next == object {
                return Ok((referrer, link));
            }
            (referrer, link) = (next, Relative::Sibling);
        }
        Err(Fault::BrokenTree(object.0))
    }

    pub fn insert(
        &self,
        memory: &mut Memory,
        object: ObjectId,
        parent: ObjectId,
    ) -> Result<(), Fault> {
        if self.entry(object)?.is_none() || self.entry(parent)?.is_none() {
            return Ok(());
        }
        self.remove(memory, object)?;
        let first_child = self.relative(memory, parent, Relative::Child)?;
        self.set_relative(memory, object, Relative::Parent, parent)?;
        self.set_relative(memory, object, Relative::Sibling, first_child)?;
        self.set_relative(memory, parent, Relative::Child, object)
    }

    #[inline(always)]
    pub fn has_attribute(
        &self,
        memory: &Memory,
        object: ObjectId,
        attribute: u16,
    ) -> Result<bool, Fault> {
        let Some(address) = self.attribute_byte(object, attribute)? else { return Ok(false) };
        Ok(memory.byte(address) & attribute_mask(attribute) != 0)
    }

    #[inline(always)]
    pub fn set_attribute(
        &self,
        memory: &mut Memory,
        object: ObjectId,
        attribute: u16,
        on: bool,
    ) -> Result<(), Fault> {
        let Some(address) = self.attribute_byte(object, attribute)? else { return Ok(()) };
        let (byte, mask) = (memory.byte(address), attribute_mask(attribute));
        memory.set_byte(address, if on { byte | mask } else { byte & !mask })
    }

    #[inline(always)]
    fn attribute_byte(&self, object: ObjectId, attribute: u16) -> Result<Option<u16>, Fault> {
        if attribute >= self.attribute_count {
            return Err(Fault::NoSuchAttribute(attribute));
        }
        Ok(self.entry(object)?.map(|entry| entry + attribute / 8))
    }
}

#[inline(always)]
fn attribute_mask(attribute: u16) -> u8 {
    0x80 >> (attribute % 8)
}
