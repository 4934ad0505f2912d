//! What a host provides so that a machine can compile a story to WebAssembly.

/// What compiled code works on. It touches nothing else.
pub struct Regions<'a> {
    pub memory: &'a mut [u8],
    pub flags: &'a mut [bool],
    pub words: &'a mut [u32],
}

/// Runs modules that import `env.memory` and `env.table`, and put their functions in that table.
pub trait Runtime {
    /// Where in `env.memory` the first region ends, and the other two start.
    fn addresses(&mut self, regions: Regions) -> [u32; 3];

    /// Makes the table at least so long, and instantiates a module. False if it is refused.
    fn install(&mut self, module: &[u8], table_length: u32) -> bool;

    /// Calls what the first module exports as `enter`.
    fn enter(&mut self, regions: Regions, first: u32, second: u32);
}

/// Makes a runtime that has no modules yet.
pub type NewRuntime = fn() -> Box<dyn Runtime>;
