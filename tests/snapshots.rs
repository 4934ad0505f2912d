//! A snapshot carries on exactly as the game it was taken from.
#![cfg(not(target_arch = "wasm32"))]

use triptych::{File, Game, Input, Options, Step, Wait, load};

/// Plays on from `game`, and takes a snapshot after each step, whatever it waits for.
fn play(mut game: Game, mut wait: Wait, commands: &[&str]) -> Vec<(Step, Game, usize)> {
    let (mut record, mut used) = (Vec::new(), 0);
    loop {
        if wait != Wait::Busy {
            let Some(&text) = commands.get(used) else { return record };
            used += 1;
            let input = match (text, &wait) {
                ("(tick)", _) => Input::Tick,
                (_, Wait::Key { .. }) => Input::Key { key: text.into() },
                (_, Wait::Save { .. }) => Input::Saved,
                _ => Input::Line { text: text.into(), terminator: None },
            };
            game.input(input).unwrap();
        }
        let step = game.step(Some(500)).unwrap();
        wait = step.wait.clone();
        record.push((step, game.snapshot(), used));
    }
}

/// Where busy steps end may differ, since translating code takes no fuel but using it does.
fn story_of(record: &[(Step, Game, usize)]) -> (String, Vec<&Wait>) {
    let updates = record.iter().flat_map(|(step, ..)| &step.updates);
    let text = updates.flat_map(|update| match update {
        triptych::Update::Text { runs } => &runs[..],
        _ => &[],
    });
    let waits = record.iter().map(|(step, ..)| &step.wait).filter(|&wait| *wait != Wait::Busy);
    (text.map(|run| &*run.text).collect(), waits.collect())
}

fn check(path: &str, commands: &[&str]) {
    let files = vec![File { name: path.into(), bytes: std::fs::read(path).unwrap() }];
    let record = play(load(files, &Options::default()).unwrap(), Wait::Busy, commands);
    assert!(record.len() > commands.len());
    for (index, (step, snapshot, used)) in record.iter().enumerate() {
        let replay = play(snapshot.snapshot(), step.wait.clone(), &commands[*used..]);
        assert_eq!(story_of(&replay), story_of(&record[index + 1..]), "from step {index}");
    }
}

#[test]
fn keeps_the_world_and_its_undo_levels() {
    check("samples/third-panel.z5", &["w", "take pear", "e", "undo", "undo", "i", "restart", "i"]);
}

#[test]
fn keeps_random_numbers_and_a_save_in_progress() {
    check("tests/stories/saves/story.z5", &["n", "n", "s", "(saved)", "n", "q"]);
}

#[test]
fn keeps_the_screen_and_a_timed_read() {
    check(
        "tests/stories/screen/story.z5",
        &["grid", "timer", "(tick)", "(tick)", "x", "form", "Ada"],
    );
}
