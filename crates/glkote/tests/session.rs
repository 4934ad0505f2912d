//! A session with a careless client, with overflow checks on.

use std::cell::RefCell;

use glkote::remglk::files::Folder;
use glkote::remglk::{Host, Session, Settings};
use history::HeadStart;
use protocol::{Error, File, Info, Machine, Options, SplitMix};
use serde_json::{Value, json};

#[derive(Default)]
struct Client {
    story: Vec<u8>,
    stanzas: RefCell<Vec<Value>>,
    autosave: RefCell<Option<Vec<u8>>>,
}

impl Folder for &Client {
    fn read(&self, _: &str) -> Option<Vec<u8>> {
        None
    }

    fn write(&self, _: &str, _: Option<&[u8]>) -> bool {
        true
    }
}

impl Host for &Client {
    fn load(&self, options: Options) -> Result<(Box<dyn Machine>, Info), Error> {
        let files = vec![File { name: String::new(), bytes: self.story.clone() }];
        if let Ok((machine, mut info)) = formats::load::<glulx::Glulx>(files.clone(), &options) {
            return Ok((Box::new(HeadStart::new(machine, &mut info, &options)), info));
        }
        let (machine, mut info) = formats::load::<zmachine::ZMachine>(files, &options)?;
        Ok((Box::new(HeadStart::new(machine, &mut info, &options)), info))
    }

    fn append(&self, _: &str, _: &str) {}

    fn keep_autosave(&self, autosave: &str) -> Result<(), String> {
        self.autosave.replace(Some(autosave.into()));
        Ok(())
    }

    fn time(&self) -> (i64, i32) {
        (0, 0)
    }

    fn warn(&self, _: &str) {}

    fn send(&self, stanza: &Value) {
        self.stanzas.borrow_mut().push(stanza.clone());
    }
}

impl Client {
    /// One run with `-singleturn`.
    fn turn(&self, event: &Value) -> Value {
        let autosave = self.autosave.borrow().clone();
        let settings =
            Settings { singleturn: true, autosave: true, autometrics: true, ..Settings::default() };
        let mut session = Session::start(self, settings, autosave.as_deref());
        session.feed(event.to_string().as_bytes());
        session.finish();
        let [stanza] = self.stanzas.take().try_into().expect("one stanza answers an event");
        assert!(stanza["type"] == "update" || *self.autosave.borrow() == autosave, "{stanza}");
        stanza
    }
}

fn one_of<T: Clone>(random: &mut SplitMix, all: &[T]) -> T {
    all[random.next_u64() as usize % all.len()].clone()
}

fn metrics(random: &mut SplitMix) -> Value {
    let names =
        ["width", "height", "charwidth", "gridcharheight", "margin", "inspacing", "spacing"];
    let number =
        |name: &&str| ((*name).into(), json!(one_of(random, &[0.0, 0.4, 7.3, 640.0, 1e30])));
    Value::Object(names.iter().map(number).collect())
}

#[test]
fn each_event_has_one_answer_and_an_error_leaves_the_autosave() {
    let kinds =
        ["line", "line", "line", "char", "mouse", "hyperlink", "timer", "arrange", "refresh"];
    let kinds = [&kinds[..], &["specialresponse", "init", "external"]].concat();
    let commands = ["s", "g", "frame", "m", "panels", "styles", "r", "", "\u{0}é\n"];
    let values = [&commands.map(Value::from)[..], &[json!(null), json!(1), json!(-1e30)]].concat();
    let support = ["timer", "hyperlinks", "graphics", "graphicswin"];
    let mut random = SplitMix(1);
    for path in ["events/habits.ulx", "glk/story.ulx", "saves/story.z3", "canvas/story.z6"] {
        let story = std::fs::read(format!("../../tests/stories/{path}")).unwrap();
        let mut updates = 0;
        for _ in 0..10 {
            let client = Client { story: story.clone(), ..Client::default() };
            let init =
                json!({ "type": "init", "metrics": metrics(&mut random), "support": support });
            let mut last = client.turn(&init);
            for _ in 0..20 {
                let answer = client.turn(&json!({
                    "type": one_of(&mut random, &kinds),
                    "gen": last["gen"],
                    "window": last["input"][0]["id"],
                    "value": one_of(&mut random, &values),
                    "x": one_of(&mut random, &values),
                    "y": 4e9,
                    "metrics": metrics(&mut random),
                }));
                if answer["type"] == "update" {
                    (last, updates) = (answer, updates + 1);
                }
            }
        }
        assert!((50..190).contains(&updates), "{path}: {updates} of 200 events were taken");
    }
}
