//! [`glkote::remglk`] for JavaScript.

use formats::Load;
use glkote::remglk::files::Folder;
use glkote::remglk::{Ending, Host, Session};
use history::HeadStart;
use protocol::{Error, ErrorCode, File, Info, Machine, Options, Snapshots};
use serde_json::Value;
use triptych::incoming;
use triptych::outgoing::Throw;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/** As `glkote::remglk::Host`. None of its methods throws. */
export interface RemglkHost {
    read(name: string): Uint8Array | undefined;
    write(name: string, bytes?: Uint8Array): boolean;
    append(name: string, text: string): void;
    /** Gives the cause, if that has failed. */
    keepAutosave(autosave: string): string | undefined;
    warn(message: string): void;
    send(stanza: string): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "RemglkHost")]
    pub type RemglkHost;

    #[wasm_bindgen(method)]
    fn read(this: &RemglkHost, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn write(this: &RemglkHost, name: &str, bytes: Option<&[u8]>) -> bool;
    #[wasm_bindgen(method)]
    fn append(this: &RemglkHost, name: &str, text: &str);
    #[wasm_bindgen(method, js_name = keepAutosave)]
    fn keep_autosave(this: &RemglkHost, autosave: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    fn warn(this: &RemglkHost, message: &str);
    #[wasm_bindgen(method)]
    fn send(this: &RemglkHost, stanza: &str);
}

struct Command {
    host: RemglkHost,
    files: Vec<File>,
    /// What JavaScript lends to any game: its tables of Unicode, its engine, and the choice of story.
    lent: Options,
}

type Loaded = Result<(Box<dyn Machine>, Info), Error>;

impl Command {
    fn load_as<M: Load + Snapshots + 'static>(&self, options: &Options) -> Loaded {
        let (machine, mut info) = formats::load::<M>(self.files.clone(), options)?;
        Ok((Box::new(HeadStart::new(machine, &mut info, options)), info))
    }
}

impl Folder for Command {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.host.read(name)
    }

    fn write(&self, name: &str, bytes: Option<&[u8]>) -> bool {
        self.host.write(name, bytes)
    }
}

impl Host for Command {
    fn load(&self, options: Options) -> Loaded {
        let Options { ref pick, runtime, compose, decompose, .. } = self.lent;
        let options = Options { pick: pick.clone(), runtime, compose, decompose, ..options };
        self.load_as::<glulx::Glulx>(&options).or_else(|error| match error.machine {
            Some("story" | "version6") => self.load_as::<zmachine::ZMachine>(&options),
            Some(_) => {
                Err(Error::new(ErrorCode::Unsupported, "That is no Z-machine or Glulx story."))
            }
            None => Err(error),
        })
    }

    fn append(&self, name: &str, text: &str) {
        self.host.append(name, text);
    }

    fn keep_autosave(&self, autosave: &str) -> Result<(), String> {
        self.host.keep_autosave(autosave).map_or(Ok(()), Err)
    }

    fn time(&self) -> (i64, i32) {
        (incoming::now(), incoming::utc_offset())
    }

    fn warn(&self, message: &str) {
        self.host.warn(message);
    }

    fn send(&self, stanza: &Value) {
        self.host.send(&stanza.to_string());
    }
}

#[wasm_bindgen]
pub struct Remglk(Session<Command>);

#[wasm_bindgen]
impl Remglk {
    /// `options` has a `pick`, and the fields of `glkote::remglk::Settings`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        files: &JsValue,
        options: &JsValue,
        autosave: Option<Vec<u8>>,
        host: RemglkHost,
    ) -> Result<Self, JsValue> {
        let (files, lent) = incoming::for_machine::<glulx::Glulx>(files, options).or_throw()?;
        let settings = incoming::value(options, "The options").or_throw()?;
        Ok(Self(Session::start(Command { host, files, lent }, settings, autosave.as_deref())))
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        self.0.feed(bytes);
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.ending.is_some()
    }

    /// The input has ended, or the session is over. Says whether it has gone well.
    pub fn finish(&mut self) -> bool {
        self.0.finish() == Ending::Done
    }
}
