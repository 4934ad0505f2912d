//! Runs each self-checking story in `tests/stories/`. See "Adding a case" in `CONTRIBUTING.md`.

use std::fs;

use protocol::{Machine, Request, Seed, State, Update, text_of};

use crate::game::{self, key, line};

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(game::path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// What the `play` command would print, and how many warnings it would give.
fn transcript(story: &str, input: &str) -> (String, usize) {
    // The host gives typed text in NFC. These are the only accents that a case types apart.
    let input = input.replace("E\u{301}", "É").replace("e\u{301}", "é");
    let (mut machine, mut lines) = (game::load(story, Seed::Own(1)), input.lines());
    let (mut text, mut warnings) = (String::new(), 0);
    loop {
        let reply = game::advance(&mut machine).unwrap_or_else(|fault| panic!("{story}: {fault}"));
        for update in &reply.updates {
            match update {
                Update::Text { runs } => text += &text_of(runs),
                Update::Clear { .. } if !text.is_empty() && !text.ends_with('\n') => {
                    text.push('\n')
                }
                Update::Warning { .. } => warnings += 1,
                _ => {}
            }
        }
        let answer = match (reply.state.requests().first(), lines.next()) {
            _ if reply.state == State::Ended => return (text, warnings),
            (Some(Request::Line { initial, .. }), Some(typed)) => {
                line(&format!("{initial}{typed}"))
            }
            (Some(Request::Key { .. }), Some(typed)) => {
                key(&typed.chars().next().map_or("Enter".into(), String::from))
            }
            (request, _) => panic!("{story}: input.txt has no answer to {request:?}"),
        };
        machine.input(None, answer).unwrap();
    }
}

#[test]
fn every_case_passes_its_checks() {
    let mut stories = 0;
    for case in names_in("tests/stories") {
        let folder = format!("tests/stories/{case}");
        let read = |name| fs::read_to_string(game::path(&folder).join(name)).ok();
        let is_self_checking = |source: &String| source.contains("Include \"check.h\"");
        let Some(source) = read("story.inf").filter(is_self_checking) else { continue };
        let setting = |name| source.lines().find_map(|line| line.strip_prefix(name));
        for version in setting("! Versions: ").unwrap_or("5").split_whitespace() {
            let story = format!("{folder}/story.z{version}");
            let (text, warnings) = transcript(&story, &read("input.txt").unwrap_or_default());
            let checks = text.lines().find_map(|line| line.strip_suffix(" checks, 0 failed."));
            assert!(checks.is_some_and(|count| count != "0"), "{story}:\n{text}");
            if let Some(expected) = read("expected.txt") {
                assert_eq!(text, expected, "{story}");
            }
            assert_eq!(warnings.to_string(), setting("! Warnings: ").unwrap_or("0"), "{story}");
            stories += 1;
        }
    }
    assert!(stories > 0);
}

#[test]
fn the_sample_can_be_won() {
    let walkthrough =
        fs::read_to_string(game::path("samples/third-panel.walkthrough.txt")).unwrap();
    let mut machine = game::play("samples/third-panel.z5", Seed::Own(1), &[]);
    let text: String =
        walkthrough.lines().map(|it| game::send(&mut machine, line(it)).text()).collect();
    assert!(text.contains("Silver runs down the hill."), "{text}");
}
