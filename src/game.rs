//! A machine with no history: a picture on the page, and any game through the package's API.

use formats::Load;
use protocol::{DEFAULT_BUDGET, Debugger, Info, Machine, Output, Wait, command};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::incoming;
use crate::outgoing::{self, Throw, data};

#[wasm_bindgen]
pub struct Game {
    machine: Box<dyn Machine>,
    info: Info,
    debugger: Debugger,
    /// The choices of the last `wait`.
    choices: Vec<protocol::Choice>,
}

/// What a game and a playthrough both have. wasm-bindgen exports no trait's methods.
macro_rules! machine_methods {
    ($class:ident) => {
        #[wasm_bindgen]
        impl $class {
            pub fn resource(&self, name: &str) -> Option<Blob> {
                self.machine().resource(name).as_ref().map(outgoing::blob)
            }

            #[wasm_bindgen(unchecked_return_type = "Inspection")]
            pub fn inspect(&self, around: Option<u32>) -> JsValue {
                data(&self.machine().inspect(around))
            }

            #[wasm_bindgen(unchecked_return_type = "Update | undefined")]
            pub fn bitmap(&self, row: usize) -> JsValue {
                self.machine().bitmap(row).as_ref().map(outgoing::update).unwrap_or_default()
            }

            #[wasm_bindgen(js_name = setBreakpoints)]
            pub fn set_breakpoints(&mut self, breakpoints: Vec<u32>) {
                self.debugger().set_breakpoints(breakpoints);
            }

            /// For one instruction if `is_stepping`, and otherwise to a breakpoint.
            pub fn unpause(&mut self, is_stepping: bool) {
                self.debugger().resume(is_stepping);
            }

            #[wasm_bindgen(js_name = isPaused)]
            pub fn is_paused(&mut self) -> bool {
                self.debugger().is_paused()
            }
        }
    };
}
#[cfg(feature = "history")]
pub(crate) use machine_methods;

machine_methods!(Game);

impl Game {
    pub fn load<M: Load + 'static>(files: &JsValue, options: &JsValue) -> Result<Self, JsValue> {
        let (files, options) = incoming::files_and_options(files, options).or_throw()?;
        let (machine, info) = formats::load::<M>(files, &options).or_throw()?;
        Ok(Self {
            machine: Box::new(machine),
            info,
            debugger: Debugger::default(),
            choices: Vec::new(),
        })
    }

    fn machine(&self) -> &dyn Machine {
        &*self.machine
    }

    fn debugger(&mut self) -> &mut Debugger {
        &mut self.debugger
    }

    fn run(&mut self, budget: Option<f64>) -> Result<Output, JsValue> {
        // The cast saturates, so `Infinity` is the largest budget.
        let budget = budget.map_or(DEFAULT_BUDGET, |it| (it as u32).max(1));
        self.debugger.step(&mut *self.machine, budget).or_throw()
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(getter, unchecked_return_type = "Info")]
    pub fn info(&self) -> JsValue {
        outgoing::info(&self.info)
    }

    #[wasm_bindgen(unchecked_return_type = "Output")]
    pub fn step(&mut self, budget: Option<f64>) -> Result<JsValue, JsValue> {
        Ok(outgoing::output(&self.run(budget)?))
    }

    /// As the package's API has it.
    #[wasm_bindgen(js_name = stepSingleWindow, unchecked_return_type = "Step")]
    pub fn step_single_window(&mut self, budget: Option<f64>) -> Result<JsValue, JsValue> {
        let step = protocol::Step::from(self.run(budget)?);
        let value = outgoing::step(&step);
        self.choices = if let Wait::Choice { choices } = step.wait { choices } else { Vec::new() };
        Ok(value)
    }

    pub fn input(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Input")] input: &JsValue,
    ) -> Result<(), JsValue> {
        incoming::input(input).and_then(|it| self.machine.input(None, it)).or_throw()
    }

    /// What can be typed for each choice of the last wait.
    #[wasm_bindgen(js_name = choiceLabels)]
    pub fn choice_labels(&self) -> Vec<String> {
        command::labels(&self.choices).into_iter().map(|(label, _)| label).collect()
    }

    #[wasm_bindgen(js_name = choiceWithLabel)]
    pub fn choice_with_label(&self, label: &str) -> Option<u32> {
        command::choose(&self.choices, &incoming::compose(label))
    }

    pub fn disassemble(&self, at: Option<u32>) -> Result<String, JsValue> {
        self.machine.listing(at).or_throw()
    }
}
