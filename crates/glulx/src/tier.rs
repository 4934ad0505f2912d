//! Chooses among the ways to run a story. Only tests choose, in order to compare them.

use crate::Glulx;
use crate::compiler::Compiler;

/// The fastest way that a story may be run.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Tier {
    Plain,
    Fast,
    /// Code is compiled once it is hot. A story is loaded in this tier.
    Compiled,
    /// Code is compiled as soon as it is reached.
    Eager,
}

impl Glulx {
    /// Nothing is compiled unless the host has lent a runtime.
    pub fn set_tier(&mut self, tier: Tier) {
        // Compiled code's check of a write takes it that there is somewhere to write.
        let has_ram = self.memory.size() > self.memory.ram_start();
        let runtime = self.glk.host().options.runtime.filter(|_| tier >= Tier::Compiled && has_ram);
        self.is_fast = tier != Tier::Plain;
        self.compiler = runtime.map(|it| Compiler::new(it, tier == Tier::Eager).into());
    }
}
