//! The open objects of one class.

use crate::{Result, Stop};

/// Ids rise, and none is used twice. 0 is null.
pub type Id = u32;

/// No object has this id, or any higher.
pub const NO_ID: Id = u32::MAX - 1;

pub struct Object<T> {
    pub id: Id,
    /// The program's own note.
    pub rock: u32,
    pub value: T,
}

/// Oldest first.
pub struct Objects<T>(Vec<Object<T>>);

impl<T> Default for Objects<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Objects<T> {
    /// `None` unless their ids rise to no more than `last_id`.
    pub fn of(all: Vec<Object<T>>, last_id: Id) -> Option<Self> {
        let is_valid = all.iter().all(|it| (1..=last_id).contains(&it.id));
        (is_valid && all.is_sorted_by(|a, b| a.id < b.id)).then_some(Self(all))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `id` is the newest.
    pub fn add(&mut self, id: Id, rock: u32, value: T) -> Id {
        self.0.push(Object { id, rock, value });
        id
    }

    pub fn get(&self, id: Id) -> Result<&T> {
        Ok(&self.0[self.place(id)?].value)
    }

    pub fn get_mut(&mut self, id: Id) -> Result<&mut T> {
        self.place(id).map(|place| &mut self.0[place].value)
    }

    pub fn rock(&self, id: Id) -> Result<u32> {
        Ok(self.0[self.place(id)?].rock)
    }

    pub fn remove(&mut self, id: Id) -> Result<T> {
        self.place(id).map(|place| self.0.remove(place).value)
    }

    pub fn retain(&mut self, mut stays: impl FnMut(Id, &T) -> bool) {
        self.0.retain(|it| stays(it.id, &it.value));
    }

    /// The id and rock of the next in Glk's iteration, which goes from the newest. Zeros at the end.
    pub fn after(&self, id: Id) -> Result<[u32; 2]> {
        let end = if id == 0 { self.0.len() } else { self.place(id)? };
        Ok(self.0[..end].last().map_or([0; 2], |it| [it.id, it.rock]))
    }

    pub fn all(&self) -> &[Object<T>] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.0.iter().map(|it| (it.id, &it.value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut T)> {
        self.0.iter_mut().map(|it| (it.id, &mut it.value))
    }

    fn place(&self, id: Id) -> Result<usize> {
        let found = self.0.binary_search_by_key(&id, |it| it.id);
        found.map_err(|_| Stop::Mistake("gave Glk an object that is not open"))
    }
}
