//! Runs the WebAssembly that a machine has compiled, beside our own and in our memory.
//!
//! The compiled code writes to the regions that it is lent, by their addresses. Rust cannot check
//! it, so the compiler checks every access of the story's, and its tests hold it to those regions.

use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Reflect, Uint8Array};
use protocol::{Regions, Runtime};
use wasm_bindgen::prelude::*;

use crate::outgoing::object;

#[wasm_bindgen]
extern "C" {
    /// `js_sys::Function` would box each argument.
    type Export;

    #[wasm_bindgen(method)]
    fn call(this: &Export, receiver: u32, first: u32, second: u32);
}

#[derive(Default)]
pub struct Engine {
    table: Option<Table>,
    enter: Option<Export>,
}

impl Engine {
    fn instantiate(&mut self, module: &[u8], table_length: u32) -> Result<(), JsValue> {
        let module = Module::new(&Uint8Array::from(module))?;
        let table = match self.table.take() {
            Some(table) => table,
            None => Table::new(
                object(&[("element", "anyfunc".into()), ("initial", 0.into())]).unchecked_ref(),
            )?,
        };
        let table = self.table.insert(table);
        table.grow(table_length.saturating_sub(table.length()))?;
        let env = object(&[("memory", wasm_bindgen::memory()), ("table", table.clone().into())]);
        let instance = Instance::new(&module, object(&[("env", env)]).unchecked_ref())?;
        if self.enter.is_none() {
            self.enter = Some(Reflect::get(&instance.exports(), &"enter".into())?.unchecked_into());
        }
        Ok(())
    }
}

impl Runtime for Engine {
    fn addresses(&mut self, Regions { memory, flags, words }: Regions) -> [u32; 3] {
        let starts =
            [memory.as_mut_ptr_range().end, flags.as_mut_ptr().cast(), words.as_mut_ptr().cast()];
        starts.map(|it| it.expose_provenance() as u32)
    }

    fn install(&mut self, module: &[u8], table_length: u32) -> bool {
        self.instantiate(module, table_length).is_ok()
    }

    fn enter(&mut self, _: Regions, first: u32, second: u32) {
        self.enter.iter().for_each(|it| it.call(0, first, second));
    }
}
