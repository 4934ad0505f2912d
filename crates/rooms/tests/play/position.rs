//! A position by names, in a corrected build.

use assist::Facts;
use protocol::{File, Identity, Options, SaveFiles, State};
use rooms::RoomMachine;

use crate::game::{self, advance, play};

const SOURCE: &str = include_str!("../../../../tests/formats/adventure-3/source.adv");
const POSITION: &str = include_str!("../../../../tests/formats/adventure-3/position.txt");

fn source(text: &str) -> Vec<File> {
    vec![File { name: "a.adv".into(), bytes: text.into() }]
}

/// A build that has been begun, and then given the position that `answers` lead to in [`SOURCE`].
fn carried(answers: &[&str], corrected: &str) -> RoomMachine {
    let (mut old, mut new) = (game::load(source(SOURCE), 1), game::load(source(corrected), 1));
    play(&mut old, answers);
    play(&mut new, &["Tom"]);
    new.load_save(old.named_position().unwrap().as_bytes()).unwrap();
    new
}

#[test]
fn an_identity_is_the_same_in_the_source_and_packed() {
    for files in [source(SOURCE), rooms::pack(source(SOURCE), &Options::default()).unwrap().0] {
        let info = formats::load::<RoomMachine>(files, &Options::default()).unwrap().1;
        let identity =
            Identity { id: "1k9x2-7abc".into(), former_title: Some("Le grenié".into()) };
        assert_eq!((info.identity, info.allows_undo), (Some(identity), true));
        // Autosaves are found by it.
        assert_eq!(info.id, "adventure-016aea79");
    }
}

#[test]
fn a_position_is_written_as_version_1_has_it() {
    let mut machine = game::load(source(SOURCE), 1);
    play(&mut machine, &["Léa", "Sauvegarder", "tiroir", "Monter", "coffre", "trois"]);
    assert_eq!(machine.named_position().unwrap(), POSITION);
}

#[test]
fn a_position_outlasts_new_numbers_new_words_and_new_tests() {
    let corrected = SOURCE
        .replace("objet clé", "objet os\ncompteur vies: 3\ndrapeau x\nobjet clé")
        .replace("lieu grenier", "lieu cave\nlieu grenier")
        .replace("  écran énigme", "écran autre\n> Non.\nécran énigme")
        .replace("Deux et deux", "{prénom}, {vies} vies. 2 + 2")
        .replace("[quatre] ?", "[4] ?\nsi avec clé > La clé brille.")
        .replace("[quatre] si avec la clé", "[4] si pas ouvert ou erreurs != 1")
        .replace("[quatre]", "[4]");
    let mut machine = game::load(source(&corrected), 1);
    play(&mut machine, &["Tom"]);
    assert!(!machine.is_at(POSITION.as_bytes()));
    machine.load_save(POSITION.as_bytes()).unwrap();
    let text = advance(&mut machine).unwrap().text();
    assert_eq!(text, "Léa, 3 vies. 2 + 2 font trois ou 4 ?\n\nLa clé brille.");
    assert!(machine.is_at(POSITION.as_bytes()));
    assert_eq!(machine.results(), [("Erreurs".into(), 1, "erreurs".into())]);
    // The twins of the flag and the counter decide this loss.
    let saved = play(&mut machine, &["4", "Reprendre à la sauvegarde"]);
    assert!(saved.text().starts_with("Bonjour Léa."));
    assert_eq!(machine.holds("carrying", "clé"), Some(false));
}

#[test]
fn an_ending_stays_and_a_room_that_has_gone_is_refused() {
    let (to_win, to_lose) =
        (["Léa", "tiroir", "Monter", "coffre", "quatre"], ["Léa", "Monter", "coffre", "quatre"]);
    let renamed = SOURCE.replace("grenier\n\nlieu grenier: Le grenier", "toit\n\nlieu toit");
    for corrected in [SOURCE, &renamed] {
        assert_eq!(advance(&mut carried(&to_win, corrected)).unwrap().state, State::Ended);
    }
    assert_eq!(advance(&mut carried(&to_lose, SOURCE)).unwrap().choices()[0].label, "Recommencer");
    assert!(game::load(source(&renamed), 1).check_save(POSITION.as_bytes()).is_err());
}

#[test]
fn a_room_or_a_result_that_is_only_renamed_is_known_by_its_label() {
    let renamed =
        SOURCE.replace("grenier\n\nlieu grenier", "toit\n\nlieu toit").replace("erreurs", "fautes");
    let machine = carried(&["Léa", "Monter", "coffre", "trois"], &renamed);
    assert_eq!((machine.holds("room", "toit"), machine.results()[0].1), (Some(true), 1));
}

#[test]
fn a_rule_that_waits_for_ok_is_finished_first() {
    let text = "flag a\nroom one\nbutton [Go]\non [Go]: set a, go two\n> Off you go.\nroom two\nexit up: one";
    let mut machine = game::load(source(text), 1);
    assert_eq!(play(&mut machine, &["Go"]).text(), "Off you go.");
    assert_eq!(
        machine.named_position().unwrap(),
        "triptych-position 1\nroom two\ntitle two\nflag 1 a\n"
    );
}
