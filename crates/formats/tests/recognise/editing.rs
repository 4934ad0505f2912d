//! What the editor is given: loose layers, and pages that have been published.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use formats::{for_editing, images_alone};
use protocol::{ErrorCode, File, Kind, Options};
use serde_json::{Value, json};

use crate::files::{PNG, SOURCE, file, zip};
use crate::probe::{Found, find};

fn descriptor(names: &str) -> Value {
    let images = names.split(' ').map(|it| file(&format!("art/{it}.png"), PNG));
    let notes = [".DS_Store", "Thumbs.db", "README.txt"].map(|it| file(it, "Layers."));
    let (kind, files) = for_editing(images.chain(notes).collect(), &Options::default()).unwrap();
    assert_eq!((kind, files.len()), (Kind::Picture, names.split(' ').count() + 1));
    serde_json::from_slice(&files[0].bytes).unwrap()
}

#[test]
fn a_prefix_that_all_images_share_makes_no_choice() {
    for (names, options) in [
        ("mug_body mug_handle mug_steam", json!({ "handle": true, "steam": true })),
        ("my-mug_body my-mug_lid_red my-mug_lid_tin", json!({ "lid": ["red", "tin"] })),
        ("body wheels_sport wheels_steel", json!({ "wheels": ["sport", "steel"] })),
        ("mug_", json!({})),
    ] {
        assert_eq!(descriptor(names)["options"], options, "{names}");
    }
}

#[test]
fn a_background_goes_under_the_other_images_whatever_its_name() {
    let image = |name, alpha: u8| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(png::ColorType::GrayscaleAlpha);
        encoder.write_header().unwrap().write_image_data(&[9, 255, 9, alpha]).unwrap();
        file(name, bytes)
    };
    let images = vec![image("hat.png", 0), image("sky.png", 255)];
    let (_, files) = for_editing(images, &Options::default()).unwrap();
    let descriptor: Value = serde_json::from_slice(&files[0].bytes).unwrap();
    assert_eq!(descriptor["layers"][0]["image"], "sky.png");
}

#[test]
fn images_are_alone_only_with_no_text_and_outside_a_document() {
    let count = |files: Vec<File>| images_alone(files, &Options::default()).unwrap().len();
    let document = [file("word/document.xml", "<w/>"), file("word/media/a.png", PNG)];
    assert_eq!(count(vec![file("a.png", PNG), file("README", "Hello")]), 1);
    assert_eq!(count(vec![file("a.png", PNG), file("a.adv", SOURCE)]), 0);
    assert_eq!(count(vec![file("a.docx", zip(&document))]), 0);
}

#[test]
fn a_published_page_of_either_release_gives_its_game_if_it_comes_alone() {
    let list = json!([{ "name": "door.adv", "base64": STANDARD.encode(SOURCE) }]);
    let page = |game: &Value| {
        let script = format!(r#"<script type="application/json" id="game">{game}</script>"#);
        file("Door.html", format!("<!doctype html>\n{script}<script>play()</script>"))
    };
    for game in [&list, &json!({ "files": list })] {
        assert_eq!(find(vec![page(game)]).unwrap().0, Found::Source);
        let (_, files) = for_editing(vec![page(game)], &Options::default()).unwrap();
        assert_eq!((&*files[0].name, &*files[0].bytes), ("door.adv", SOURCE.as_bytes()));
    }
    let newer = file("door.adv", SOURCE.replace("Door", "Gate"));
    assert_eq!(find(vec![page(&list), newer]).unwrap().1.file_stem, "door");
    assert_eq!(find(vec![page(&json!([7]))]).unwrap_err().code, ErrorCode::Unsupported);
}
