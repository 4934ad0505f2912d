//! What version 2 of the language adds, and that it leaves older sources alone.

use assist::Facts;
use protocol::{ErrorCode, File, Options, Update};
use rooms::RoomMachine;

use crate::game::{self, Reply, play};

fn fixture() -> Vec<File> {
    ["source.adv", "red.png", "blue.png"]
        .map(|it| game::file(&format!("tests/formats/adventure-2/{it}")))
        .into()
}

fn source(text: &str) -> Vec<File> {
    vec![File { name: "a.adv".into(), bytes: text.into() }]
}

fn id_of(files: Vec<File>) -> String {
    formats::load::<RoomMachine>(files, &Options::default()).unwrap().1.id
}

/// With emphasis between underscores, and each picture's description in brackets.
fn shown(reply: &Reply) -> String {
    let show = |update: &Update| match update {
        Update::Text { runs } => runs
            .iter()
            .map(|it| if it.style.italic { format!("_{}_", it.text) } else { it.text.clone() })
            .collect(),
        Update::Picture(picture) => format!("({}) ", picture.description),
        _ => String::new(),
    };
    reply
        .updates
        .iter()
        .map(show)
        .collect::<String>()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn pictures_follow_their_conditions_from_the_source_and_packed() {
    for files in [fixture(), rooms::pack(fixture(), &Options::default()).unwrap().0] {
        // Autosaves are found by it.
        assert_eq!(id_of(files.clone()), "adventure-a3b084a3");
        let mut machine = game::load(files, 1);
        let text = "Il y a une _petite_ lampe. 2 * 3 = 6.";
        assert_eq!(shown(&play(&mut machine, &[])), format!("(La nuit) {text} Tu n’as rien."));
        assert_eq!(shown(&play(&mut machine, &["lampe"])), format!("(Une lueur rouge) {text}"));
        assert_eq!(machine.results(), [("Points gagnés".into(), 2)]);
    }
}

#[test]
fn a_missing_picture_is_named() {
    let error =
        formats::load::<RoomMachine>(fixture()[..2].into(), &Options::default()).err().unwrap();
    assert_eq!(
        (error.code, &error.missing[..]),
        (ErrorCode::MissingFiles, &["blue.png".into()][..])
    );
}

#[test]
fn asterisks_stay_in_a_source_that_states_no_version() {
    assert_eq!(shown(&play(&mut game::load(source("room a\n> A *b* c"), 1), &[])), "A *b* c");
}

#[test]
fn french_keywords_make_the_same_adventure() {
    let english = "language: fr\nobject k\nflag f\ncounter n\nwhen n = 2: lose\nroom a\nif not carrying k or f > [x]\nelse > {first name}\non [x] one time in 3: take k, set f, add 1 to n\nexit west if not f: a";
    let french = "LANGUE: fr\nobjet k\ndrapeau f\ncompteur n\nquand n = 2: perdre\nPièce a\nsi sans k ou f > [x]\nsinon > {prenom}\nsur [x] une fois sur 3: prendre k, mettre f, ajouter 1 à n\nsortie ouest si pas f: a";
    assert_eq!(id_of(source(french)), id_of(source(english)));
}

#[test]
fn an_english_source_may_still_use_a_french_keyword_as_a_name() {
    let text = "flag pas\nflag avec\nroom a\nif pas or avec > Yes\nelse > No";
    assert_eq!(shown(&play(&mut game::load(source(text), 1), &[])), "No");
}

#[test]
fn starting_again_forgets_the_save_point() {
    let mut machine = game::load(source("language: en\nroom a\nbutton [Jump]\non [Jump]: lose"), 1);
    let choices = |reply: Reply| reply.choices().len();
    assert_eq!(choices(play(&mut machine, &["Save", "Jump"])), 2);
    assert_eq!(choices(play(&mut machine, &["Start again", "Jump"])), 1);
}

#[test]
fn an_invisible_character_is_spelt_out() {
    let error =
        rooms::pack(source("room a\nexit north: \u{200b}a"), &Options::default()).unwrap_err();
    assert!(error.message.contains("<U+200B>"), "{error}");
}
