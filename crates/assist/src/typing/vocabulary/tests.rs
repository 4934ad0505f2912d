use protocol::Style;

use super::*;

const ENGLISH: &str = "north south east west look examine take yes no the brass lantern \
    landslide ladder restart restore quit house";

/// The story's text and the player's commands, in turn.
fn after(texts: &[&str]) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for (index, &text) in texts.iter().enumerate() {
        let style = Style { input: index % 2 == 1, ..Style::default() };
        vocabulary.read(&[Run { text: text.into(), style, choice: None }]);
    }
    vocabulary
}

#[test]
fn a_word_is_suggested_only_if_it_is_known_and_has_been_shown() {
    let mut vocabulary = after(&["You see a brass lantern and a lanyard.\n>"]);
    assert_eq!(vocabulary.suggestions(&ENGLISH, "take LAN"), ["lantern"]);
    vocabulary.read(&[Run {
        text: "\nA landslide!".into(),
        style: Style::default(),
        choice: None,
    }]);
    assert_eq!(vocabulary.suggestions(&ENGLISH, "take lan"), ["landslide", "lantern"]);
    vocabulary.reset();
    assert!(vocabulary.suggestions(&ENGLISH, "take lan").is_empty());
}

#[test]
fn the_reply_comes_first_and_then_what_the_player_has_named() {
    let mut vocabulary = after(&[">", "x lantern\n", "A ladder.\n>", "z\n", "A landslide!\n>"]);
    assert_eq!(vocabulary.suggestions(&ENGLISH, "x la"), ["landslide", "lantern", "ladder"]);
}

#[test]
fn common_commands_lead_the_first_word_and_trail_the_others() {
    let mut vocabulary = after(&["Look north: the lantern."]);
    assert_eq!(vocabulary.suggestions(&ENGLISH, "l"), ["look", "lantern"]);
    assert_eq!(vocabulary.suggestions(&ENGLISH, "take "), ["lantern"]);
    assert!(vocabulary.suggestions(&ENGLISH, " ").is_empty());
    assert_eq!(after(&["A lantern."]).suggestions(&ENGLISH, "n.l"), ["lantern", "look"]);
}

#[test]
fn words_are_spelt_as_the_story_wants_them() {
    let french = "nord sud est ouest examiner prendre epee ламп";
    let mut vocabulary = after(&["Une épée. Лампу."]);
    assert_eq!(vocabulary.suggestions(&french, "prendre l’é"), ["epee", "examiner", "est"]);
    assert_eq!(vocabulary.suggestions(&french, "prendre ла"), ["лампу"]);
}

#[test]
fn there_are_at_most_sixteen_suggestions() {
    let boxes: String = (0..30).map(|number| format!("box{number} ")).collect();
    assert_eq!(after(&[&boxes]).suggestions(&boxes.as_str(), "x b").len(), 16);
}

#[test]
fn old_text_is_forgotten() {
    let mut vocabulary = after(&[&format!("A lantern. {}A ladder.", "я ".repeat(REMEMBERED))]);
    assert_eq!(vocabulary.suggestions(&ENGLISH, "x la"), ["ladder"]);
}

#[test]
fn a_question_is_answered_with_its_capitals_or_with_yes_and_no() {
    let died = "You have died.\n\nWould you like to RESTART, RESTORE a game, DANCE or QUIT?\n> ";
    for (reply, expected) in [
        ("Are you sure? ", "yes no"),
        ("Do you wish to leave? (Y is affirmative): >", "yes no"),
        (died, "restart restore quit"),
        ("Please answer YES or NO.\n\n>", "yes no"),
        ("Please answer yes or no.> ", "yes no"),
        ("What do you want to take?\n\n>", ""),
        ("I see two. Which door do you mean, the red or the blue?\n>", ""),
        ("Do you know what it is?\n>", "yes no"),
        ("Why not? Well, you cannot.\n\n>", ""),
        ("WEST OF HOUSE\nAn open field.\n\n>", ""),
    ] {
        let mut vocabulary = after(&["Really?\n", "y", reply]);
        assert_eq!(vocabulary.answers(&ENGLISH).join(" "), expected);
        assert_eq!(vocabulary.is_asking(&ENGLISH), !expected.is_empty(), "{reply}");
    }
}

#[test]
fn a_tip_in_capitals_is_one_command() {
    for (reply, expected) in [
        ("[Tip: try EXAMINE THE LADDER, or go NORTH.]\n>", &["examine the ladder", "north"][..]),
        ("I say, you could TAKE LANTERN.\n>", &["take lantern"]),
        ("It is a HOUSE, after all.\n>", &[]),
        ("The sign reads BEWARE THE LANDSLIDE.\n>", &[]),
    ] {
        assert_eq!(after(&[reply]).answers(&ENGLISH), expected, "{reply}");
    }
}

#[test]
fn keys_come_from_the_grid_and_the_last_two_lines() {
    let vocabulary = after(&["Press A to go.\nPress B to stay.\n\nPress C to sing.\n>"]);
    assert_eq!(vocabulary.keys("Q = quit").letters, ["Q", "B", "C"]);
}

#[test]
fn what_is_carried_comes_first_to_drop_and_last_to_take() {
    let dictionary = &format!("{ENGLISH} drop put in on")[..];
    let mut vocabulary =
        after(&[">", "i\n", "You have:\n  a brass lantern\n\n>", "look\n", "A ladder.\n>"]);
    assert_eq!(vocabulary.suggestions(&dictionary, "drop "), ["lantern", "brass", "ladder"]);
    assert_eq!(vocabulary.suggestions(&dictionary, "take "), ["ladder", "lantern", "brass"]);
    assert_eq!(vocabulary.suggestions(&dictionary, "put lantern ")[..3], ["in", "on", "ladder"]);
    assert_eq!(vocabulary.suggestions(&dictionary, "put lantern on ")[0], "ladder");
}
