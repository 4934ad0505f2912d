//! Inform's web releases keep a story's pictures and sounds beside it, and list them in a map.
//!
//! Quixe's map is a script, `resourcemap.js`, and Inform's own is JSON. In both, each resource is an
//! object with no other inside it. Only those objects are read, and nothing is run.

use percent_encoding::percent_decode_str;
use protocol::File;

use crate::iff::{self, Id};
use crate::names::file_name;
use crate::paths::Paths;
use crate::{blorb, text};

/// A map and its files, made into a Blorb.
pub struct Gathered {
    pub blorb: Vec<u8>,
    /// Places among the files. The map's own is first.
    pub sources: Vec<usize>,
    /// The addresses of the resources that did not come.
    pub missing: Vec<String>,
}

#[derive(Debug, Default, PartialEq)]
struct Entry {
    number: Option<u32>,
    url: String,
    description: String,
}

/// Whether it is a map that lists anything. Its first bytes are enough.
pub fn recognise(file: &File) -> bool {
    !entries(file).is_empty()
}

/// One for each map among the files.
pub fn gather(files: &[File], compose: fn(&str) -> String) -> Vec<Gathered> {
    let gather_one = |(place, map): (usize, &File)| {
        let entries = Some(entries(map)).filter(|it| !it.is_empty())?;
        let paths = Paths::new(files, compose);
        let (mut sources, mut missing, mut resources) = (vec![place], Vec::new(), Vec::new());
        for Entry { number, url, description } in &entries {
            // An address is from the release's page, which is beside the map or one folder up.
            let path = percent_decode_str(url).decode_utf8_lossy();
            let found = (paths.find(&map.name, &path))
                .or_else(|| paths.find(&map.name, &format!("../{path}")))
                .or_else(|| paths.find_loose(&map.name, &path));
            let Some(source) = found else {
                missing.push(url.clone());
                continue;
            };
            let (usage, format, contents) = as_chunk(&files[source].bytes);
            resources.push((usage, (*number)?, format, contents, &description[..]));
            sources.push(source);
        }
        Some(Gathered { blorb: blorb::write(&resources), sources, missing })
    };
    files.iter().enumerate().filter_map(gather_one).collect()
}

/// A file's usage and format, and what a chunk holds of it.
fn as_chunk(file: &[u8]) -> (&'static Id, &'static Id, &[u8]) {
    match file {
        [0x89, b'P', b'N', b'G', ..] => (b"Pict", b"PNG ", file),
        [0xff, 0xd8, ..] => (b"Pict", b"JPEG", file),
        [b'O', b'g', b'g', b'S', ..] => (b"Snd ", b"OGGV", file),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => (b"Snd ", b"MP3 ", file),
        _ if iff::form_type(file) == Some(*b"AIFF") => {
            (b"Snd ", b"FORM", &file[iff::CHUNK_HEADER..])
        }
        _ if text::is_text(file) => (b"Data", b"TEXT", file),
        _ => (b"Data", b"BINA", file),
    }
}

fn entries(File { name, bytes }: &File) -> Vec<Entry> {
    if !file_name(name).to_ascii_lowercase().contains("resourcemap") {
        return Vec::new();
    }
    let text = String::from_utf8_lossy(bytes);
    let (mut all, mut entry, mut rest) = (Vec::new(), Entry::default(), &*text);
    let (mut key, mut previous) = (String::new(), String::new());
    while let Some(token) = next_token(&mut rest) {
        match token {
            Token::Mark('{') => entry = Entry::default(),
            Token::Mark('}') => all.push(std::mem::take(&mut entry)),
            Token::Mark(':') => key = std::mem::take(&mut previous),
            Token::Mark(_) => {}
            Token::Word(word) => match &*std::mem::take(&mut key) {
                "image" | "id" => entry.number = word.parse().ok(),
                "url" => entry.url = word,
                "alttext" => entry.description = word,
                _ => previous = word,
            },
        }
    }
    all.retain(|it| it.number.is_some() && !it.url.is_empty());
    all
}

enum Token {
    Mark(char),
    /// A string, a name or a number.
    Word(String),
}

/// Takes the next token of a JavaScript literal off `rest`. A comment counts as a space.
fn next_token(rest: &mut &str) -> Option<Token> {
    let (text, first) = (*rest, rest.chars().next()?);
    let past = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
    let (token, length) = match first {
        '/' if text.starts_with("/*") => (Token::Mark(' '), past("*/")),
        '/' if text.starts_with("//") => (Token::Mark(' '), past("\n")),
        '"' | '\'' => {
            let mut is_escaped = false;
            let is_end = |it: char| {
                let is_end = it == first && !is_escaped;
                is_escaped = it == '\\' && !is_escaped;
                is_end
            };
            let inside = &text[1..1 + text[1..].find(is_end)?];
            let as_json = format!("\"{}\"", inside.replace("\\'", "'"));
            let unescaped = serde_json::from_str::<serde_json::Value>(&as_json).ok();
            let word = unescaped.as_ref().and_then(|it| it.as_str()).unwrap_or(inside);
            (Token::Word(word.into()), inside.len() + 2)
        }
        _ if first.is_ascii_alphanumeric() => {
            let length = text.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(text.len());
            (Token::Word(text[..length].into()), length)
        }
        _ => (Token::Mark(first), first.len_utf8()),
    };
    *rest = &text[length..];
    Some(token)
}
