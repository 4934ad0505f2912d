//! Inform's dictionary and objects, for the reader's aids (Inform's "Glulx Technical Reference").
//!
//! Glulx knows nothing of them, so the header does not say where they are. Each is found by its
//! shape in writable memory. A story from another compiler goes without those aids.

use assist::world::{self, Relative, World};
use protocol::Part;

use crate::memory::{Memory, PAGE};
use crate::{Glulx, strings};

/// How many words at the start of writable memory are taken to be global variables.
pub const GLOBALS: u32 = 512;
const WORD: u8 = 0x60;
const OBJECT: u8 = 0x70;
/// A shorter run could be chance. Every story has Inform's four metaclasses.
const FEWEST: u32 = 4;
const LONGEST_NAME: usize = 200;

#[derive(Clone, Copy)]
pub struct Dictionary {
    start: u32,
    count: u32,
    stride: u32,
    /// The bytes of a letter: 1, or 4 for Unicode.
    letter_size: u32,
}

impl Dictionary {
    /// The dictionary is a count, then that many entries which start alike. It is the last table in
    /// the file.
    fn find(bytes: &[u8], ram_start: u32) -> Option<Self> {
        const PADDING: usize = 256 + 64;
        (ram_start as usize + 4..bytes.len()).rev().filter(|&at| bytes[at] == WORD).find_map(
            |start| {
                let count = u32::from_be_bytes(*bytes[..start].last_chunk()?) as usize;
                let room = bytes.len() - start;
                let longest = room.checked_div(count).filter(|_| count >= FEWEST as usize)?;
                let shortest = room.saturating_sub(PADDING).div_ceil(count).max(8);
                let fits =
                    |&stride: &usize| (0..count).all(|index| bytes[start + index * stride] == WORD);
                let stride = (shortest..=longest).find(fits)?;
                let is_unicode = stride >= 16
                    && (0..count).all(|it| bytes[start + it * stride + 1..][..4] == [0; 4]);
                Some(Self {
                    start: start as u32,
                    count: count as u32,
                    stride: stride as u32,
                    letter_size: if is_unicode { 4 } else { 1 },
                })
            },
        )
    }

    /// The letters that an entry has room for.
    fn resolution(self) -> usize {
        (if self.letter_size == 1 { self.stride - 7 } else { (self.stride - 12) / 4 }) as usize
    }

    fn letters(self, memory: &Memory, entry: u32) -> impl Iterator<Item = char> {
        let letter = move |index| {
            memory.get(entry.checked_add(index * self.letter_size)?, self.letter_size).ok()
        };
        (1..)
            .take(self.resolution())
            .map_while(letter)
            .take_while(|&it| it != 0)
            .filter_map(char::from_u32)
    }

    fn entries(self) -> impl Iterator<Item = u32> {
        (0..self.count).map(move |index| self.start + index * self.stride)
    }

    pub fn words(self, memory: &Memory) -> impl Iterator<Item = String> {
        self.entries().map(move |it| self.letters(memory, it).collect())
    }

    fn has(self, memory: &Memory, word: &str) -> bool {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match self
                .letters(memory, self.start + middle * self.stride)
                .cmp(word.chars().take(self.resolution()))
            {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return true,
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        false
    }
}

#[derive(Clone, Copy, Default)]
pub struct Objects {
    start: u32,
    count: u16,
    stride: u32,
    attribute_bytes: u32,
}

/// The words of an object after its attributes.
#[derive(Clone, Copy)]
enum Field {
    Name = 1,
    Properties,
    Parent,
    Sibling,
    Child,
}

impl Objects {
    /// The objects lie in a row, and each has the address of the next after its attributes.
    fn find(memory: &Memory) -> Self {
        let starts =
            (memory.ram_start()..memory.size()).filter(|&at| memory.byte(at) == Ok(OBJECT.into()));
        let mut layouts =
            starts.flat_map(|start| (7..=63).step_by(4).map(move |bytes| (start, bytes)));
        let found = layouts.find_map(|(start, attribute_bytes)| {
            let next = |object: u32| memory.word(object + 1 + attribute_bytes).ok();
            let stride = next(start)?
                .checked_sub(start)
                .filter(|it| (25 + attribute_bytes..512).contains(it))?;
            let objects = (0..u32::from(u16::MAX) - 1).map(|index| start + index * stride);
            let is_linked = |&it: &u32| {
                next(it) == Some(it + stride) && memory.byte(it + stride) == Ok(OBJECT.into())
            };
            let count = 1 + objects.take_while(is_linked).count() as u32;
            (count >= FEWEST).then_some(Self {
                start,
                count: count as u16,
                stride,
                attribute_bytes,
            })
        });
        found.unwrap_or_default()
    }

