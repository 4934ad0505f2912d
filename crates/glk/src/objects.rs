//! The open objects of one class.

use protocol::WindowId;

use crate::{Result, Stop};

/// Names an object. Numbers rise, and none is used twice, even in another class.
pub trait Id: Copy + Ord {
    fn new(number: u32) -> Self;

    fn number(self) -> u32;

    /// 0 is null.
    fn optional(number: u32) -> Option<Self> {
        (number != 0).then(|| Self::new(number))
    }

    fn number_or_null(id: Option<Self>) -> u32 {
        id.map_or(0, Self::number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StreamId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FilerefId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChannelId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId(u32);

macro_rules! ids {
    ($($name:ident),+) => {$(
        impl Id for $name {
            fn new(number: u32) -> Self {
                Self(number)
            }

            fn number(self) -> u32 {
                self.0
            }
        }
    )+};
}

ids!(WindowId, StreamId, FilerefId, ChannelId, FileId);

/// No object has this number, or any higher.
pub const NO_ID: u32 = WindowId::PROMPT.0;

pub struct Object<K, T> {
    pub id: K,
    /// The program's own note.
    pub rock: u32,
    pub value: T,
}

/// Oldest first.
pub struct Objects<K, T>(Vec<Object<K, T>>);

impl<K, T> Default for Objects<K, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Id, T> Objects<K, T> {
    /// `None` unless their numbers rise to no more than `last_id`.
    pub fn of(all: Vec<Object<K, T>>, last_id: u32) -> Option<Self> {
        let is_valid = all.iter().all(|it| (1..=last_id).contains(&it.id.number()));
        (is_valid && all.is_sorted_by(|a, b| a.id < b.id)).then_some(Self(all))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `id` is the newest.
    pub fn add(&mut self, id: K, rock: u32, value: T) -> K {
        self.0.push(Object { id, rock, value });
        id
    }

    pub fn get(&self, id: K) -> Result<&T> {
        Ok(&self.0[self.place(id)?].value)
    }

    pub fn get_mut(&mut self, id: K) -> Result<&mut T> {
        self.place(id).map(|place| &mut self.0[place].value)
    }

    pub fn has(&self, id: K) -> bool {
        self.place(id).is_ok()
    }

    pub fn rock(&self, id: K) -> Result<u32> {
        Ok(self.0[self.place(id)?].rock)
    }

    pub fn remove(&mut self, id: K) -> Result<T> {
        self.place(id).map(|place| self.0.remove(place).value)
    }

    pub fn retain(&mut self, mut stays: impl FnMut(K, &T) -> bool) {
        self.0.retain(|it| stays(it.id, &it.value));
    }

    /// The id and rock of the next in Glk's iteration, which goes from the newest.
    pub fn after(&self, id: Option<K>) -> Result<Option<(K, u32)>> {
        let end = id.map_or(Ok(self.0.len()), |it| self.place(it))?;
        Ok(self.0[..end].last().map(|it| (it.id, it.rock)))
    }

    pub fn all(&self) -> &[Object<K, T>] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &T)> {
        self.0.iter().map(|it| (it.id, &it.value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut T)> {
        self.0.iter_mut().map(|it| (it.id, &mut it.value))
    }

    fn place(&self, id: K) -> Result<usize> {
        let found = self.0.binary_search_by_key(&id, |it| it.id);
        found.map_err(|_| Stop::Mistake("gave Glk an object that is not open"))
    }
}
