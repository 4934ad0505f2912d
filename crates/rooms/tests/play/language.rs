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
        let [(label, value, _)] = &machine.results()[..] else { panic!() };
        assert_eq!((&**label, *value), ("Points gagnés", 2));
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
fn what_cannot_be_seen_is_ignored_in_names_and_keywords() {
    let clean = "counter oil: 12\nroom cellar: A\nexit north: cellar\nscreen s\n> {oil} [Go]\non [Go]: add 1 to oil";
    let pasted = "\u{200b}coun\u{ad}ter oil\u{200b}: 1\u{200b}2\nroom cel\u{ad}lar: A\n\u{feff}\n\
        exit north:\u{200b} \u{200b}cellar \u{200b}\nscreen s\n\u{200b} > {o\u{ad}il} [Go]\non [G\u{2060}o]\u{200b}: add 1 to oil";
    assert_eq!(id_of(source(pasted)), id_of(source(clean)));
}

#[test]
fn articles_may_stand_before_names() {
    let things = "objet clé: k\nobjet l’échelle: e\ncompteur score\ndrapeau a\nlieu grenier: G\nlieu entrée: E\n> [x]\n";
    for (bare, with_articles) in [
        ("sur [x]: prendre clé, aller grenier", "sur [x]: prendre la clé, aller au grenier"),
        ("sur [x]: poser l’échelle, aller entrée", "sur [x]: poser échelle, aller dans l'entrée"),
        ("sur [x] si sans clé: ajouter 1 à score", "sur [x] si sans la clé: ajouter 1 au score"),
        (
            "sur [y] clé si a et a: retirer 1 de score",
            "sur [y] une clé si a et a: retirer 1 du score",
        ),
        ("sur [x]: gagner", "sur le [x]: gagner"),
        ("sur [x]: gagner", "sur l’[x]: gagner"),
        ("sur [x]: take clé, go grenier", "sur [x]: take the clé, go to the grenier"),
        ("sortie haut: grenier\nsi a > {score}", "sortie haut: Le Grenier\nsi a > {score}"),
    ] {
        let [one, other] = [bare, with_articles].map(|it| id_of(source(&format!("{things}{it}"))));
        assert_eq!(one, other, "{with_articles}");
    }
}

#[test]
fn prose_is_one_mistake_however_many_lines_it_has() {
    let message = |lines: &str| {
        let text = format!("lieu a\n{lines}");
        rooms::pack(source(&text), &Options::default()).unwrap_err().message.clone()
    };
    let prose = [
        "Sale temps pour un chat",
        "Sur la table, il y a une [clé].",
        "Si tu ouvres la porte, tu perds.",
        "Quand il pleut, on reste ici.",
        "On entend un bruit.",
        "Sortie de nulle part, une fée dit : bonjour !",
        "Sinon, tu peux partir.",
        "Il te dit :",
        "— Qui va là ?",
        "- Personne",
        "« Entre », dit-il",
        "sur le bord de la route qui",
        "et la porte s’ouvre.",
        "3 souris passent.",
    ];
    for line in prose {
        assert!(message(line).contains("this line reads as text"), "{line}: {}", message(line));
    }
    assert!(message(&prose.join("\n")).contains(" 14 lines read as text"));
    assert!(message(&"Il pleut.\n".repeat(6000)).contains(" 5000 lines read as text"));
    for statement in [
        "sale cave: La cave",
        "Sur [pot]: prendre clé.",
        "si trouvé Le pot est cassé en deux.",
        "Sortie nord:",
        "lieu cave La cave",
        "titre: Mon jeu",
        "prendre clé",
        "Image:",
    ] {
        assert!(message(statement).contains("expected"), "{statement}: {}", message(statement));
    }
}