    /// 0 for what is no object.
    fn number(self, address: u32) -> u16 {
        let offset = address.wrapping_sub(self.start);
        let index = offset
            .checked_div(self.stride)
            .filter(|&it| it < self.count.into() && it * self.stride == offset);
        index.map_or(0, |it| it as u16 + 1)
    }

    fn address(self, object: u16) -> Option<u32> {
        (1..=self.count).contains(&object).then(|| self.start + u32::from(object - 1) * self.stride)
    }

    fn field(self, object: u16, field: Field) -> Option<u32> {
        Some(self.address(object)? + 1 + self.attribute_bytes + 4 * field as u32)
    }
}

impl Glulx {
    pub(crate) fn dictionary(&self) -> Option<Dictionary> {
        let file = || self.memory.start(self.story.header.file_end);
        *self.story.dictionary.get_or_init(|| Dictionary::find(&file(), self.memory.ram_start()))
    }

    fn objects(&self) -> Objects {
        *self.story.objects.get_or_init(|| Objects::find(&self.memory))
    }

    fn read_field(&self, object: u16, field: Field) -> u32 {
        self.objects().field(object, field).and_then(|it| self.memory.word(it).ok()).unwrap_or(0)
    }

    /// The words that the player calls it by, which are its first property.
    fn nouns(&self, object: u16) -> Option<String> {
        let (dictionary, table) = (self.dictionary()?, self.read_field(object, Field::Properties));
        let field = |offset, size| self.memory.get(table.wrapping_add(offset), size).ok();
        let (length, list) = (field(6, 2).filter(|_| field(4, 2) == Some(1))?, field(8, 4)?);
        let nouns = (0..length.min(8))
            .filter_map(|index| self.memory.word(list.wrapping_add(4 * index)).ok())
            .map(|it| dictionary.letters(&self.memory, it).collect());
        // Inform 7 adds the plural of its kind.
        Some(nouns.collect::<Vec<String>>().join(" "))
    }

    /// The map's room candidates, from writable memory as a snapshot has it.
    pub(crate) fn room_candidates(&self, pages: &[Part]) -> Vec<u16> {
        let objects = self.objects();
        let byte = |offset: usize| {
            pages.get(offset / PAGE).and_then(|it| it.get(offset % PAGE)).copied().unwrap_or(0)
        };
        let object_at = |offset: u32| {
            objects.number(u32::from_be_bytes([0, 1, 2, 3].map(|it| byte(offset as usize + it))))
        };
        let parent = |object| {
            objects
                .field(object, Field::Parent)
                .map_or(0, |it| object_at(it - self.memory.ram_start()))
        };
        let globals: Vec<_> = (0..GLOBALS).map(|index| object_at(4 * index)).collect();
        world::room_candidates(&globals, objects.count, &parent)
    }
}

impl World for Glulx {
    fn object_count(&self) -> u16 {
        self.objects().count
    }

    fn relative(&self, object: u16, which: Relative) -> u16 {
        let field = match which {
            Relative::Parent => Field::Parent,
            Relative::Sibling => Field::Sibling,
            Relative::Child => Field::Child,
        };
        self.objects().number(self.read_field(object, field))
    }

    /// Inform 7 gives its objects no name of this kind.
    fn name(&self, object: u16) -> String {
        let address = self.read_field(object, Field::Name);
        let name =
            strings::text_at(&self.memory, self.story.header.string_table, address, LONGEST_NAME);
        if name.is_empty() { self.nouns(object).unwrap_or_default() } else { name }
    }

    fn attributes(&self, object: u16) -> Vec<u16> {
        let objects = self.objects();
        let bytes = objects
            .address(object)
            .and_then(|it| self.memory.bytes(it + 1, objects.attribute_bytes).ok());
        let bytes: Vec<_> = bytes.into_iter().flatten().collect();
        (0..8 * bytes.len() as u16)
            .filter(|&it| bytes[usize::from(it / 8)] >> (it % 8) & 1 != 0)
            .collect()
    }

    fn global_is(&self, index: u16, value: i32) -> Option<bool> {
        Some(self.memory.word(self.memory.ram_start() + 4 * u32::from(index)).ok()? == value as u32)
    }
}

impl assist::Dictionary for Glulx {
    fn carried(&self) -> Option<Vec<String>> {
        world::carried(self)
    }

    fn knows(&self, word: &str) -> bool {
        self.dictionary().is_some_and(|it| it.has(&self.memory, word))
    }
}

impl assist::Facts for Glulx {
    fn holds(&self, kind: &str, subject: &str) -> Option<bool> {
        world::holds(self, kind, subject)
    }
}
