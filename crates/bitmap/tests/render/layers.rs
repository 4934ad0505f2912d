//! Version 2 of the descriptor.

use bitmap::BitmapMachine;
use protocol::{Error, ErrorCode, File, Kind, Options};

use crate::picture::{Pixel, color, draw, image_file, load, render, status, text_file};

const WHITE: Pixel = [255; 4];
const GREY: Pixel = [128, 128, 128, 255];
const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];

fn images() -> Vec<File> {
    let dots =
        [("dot_red", RED), ("dot_green", GREEN)].map(|(name, it)| image_file(name, &[it], 1));
    [image_file("base", &[WHITE, GREY], 1)].into_iter().chain(dots).collect()
}

fn open(fields: &str) -> Result<BitmapMachine, Error> {
    load(
        [vec![text_file("a.json", &format!(r#"{{ "version": 2, {fields} }}"#))], images()].concat(),
    )
}

#[test]
fn a_tint_multiplies() {
    let mut machine =
        open(r##""colors": { "a": "#1e66d0" }, "layers": [{ "image": "base.jpg", "tint": "a" }]"##)
            .unwrap();
    assert_eq!(
        draw(&mut machine, &[]).unwrap().pixels,
        [[0x1e, 0x66, 0xd0, 255], [0x0f, 0x33, 0x68, 255]]
    );
    assert_eq!(
        draw(&mut machine, &[color("a", "hsl(120 100% 50%)")]).unwrap().pixels,
        [GREEN, [0, 128, 0, 255]]
    );
}

#[test]
fn choices_and_switches_pick_the_layers() {
    let mut machine = open(
        r#""options": { "dot": ["red", "green", "none"], "bare": false }, "layers": [{ "image": "base.jpg" },
        { "image": "dot_{dot}.jpg", "x": 1, "when": ["dot != none", "!bare"] }, { "image": "dot_red.jpg", "when": "dot=none" }]"#,
    )
    .unwrap();
    for (id, on, expected) in [
        ("bare", false, [WHITE, RED]),
        ("dot=green", true, [WHITE, GREEN]),
        ("dot=red", false, [WHITE, GREEN]),
        ("dot=none", true, [RED, GREY]),
        ("dot=none", false, [WHITE, RED]),
        ("bare", true, [WHITE, GREY]),
    ] {
        assert_eq!(draw(&mut machine, &[status(id, on)]).unwrap().pixels, expected, "{id} {on}");
    }
    for (input, says) in [
        (status("dot=pink", true), "may be red, green, none"),
        (status("dot", true), "may be red"),
        (color("a", "red"), "no colour named"),
    ] {
        let error = draw(&mut machine, &[input]).unwrap_err();
        assert!(error.code == ErrorCode::BadArgument && error.message.contains(says), "{error}");
    }
}

#[test]
fn a_layer_is_recoloured_faded_and_placed() {
    let mut machine = open(
        r#""width": 2, "height": 2, "colors": { "a": "blue" }, "layers": [{ "image": "base.jpg", "x": -1, "opacity": 0.4 },
        { "image": "dot_red.jpg", "y": 1, "recolor": "a", "key": "red" }, { "image": "dot_green.jpg", "x": 1, "y": 1, "recolor": "a", "key": "red" }]"#,
    )
    .unwrap();
    assert_eq!(
        draw(&mut machine, &[]).unwrap().pixels,
        [[128, 128, 128, 102], [0; 4], BLUE, GREEN]
    );
}

#[test]
fn the_layers_over_a_coloured_one_keep_their_order() {
    let mut machine = open(
        r#""options": { "a": true }, "colors": { "a": "blue" }, "layers": [{ "image": "base.jpg", "tint": "a" },
        { "image": "dot_red.jpg", "opacity": 0.8, "when": "a" }, { "image": "dot_green.jpg", "opacity": 0.2 }]"#,
    )
    .unwrap();
    // Source-over: a fifth of green, on four fifths of red, on the colour.
    for (input, expected) in [
        (status("a", true), [163, 51, 41, 255]),
        (color("a", "black"), [163, 51, 0, 255]),
        (status("a", false), [0, 51, 0, 255]),
    ] {
        let pixel = draw(&mut machine, &[input]).unwrap().pixels[0];
        assert!(pixel.iter().zip(expected).all(|(it, near)| it.abs_diff(near) <= 1), "{pixel:?}");
    }
}

#[test]
fn a_mistake_is_named() {
    let known = r#""options": { "dot": ["red", "blue"] }, "colors": { "a": "red" }"#;
    for (layer, says) in [
        (r#""image": "dot_{dot}.jpg""#, "did not come with it: dot_blue.jpg."),
        (r#""image": "dot_{dots}.jpg""#, "layer 1: “dots” is not among the options (dot)"),
        (r#""image": "dot_{dot.jpg""#, "any option as {name}"),
        (r#""image": "base.jpg", "tint": "b""#, "“b” is not among the colors (a)"),
        (r#""image": "base.jpg", "when": "dot""#, "(dot=blue, dot=red)"),
        (r#""image": "base.jpg", "opacity": 50"#, "from 0 to 1"),
        (r#""image": "base.jpg", "recolor": "a""#, "goes with “key”"),
        (r#""image": "base.jpg", "recolor": "a", "key": "rde""#, "“rde” is not a colour"),
    ] {
        let error = open(&format!(r#"{known}, "layers": [{{ {layer} }}]"#)).err().unwrap();
        assert!(error.message.contains(says), "{error}");
    }
    let unversioned = text_file("a.json", r#"{ "layers": [{ "image": "base.jpg" }] }"#);
    assert!(load(vec![unversioned]).err().unwrap().message.contains(r#""version": 2"#));
}

#[test]
fn only_a_script_of_version_2_has_the_new_instructions() {
    let script = "GET_VM_VERSION\nMATCH \"2\"\nSELECT \"dot_green\" \"dot_red\"\nDUP\nDEFINE_BITMAP_LIKE a\nFETCH_BITMAP_INTO a\nRETURN_BITMAP a";
    assert!(render(script, &[], &[]).unwrap_err().message.contains("MATCH needs a descriptor"));
    let texts = vec![
        text_file("a.bvm", script),
        text_file("a.json", r#"{ "version": 2, "script": "a.bvm" }"#),
    ];
    assert_eq!(draw(&mut load([texts, images()].concat()).unwrap(), &[]).unwrap().pixels, [GREEN]);
}

#[test]
fn images_alone_get_a_descriptor_that_draws_them() {
    let (kind, files) = formats::for_editing(
        [images(), vec![image_file("hat", &[BLUE], 1)]].concat(),
        &Options::default(),
    )
    .unwrap();
    let mut machine = load(files).unwrap();
    assert_eq!((kind, draw(&mut machine, &[]).unwrap().pixels), (Kind::Picture, vec![BLUE, GREY]));
    assert_eq!(
        draw(&mut machine, &[status("hat", false), status("dot=red", true)]).unwrap().pixels,
        [RED, GREY]
    );
}
