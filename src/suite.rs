//! [`regression::Suite`] for JavaScript.

use formats::Load;
use history::{Playable, StoredLog};
use protocol::File;
use regression::{Case, Loader, read};
use wasm_bindgen::prelude::*;

use crate::log::with_bytes;
use crate::outgoing::{Throw, data};
use crate::{incoming, playthrough};

/// Cases to replay on one build.
#[wasm_bindgen]
pub struct Suite {
    suite: regression::Suite,
    /// The logs that have been given since the last case was added.
    logs: Case,
}

impl Suite {
    pub fn load<M: Load + Playable + 'static>(
        files: &JsValue,
        options: &JsValue,
    ) -> Result<Self, JsValue> {
        let (files, options) = playthrough::arguments::<M>(files, options).or_throw()?;
        let load: Loader = Box::new(move |options| {
            let (machine, info) = formats::load::<M>(files.clone(), options)?;
            Ok((Box::new(machine), info))
        });
        let seed = options.is_repeatable.then_some(options.seed);
        let suite = regression::Suite::new(load, options, seed).or_throw()?;
        Ok(Self { suite, logs: Case::default() })
    }
}

#[wasm_bindgen]
impl Suite {
    /// A file that cannot be read as a case is named in the report.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>, blessed: Option<Vec<u8>>) {
        let name = incoming::compose(name);
        self.suite.add(name.clone(), read::file(File { name, bytes }), blessed.as_deref());
    }

    /// Takes the blocks of one build's log, for `addLogs`. The newest build comes first.
    #[wasm_bindgen(js_name = takeLog)]
    pub fn take_log(&mut self, blocks: Vec<JsValue>) {
        read::add_log(&mut self.logs, &with_bytes(&blocks, StoredLog::version_2));
    }

    /// Adds the logs that have been taken, as one case.
    #[wasm_bindgen(js_name = addLogs)]
    pub fn add_logs(&mut self, name: String, blessed: Option<Vec<u8>>) {
        self.suite.add(name, Ok(std::mem::take(&mut self.logs)), blessed.as_deref());
    }

    /// Does a step's work, and says whether all has been played.
    #[wasm_bindgen(js_name = runSome)]
    pub fn run_some(&mut self) -> bool {
        self.suite.run_some()
    }

    #[wasm_bindgen(unchecked_return_type = "TestReport")]
    pub fn report(&self) -> JsValue {
        data(&self.suite.report())
    }

    /// As [`regression::Suite::bless`].
    pub fn bless(&self, case: usize) -> Option<String> {
        self.suite.bless(case)
    }
}

/// Exports `loadSuite` for some machines. The names are those in `api/machines.js`.
#[macro_export]
macro_rules! export_suite {
    ($($name:literal => $machine:ty),+ $(,)?) => {
        /// `kind` names the machine to try.
        #[wasm_bindgen::prelude::wasm_bindgen(js_name = loadSuite)]
        pub fn load_suite(
            files: &wasm_bindgen::JsValue,
            options: &wasm_bindgen::JsValue,
            kind: Option<String>,
        ) -> Result<$crate::Suite, wasm_bindgen::JsValue> {
            let loaders: &[(_, $crate::machines::Loader<_>)] =
                &[$(($name, $crate::Suite::load::<$machine>)),+];
            $crate::machines::choose(loaders, kind.as_deref())(files, options)
        }
    };
}
