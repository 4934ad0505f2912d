//! A machine with no history: a picture on the page, and any game through the package's API.

use formats::{Load, Opened, Sorted};
use protocol::{
    DEFAULT_BUDGET, Debugger, Info, Input, Machine, Options, Output, Request, State, Update,
    WindowId, command,
};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::outgoing::{self, Throw, data};
use crate::{incoming, single_window};

#[wasm_bindgen]
extern "C" {
    pub type Painter;

    /// The pixels are lent for the call. `changed` is an `Area`.
    #[wasm_bindgen(method)]
    fn paint(this: &Painter, pixels: Clamped<&[u8]>, width: u32, height: u32, changed: JsValue);
}

#[wasm_bindgen]
pub struct Game {
    machine: Box<dyn Machine>,
    info: Info,
    files: Sorted,
    debugger: Debugger,
    /// The state of the last step, or `Busy` once it has been answered.
    state: State,
    /// A story that asks for the time is told the real one.
    has_real_clock: bool,
    painter: Option<Painter>,
}

/// The methods that a game and a playthrough share. wasm-bindgen exports no trait's methods.
///
/// The class has `machine()`, `debugger()`, `files()` and `current_state()`, each of which gives
/// something that dereferences to what it names.
macro_rules! machine_methods {
    ($class:ident) => {
        #[wasm_bindgen]
        impl $class {
            /// What the game is waiting for. It is `busy` before the first step, after an input and
            /// after a jump, and `ended` once a step has thrown.
            #[wasm_bindgen(unchecked_return_type = "State")]
            pub fn state(&self) -> JsValue {
                outgoing::state(&self.current_state())
            }

            /// Whether the next step has anything to do.
            #[wasm_bindgen(js_name = isBusy)]
            pub fn is_busy(&self) -> bool {
                *self.current_state() == State::Busy
            }

            /// Gives the files only once, and only if the game was loaded with `keepsFiles`.
            #[wasm_bindgen(js_name = takeFiles, unchecked_return_type = "SortedFiles")]
            pub fn take_files(&mut self) -> JsValue {
                outgoing::sorted(std::mem::take(&mut *self.files()))
            }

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

            /// Runs on for one instruction if `is_stepping`, and otherwise to a breakpoint.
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
        Self::load_as::<M>(files, options, |machine, _, _| Box::new(machine))
    }

    /// As [`Self::load`], for a machine with turns, whose games may have their titles in a banner.
    #[cfg(feature = "history")]
    pub fn load_with_banner<M: Load + protocol::Snapshots + 'static>(
        files: &JsValue,
        options: &JsValue,
    ) -> Result<Self, JsValue> {
        Self::load_as::<M>(files, options, |machine, info, options| {
            Box::new(history::HeadStart::new(machine, info, options))
        })
    }

    fn load_as<M: Load>(
        files: &JsValue,
        options: &JsValue,
        boxed: fn(M, &mut Info, &Options) -> Box<dyn Machine>,
    ) -> Result<Self, JsValue> {
        let (files, options) = incoming::for_machine::<M>(files, options).or_throw()?;
        let Opened { machine, mut info, files } = formats::open::<M>(files, &options).or_throw()?;
        Ok(Self {
            machine: boxed(machine, &mut info, &options),
            info,
            files,
            debugger: Debugger::default(),
            state: State::Busy,
            has_real_clock: !options.is_repeatable,
            painter: None,
        })
    }

    fn machine(&self) -> &dyn Machine {
        &*self.machine
    }

    fn debugger(&mut self) -> &mut Debugger {
        &mut self.debugger
    }

    fn files(&mut self) -> &mut Sorted {
        &mut self.files
    }

    fn current_state(&self) -> &State {
        &self.state
    }

    fn choices(&self) -> &[protocol::Choice] {
        if let [Request::Choice { choices, .. }, ..] = self.state.requests() {
            choices
        } else {
            &[]
        }
    }

    fn run(&mut self, budget: Option<f64>) -> Result<Output, JsValue> {
        let stepped = self.step_machine(budget);
        self.state = stepped.as_ref().map_or(State::Ended, |it| it.state.clone());
        stepped
    }

    /// A request for the time is answered at once.
    fn step_machine(&mut self, budget: Option<f64>) -> Result<Output, JsValue> {
        // The cast saturates, so `Infinity` is the largest budget.
        let budget = budget.map_or(DEFAULT_BUDGET, |it| (it as u32).max(1));
        let output = self.debugger.step(&mut *self.machine, budget).or_throw()?;
        if output.state.requests() != [Request::Clock] {
            return Ok(output);
        }
        let now = || Input::Clock { time: incoming::now(), offset: incoming::utc_offset() };
        self.machine
            .input(None, if self.has_real_clock { now() } else { Input::Cancel })
            .or_throw()?;
        Ok(Output { state: State::Busy, ..output })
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
        let mut output = self.run(budget)?;
        for it in &mut output.updates {
            if let (Update::Image { width, height, pixels, changed }, Some(painter)) =
                (&mut it.update, &self.painter)
            {
                painter.paint(Clamped(&std::mem::take(pixels)), *width, *height, data(changed));
            }
        }
        Ok(outgoing::output(&output))
    }

    /// From now on `step` gives the painter each picture's pixels, and they are not copied into the update.
    #[wasm_bindgen(js_name = paintWith)]
    pub fn paint_with(&mut self, painter: Painter) {
        self.painter = Some(painter);
    }

    /// A step as the package's API has it.
    #[wasm_bindgen(js_name = stepSingleWindow, unchecked_return_type = "Step")]
    pub fn step_single_window(&mut self, budget: Option<f64>) -> Result<JsValue, JsValue> {
        let output = self.run(budget)?;
        // The windows of the other machines are told apart by their updates' types.
        let main = self.machine.layout().main_window();
        let is_named =
            |it| self.info.format.is_some() && ![main, Some(WindowId::NONE)].contains(&Some(it));
        Ok(single_window::step(&output, is_named))
    }

    pub fn input(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Input & { window?: number }")] given: &JsValue,
    ) -> Result<(), JsValue> {
        let input = incoming::input(given).or_throw()?;
        let window = match self.info.format {
            Some(_) => incoming::input_field::<Option<u32>>(given, "window").or_throw()?,
            None => None,
        };
        self.has_real_clock &= !matches!(input, Input::Clock { .. });
        let keeps_wait = matches!(input, Input::Typing { .. });
        self.machine.input(window.map(WindowId), input).or_throw()?;
        if !keeps_wait {
            self.state = State::Busy;
        }
        Ok(())
    }

    /// What a line that `play` has read stands for: nothing if it is a comment, and at a key the
    /// key's name.
    #[wasm_bindgen(js_name = commandIn)]
    pub fn command_in(&self, line: &[u8], is_at_key: bool) -> Result<Option<String>, JsValue> {
        let line = formats::text::decode(line).map_err(|it| it.about("The input")).or_throw()?;
        let line = incoming::compose(line);
        Ok(if is_at_key { command::key_written(&line) } else { command::written(&line) }
            .map(Into::into))
    }

    /// What can be typed for each choice of the last wait.
    #[wasm_bindgen(js_name = choiceLabels)]
    pub fn choice_labels(&self) -> Vec<String> {
        command::labels(self.choices()).into_iter().map(|(label, _)| label).collect()
    }

    #[wasm_bindgen(js_name = choiceWithLabel)]
    pub fn choice_with_label(&self, label: &str) -> Option<u32> {
        command::choose(self.choices(), &incoming::compose(label))
    }

    pub fn disassemble(&self, at: Option<u32>) -> Result<String, JsValue> {
        self.machine.listing(at).or_throw()
    }
}

#[cfg(feature = "history")]
#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn snapshot(&mut self) -> Result<Vec<u8>, JsValue> {
        history::state::save(&mut *self.machine, &self.info, &self.state).or_throw()
    }

    pub fn restore(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] snapshot: &JsValue,
    ) -> Result<(), JsValue> {
        let snapshot = incoming::snapshot(snapshot).or_throw()?;
        self.state = history::state::load(&mut *self.machine, &self.info, &snapshot).or_throw()?;
        Ok(())
    }
}
