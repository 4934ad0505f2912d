//! Runs compiled code natively, and checks that it writes only where it may.

use std::cell::Cell;

use protocol::{Regions, Runtime};
use wasmi::{
    Engine, Linker, Memory, MemoryType, Module, Nullable, Ref, RefType, Store, Table, TableType,
    TypedFunc,
};

/// The bytes on each side of a region, and what they hold.
const GAP: usize = 64;
const FILLING: u8 = 0xa5;

thread_local!(static ENTRIES: Cell<usize> = const { Cell::new(0) });

/// How often this thread has entered compiled code.
pub fn entries() -> usize {
    ENTRIES.get()
}

/// Wasmi has a memory of its own, so the regions are copied there and back.
pub struct Wasmi {
    store: Store<()>,
    memory: Memory,
    table: Table,
    enter: Option<TypedFunc<(u32, u32), ()>>,
}

impl Default for Wasmi {
    fn default() -> Self {
        let mut store = Store::new(&Engine::default(), ());
        let memory = Memory::new(&mut store, MemoryType::new(0, None)).unwrap();
        let kind = TableType::new(RefType::Func, 0, None);
        let table = Table::new(&mut store, kind, Ref::Func(Nullable::Null)).unwrap();
        Self { store, memory, table, enter: None }
    }
}

/// Where each starts, and where a fourth would.
fn starts(Regions { memory, flags, words }: &Regions) -> [usize; 4] {
    let mut next = 0;
    [0, memory.len(), flags.len(), 4 * words.len()].map(|length| {
        next += length + GAP;
        next
    })
}

impl Runtime for Wasmi {
    fn addresses(&mut self, regions: Regions) -> [u32; 3] {
        let [_, flags, words, _] = starts(&regions);
        [flags - GAP, flags, words].map(|it| it as u32)
    }

    fn install(&mut self, module: &[u8], table_length: u32) -> bool {
        let more = u64::from(table_length).saturating_sub(self.table.size(&self.store));
        self.table.grow(&mut self.store, more, Ref::Func(Nullable::Null)).unwrap();
        let module = Module::new(self.store.engine(), module).unwrap();
        let mut linker = Linker::new(self.store.engine());
        linker.define("env", "memory", self.memory).unwrap();
        linker.define("env", "table", self.table).unwrap();
        let instance = linker.instantiate_and_start(&mut self.store, &module).unwrap();
        self.enter.get_or_insert_with(|| instance.get_typed_func(&self.store, "enter").unwrap());
        true
    }

    fn enter(&mut self, regions: Regions, first: u32, second: u32) {
        ENTRIES.set(ENTRIES.get() + 1);
        let starts @ [memory, flags, words, end] = starts(&regions);
        let more = (end.div_ceil(1 << 16) as u64).saturating_sub(self.memory.size(&self.store));
        self.memory.grow(&mut self.store, more).unwrap();
        let bytes = self.memory.data_mut(&mut self.store);
        starts.iter().for_each(|&it| bytes[it - GAP..it].fill(FILLING));
        bytes[memory..flags - GAP].copy_from_slice(regions.memory);
        bytes[flags..].iter_mut().zip(&*regions.flags).for_each(|(it, &flag)| *it = flag.into());
        let places = bytes[words..].as_chunks_mut().0.iter_mut();
        places.zip(&*regions.words).for_each(|(it, word)| *it = word.to_le_bytes());

        self.enter.unwrap().call(&mut self.store, (first, second)).unwrap();

        let bytes = self.memory.data(&self.store);
        assert!(starts.iter().all(|&it| bytes[it - GAP..it] == [FILLING; GAP]), "a wild write");
        assert!(bytes[flags..words - GAP].iter().fold(0, |all, it| all | it) <= 1, "a wild flag");
        regions.memory.copy_from_slice(&bytes[memory..flags - GAP]);
        regions.flags.iter_mut().zip(&bytes[flags..]).for_each(|(it, &flag)| *it = flag == 1);
        let found = bytes[words..].as_chunks().0;
        regions.words.iter_mut().zip(found).for_each(|(it, &word)| *it = u32::from_le_bytes(word));
    }
}
