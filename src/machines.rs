//! Makes a WebAssembly module's exports from its list of machines.

use wasm_bindgen::JsValue;

/// Loads a game on one machine, from its files and options.
pub type Loader<T> = fn(&JsValue, &JsValue) -> Result<T, JsValue>;

/// The loader of the machine with this name, or else the first. A machine that is given another's
/// game names the right one in its error.
pub fn choose<T>(loaders: &[(&str, Loader<T>)], name: Option<&str>) -> Loader<T> {
    loaders.iter().find(|it| Some(it.0) == name).unwrap_or(&loaders[0]).1
}

/// Exports `load`, and `loadWithHistory` if any machine has a history. The names are those in
/// `api/machines.js`.
#[macro_export]
macro_rules! export_machines {
    (
        $(with_history: [$($name:literal => $machine:ty),+ $(,)?],)?
        $(without_history: [$($plain_name:literal => $plain_machine:ty),+ $(,)?],)?
    ) => {
        /// `kind` names the machine to try.
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn load(
            files: &wasm_bindgen::JsValue,
            options: &wasm_bindgen::JsValue,
            kind: Option<String>,
        ) -> Result<$crate::Game, wasm_bindgen::JsValue> {
            let loaders: &[(_, $crate::machines::Loader<_>)] = &[
                $($(($name, $crate::Game::load_with_banner::<$machine>),)+)?
                $($(($plain_name, $crate::Game::load::<$plain_machine>),)+)?
            ];
            $crate::machines::choose(loaders, kind.as_deref())(files, options)
        }

        $(
            /// `kind` names the machine to try.
            #[wasm_bindgen::prelude::wasm_bindgen(js_name = loadWithHistory)]
            pub fn load_with_history(
                files: &wasm_bindgen::JsValue,
                options: &wasm_bindgen::JsValue,
                kind: Option<String>,
            ) -> Result<$crate::Playthrough, wasm_bindgen::JsValue> {
                let loaders: &[(_, $crate::machines::Loader<_>)] =
                    &[$(($name, $crate::Playthrough::load::<$machine>)),+];
                $crate::machines::choose(loaders, kind.as_deref())(files, options)
            }
        )?
    };
}
