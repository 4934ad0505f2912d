//! A script for Andrew Plotkin's [RegTest](https://eblong.com/zarf/plotex/regtest.html), release 1.10.

use super::{MAX_STEPS, Mistake, numbered_lines};
use crate::case::{Action, After, Case, Expected};
use crate::check::Check;
use crate::client::Scripted;

struct Test<'a> {
    name: &'a str,
    /// The first is the opening.
    commands: Vec<Command<'a>>,
}

struct Command<'a> {
    line: usize,
    written: &'a str,
    checks: Vec<Check>,
}

pub fn read(text: &str) -> Result<Case, Mistake> {
    let (mut precommands, mut tests) = (Vec::new(), Vec::<Test>::new());
    for (line, text) in numbered_lines(text).map(|(number, it)| (number, it.trim())) {
        let command = |written| Command { line, written, checks: Vec::new() };
        if text.is_empty() || text.starts_with('#') {
            continue;
        } else if let Some(option) = text.strip_prefix("**") {
            match option
                .split_once(':')
                .map(|(key, value)| (key.trim().to_lowercase(), value.trim()))
            {
                Some((key, value)) if key == "pre" || key == "precommand" => {
                    precommands.push(command(value))
                }
                Some((key, _)) if !["game", "interpreter", "remformat"].contains(&&*key) => {
                    return Err((line, format!("Triptych has no option “{key}”.")));
                }
                _ => {}
            }
        } else if let Some(name) = text.strip_prefix('*') {
            tests.push(Test { name: name.trim(), commands: vec![command("")] });
        } else {
            let test =
                tests.last_mut().ok_or((line, "No test has been named with a “*”.".to_owned()))?;
            match (text.strip_prefix('>'), test.commands.last_mut()) {
                (None, Some(last)) => {
                    last.checks.push(Check::read(text, line).map_err(|it| (line, it))?)
                }
                (written, _) => test.commands.extend(written.map(command)),
            }
        }
    }
    let (mut case, mut room) = (Case::default(), MAX_STEPS);
    for Test { commands, .. } in tests.iter().filter(|it| !it.name.starts_with(['-', '_'])) {
        let mut all = vec![&commands[0]];
        expand(&precommands, &tests, &mut Vec::new(), &mut all, &mut room)?;
        expand(&commands[1..], &tests, &mut Vec::new(), &mut all, &mut room)?;
        let mut after = After::Start(None);
        for (index, Command { line, written, checks }) in all.iter().enumerate() {
            let next = all.get(index + 1).map_or("", |it| it.written);
            let scripted = Scripted::read((index > 0).then_some(written), next);
            let action = Action::Scripted(scripted.map_err(|it| (*line, it))?);
            after =
                After::Step(case.add(after, action, Expected::Checks(checks.clone()), Some(*line)));
        }
    }
    Some(case).filter(|it| !it.steps.is_empty()).ok_or((1, "The script has no test to run.".into()))
}

/// Adds `commands` to `all`, with each `{include}` replaced by the test that it names.
fn expand<'a>(
    commands: &'a [Command<'a>],
    tests: &'a [Test<'a>],
    within: &mut Vec<&'a str>,
    all: &mut Vec<&'a Command<'a>>,
    room: &mut usize,
) -> Result<(), Mistake> {
    const DEEPEST: usize = 200;
    for command in commands {
        let mistake = |problem: String| (command.line, problem);
        let left = room.checked_sub(1 + command.checks.len()).filter(|_| within.len() < DEEPEST);
        *room = left.ok_or_else(|| mistake("The script has too many moves and checks.".into()))?;
        let Some(name) = command.written.strip_prefix("{include}").map(str::trim) else {
            all.push(command);
            continue;
        };
        if within.contains(&name) {
            return Err(mistake(format!("The test “{name}” includes itself.")));
        }
        let test = tests.iter().find(|it| it.name == name);
        let test = test.ok_or_else(|| mistake(format!("There is no test “{name}”.")))?;
        within.push(name);
        expand(&test.commands[1..], tests, within, all, room)?;
        within.pop();
    }
    Ok(())
}
