//! Inform's `Skein.skein`. Each `item` is a knot, with its command, the reply that it last had
//! (`result`), the one that the author has blessed (`commentary`), and its children's ids.

use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::Mistake;
use crate::case::{Action, After, Case, Expected};

#[derive(Default)]
struct Knot {
    line: usize,
    command: String,
    result: String,
    commentary: String,
    children: Vec<String>,
}

pub fn read(text: &str) -> Result<Case, Mistake> {
    // XML reads every line end as a line feed (§2.11), which quick-xml leaves to its caller.
    let (root, mut knots) = knots_in(&text.replace("\r\n", "\n").replace('\r', "\n"))?;
    let (mut case, mut waiting) = (Case::default(), vec![(root, After::Start(None), 1)]);
    while let Some((id, after, named_at)) = waiting.pop() {
        let missing = || (named_at, format!("The knot “{id}” is missing, or has two parents."));
        let Knot { line, command, result, commentary, children } =
            knots.remove(&id).ok_or_else(missing)?;
        let reply = if commentary.trim().is_empty() { result } else { commentary };
        // Some versions of Inform keep the command's echo.
        let is_echo = |(first, _): &(&str, &str)| !command.is_empty() && first.trim() == command;
        let reply = reply.split_once('\n').filter(is_echo).map_or(&*reply, |it| it.1).to_owned();
        let action = Action::Knot(matches!(after, After::Step(_)).then_some(command));
        let step = case.add(after, action, Expected::unless_blank(reply), Some(line));
        waiting.extend(children.into_iter().rev().map(|it| (it, After::Step(step), line)));
    }
    Ok(case)
}

/// The root's id, and each knot by its own.
fn knots_in(text: &str) -> Result<(String, HashMap<String, Knot>), Mistake> {
    let ends: Vec<_> = text.match_indices('\n').map(|it| it.0 as u64).collect();
    let (mut reader, mut root, mut knots) = (Reader::from_str(text), String::new(), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let event = reader.read_event();
        let line = 1 + ends.partition_point(|&it| it < reader.buffer_position());
        let broken = |error: &dyn std::fmt::Display| (line, format!("The XML is broken: {error}."));
        let tag = match event.map_err(|it| broken(&it))? {
            Event::Start(tag) => tag,
            Event::End(tag) if tag.local_name().as_ref() == "Skein" => break,
            Event::Eof => return Err((line, "The skein has been cut off.".into())),
            _ => continue,
        };
        let mut contents = || {
            let escaped = reader.read_text(tag.name()).map_err(|it| broken(&it))?.to_string();
            unescape(&escaped).map(String::from).map_err(|it| broken(&it))
        };
        match (tag.local_name().as_ref(), knots.last_mut()) {
            ("Skein", _) => root = attribute(&tag, "rootNode"),
            ("item", _) => {
                knots.push((attribute(&tag, "nodeId"), Knot { line, ..Knot::default() }))
            }
            ("child", Some((_, knot))) => knot.children.push(attribute(&tag, "nodeId")),
            ("command", Some((_, knot))) => knot.command = contents()?,
            ("result", Some((_, knot))) => knot.result = contents()?,
            ("commentary", Some((_, knot))) => knot.commentary = contents()?,
            _ => {}
        }
    }
    Ok((root, knots.into_iter().collect()))
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    tag.try_get_attribute(name).ok().flatten().map(|it| it.value.to_string()).unwrap_or_default()
}
