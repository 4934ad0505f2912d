//! The JavaScript interface, in a browser: `wasm-pack test --headless --firefox`.
#![cfg(target_arch = "wasm32")]

use js_sys::{JSON, Reflect, Uint8Array};
use triptych::Game;
use wasm_bindgen::JsValue;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const SAMPLE: &[u8] = include_bytes!("../samples/third-panel.z5");
const WALKTHROUGH: &str = include_str!("../samples/third-panel.walkthrough.txt");
const SCREEN: &[u8] = include_bytes!("stories/screen/story.z5");

fn open(story: &[u8]) -> Result<Game, JsValue> {
    Game::load::<zmachine::ZMachine>(&Uint8Array::from(story), &JsValue::UNDEFINED)
}

fn file(name: &str, bytes: &[u8]) -> js_sys::Object {
    let file = js_sys::Object::new();
    Reflect::set(&file, &"name".into(), &name.into()).unwrap();
    Reflect::set(&file, &"bytes".into(), &Uint8Array::from(bytes)).unwrap();
    file
}

fn step(game: &mut Game) -> String {
    JSON::stringify(&game.step_single_window(None).unwrap()).unwrap().into()
}

fn input(game: &mut Game, json: &str) -> Result<(), JsValue> {
    game.input(&JSON::parse(json).unwrap())
}

fn type_line(game: &mut Game, text: &str) -> String {
    input(game, &format!(r#"{{"type":"line","text":"{text}"}}"#)).unwrap();
    step(game)
}

fn code(error: JsValue) -> String {
    Reflect::get(&error, &"code".into()).unwrap().as_string().unwrap()
}

#[wasm_bindgen_test]
fn the_sample_is_played_to_the_win() {
    let mut game = open(SAMPLE).unwrap();
    assert!(step(&mut game).contains("The Third Panel"));
    let replies: Vec<_> = WALKTHROUGH.lines().map(|line| type_line(&mut game, line)).collect();
    assert!(replies.last().unwrap().contains("You have put back the moon."));
    assert!(type_line(&mut game, "quit").ends_with(r#""wait":{"type":"ended"}}"#));
}

#[wasm_bindgen_test]
fn a_step_is_plain_data() {
    let mut game = open(SCREEN).unwrap();
    step(&mut game);
    let runs = r#"[{"text":"key","style":{"name":"input","input":true}},{"text":"\n"}]"#;
    let expected =
        format!(r#"{{"updates":[{{"type":"text","runs":{runs}}}],"wait":{{"type":"key"}}}}"#);
    assert_eq!(type_line(&mut game, "key"), expected);
    input(&mut game, r#"{"type":"key","key":"e\u0301"}"#).unwrap();
    assert!(step(&mut game).contains("Key 170."));
}

#[wasm_bindgen_test]
fn an_endless_loop_gives_control_back() {
    let mut game = open(SCREEN).unwrap();
    step(&mut game);
    assert!(type_line(&mut game, "loop").ends_with(r#""wait":{"type":"busy"}}"#));
}

#[wasm_bindgen_test]
fn each_failure_has_its_code() {
    assert_eq!(code(open(&SAMPLE[..1000]).err().unwrap()), "truncated");
    let mut game = open(SCREEN).unwrap();
    step(&mut game);
    assert_eq!(code(input(&mut game, r#"{"type":"tick"}"#).unwrap_err()), "unexpected-input");
    assert!(type_line(&mut game, "crash").contains("Last words."));
    assert_eq!(code(game.step_single_window(None).unwrap_err()), "fault");
}

#[wasm_bindgen_test]
fn a_picture_follows_its_status_and_colour() {
    let files = js_sys::Array::of4(
        &file("lamp.json", include_bytes!("formats/picture-1/lamp.json")),
        &file("lamp.bvm", include_bytes!("formats/picture-1/lamp.bvm")),
        &file("red.png", include_bytes!("formats/picture-1/red.png")),
        &file("blue.png", include_bytes!("formats/picture-1/blue.png")),
    );
    let mut game = Game::load::<bitmap::BitmapMachine>(&files, &JsValue::UNDEFINED).unwrap();
    // JSON spells a Uint8Array as an object. The lamp is the last of four pixels.
    assert!(step(&mut game).contains(r#""12":0,"13":255,"14":0,"15":255}"#));
    input(&mut game, r##"{"type":"color","color":"#1e66d0"}"##).unwrap();
    assert!(step(&mut game).contains(r#""12":30,"13":102,"14":208,"15":255}"#));
    input(&mut game, r#"{"type":"status","id":"lit","on":false}"#).unwrap();
    assert!(step(&mut game).ends_with(r#""15":0}}],"wait":{"type":"idle"}}"#));
    assert_eq!(code(input(&mut game, r#"{"type":"script","text":"DUPE"}"#).unwrap_err()), "syntax");
}

fn press(game: &mut Game, shown: &str, label: &str) -> String {
    let before = shown.split(&format!(r#","label":"{label}""#)).next().unwrap();
    let id = before.rsplit(':').next().unwrap();
    input(game, &format!(r#"{{"type":"choice","id":{id}}}"#)).unwrap();
    step(game)
}

#[wasm_bindgen_test]
fn an_adventure_is_compiled_and_won() {
    let source = Uint8Array::from(&include_bytes!("formats/adventure-1/source.adv")[..]);
    let mut game = Game::load::<rooms::RoomMachine>(&source, &JsValue::UNDEFINED).unwrap();
    assert!(step(&mut game).contains("Quel est ton prénom"));
    let mut shown = type_line(&mut game, "Zoe\\u0308");
    assert!(shown.contains("À cœur vaillant, Zoë"));
    assert_eq!(
        code(input(&mut game, r#"{"type":"choice","id":9}"#).unwrap_err()),
        "unexpected-input"
    );
    for label in ["Ok", "clé", "Nord", "Ouvrir avec la clé"] {
        shown = press(&mut game, &shown, label);
    }
    assert!(shown.contains(r#""kind":"won""#) && shown.ends_with(r#""wait":{"type":"ended"}}"#));
}

#[wasm_bindgen_test]
fn dat_files_are_played_and_a_looping_script_is_stopped() {
    let files: js_sys::Array = [
        file("msg.dat", b"\x0f\0\x0b\0[1\x82t\x82!!]\0\0\0\0\0"),
        file("condsal.dat", b"\x0b\0\x07\0\x0d\x01\0\xfe\x01\0\0\0\0"),
    ]
    .into_iter()
    .chain(["msggen.dat", "condgale.dat", "condulti.dat", "init.dat"].map(|name| file(name, b"")))
    .collect();
    let mut game = Game::load::<rooms::RoomMachine>(&files, &JsValue::UNDEFINED).unwrap();
    assert!(step(&mut game).contains(r#""runs":[{"text":"été!!","choice":1}]"#));
    input(&mut game, r#"{"type":"choice","id":1}"#).unwrap();
    let error =
        std::iter::repeat_with(|| game.step_single_window(None)).take(3).find_map(Result::err);
    assert_eq!(code(error.unwrap()), "fault");
}
