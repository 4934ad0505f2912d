//! Every way that bytes from outside reach Triptych, as a function of those bytes. None may panic,
//! hang or take runaway memory. libFuzzer drives them for as long as is wanted, and
//! `tests/seeded.rs` for a few seconds.

mod player;
mod seeds;

use triptych::playthrough::Playthrough;
use triptych::playthrough::outline::Past;
use triptych::{Error, File, Options, disassemble, load, pack};
use xxhash_rust::xxh64::xxh64;

use player::{Player, open};
use seeds::{DAT_FILES, GAMES, read};

pub struct Target {
    pub name: &'static str,
    /// Sound inputs, from our own fixtures.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// An error is a refusal, which is a proper outcome.
    pub run: fn(&[u8]) -> Result<(), Error>,
}

pub const TARGETS: [Target; 12] = [
    Target { name: "story", seeds: seeds::stories, run: |it| list(one("story", it)) },
    Target { name: "blorb", seeds: seeds::blorbs, run: blorb },
    Target { name: "quetzal", seeds: seeds::positions, run: position },
    Target { name: "dat", seeds: seeds::adventures, run: |it| list(adventure(it)) },
    Target { name: "source", seeds: seeds::sources, run: source },
    Target { name: "script", seeds: seeds::scripts, run: |it| list(one("script.bvm", it)) },
    Target { name: "descriptor", seeds: seeds::descriptors, run: descriptor },
    Target { name: "history", seeds: seeds::histories, run: history },
    Target { name: "link", seeds: seeds::links, run: link },
    Target { name: "zmachine", seeds: seeds::stories, run: |it| play(illustrated(it)) },
    Target { name: "rooms", seeds: seeds::adventures, run: |it| play(adventure(it)) },
    Target { name: "bitmap", seeds: seeds::scripts, run: |it| draw(picture("lamp.bvm", it)) },
];

/// Parts one file of an adventure from the next.
const BETWEEN_FILES: &[u8] = b"<file>";

fn file(name: &str, bytes: &[u8]) -> File {
    File { name: name.into(), bytes: bytes.into() }
}

fn one(name: &str, bytes: &[u8]) -> Vec<File> {
    vec![file(name, bytes)]
}

fn illustrated(story: &[u8]) -> Vec<File> {
    vec![file("story", story), file("story.blb", &seeds::RESOURCES)]
}

fn adventure(mut bytes: &[u8]) -> Vec<File> {
    let next = |name| {
        let end = bytes.windows(BETWEEN_FILES.len()).position(|it| it == BETWEEN_FILES);
        let own = bytes.split_off(..end.unwrap_or(bytes.len())).unwrap_or_default();
        bytes = bytes.strip_prefix(BETWEEN_FILES).unwrap_or(bytes);
        file(name, own)
    };
    DAT_FILES
        .map(next)
        .into_iter()
        .filter(|it| it.name.ends_with("DAT") || !it.bytes.is_empty())
        .collect()
}

/// Our lamp, with one of its files replaced.
fn picture(name: &str, bytes: &[u8]) -> Vec<File> {
    let others = seeds::LAMP.iter().filter(|it| it.name != name).cloned();
    others.chain([file(name, bytes)]).collect()
}

fn list(files: Vec<File>) -> Result<(), Error> {
    disassemble(files, &Options::default(), None).map(drop)
}

fn play(files: Vec<File>) -> Result<(), Error> {
    let mut playthrough = open(files)?;
    Player::default().explore(&mut playthrough);
    Ok(())
}

fn draw(files: Vec<File>) -> Result<(), Error> {
    Player::default().draw(&mut load(files, &Options::default())?)
}

/// As a game of its own, and as the pictures and sounds of a version 6 story.
fn blorb(bytes: &[u8]) -> Result<(), Error> {
    let beside = vec![file("story", &read("tests/stories/canvas/story.z6")), file("story", bytes)];
    play(one("story", bytes)).or_else(|_| play(beside))
}

fn source(bytes: &[u8]) -> Result<(), Error> {
    let (files, _) = pack(one("source.adv", bytes), &Options::default())?;
    // The compiler's own output must be sound.
    play(files).unwrap_or_else(|error| panic!("a packed adventure was refused: {error}"));
    Ok(())
}

fn descriptor(bytes: &[u8]) -> Result<(), Error> {
    draw(picture("lamp.json", bytes))
}

/// The first byte says which of our games the rest is for.
fn game_for(bytes: &[u8]) -> Result<(Playthrough, &[u8]), Error> {
    let (&which, rest) = bytes.split_first().unwrap_or((&0, &[]));
    Ok((open(seeds::files_of(usize::from(which) % GAMES.len()))?, rest))
}

fn position(bytes: &[u8]) -> Result<(), Error> {
    let (mut playthrough, position) = game_for(bytes)?;
    let mut player = Player::default();
    player.play(&mut playthrough, 0);
    playthrough.restore(position.into())?;
    player.explore(&mut playthrough);
    Ok(())
}

fn history(bytes: &[u8]) -> Result<(), Error> {
    let (mut playthrough, log) = game_for(bytes)?;
    let log = with_checksums(log);
    Past::in_log(&log);
    playthrough.read(&log);
    playthrough.resume(None);
    Player::default().explore(&mut playthrough);
    playthrough.import(&log)
}

fn link(bytes: &[u8]) -> Result<(), Error> {
    let (mut playthrough, link) = game_for(bytes)?;
    playthrough.follow(&with_checksums(link))?;
    // A link may be endless, and then the reader stops it.
    for _ in 0..60 {
        if playthrough.replay()? {
            Player::default().explore(&mut playthrough);
            break;
        }
    }
    Ok(())
}

/// A forger would mend them, and without that no mutation would get past them.
fn with_checksums(frames: &[u8]) -> Vec<u8> {
    let mut frames = frames.to_vec();
    let mut rest = &mut frames[..];
    while let Some(heading) = rest.split_off_mut(..13) {
        let length = u32::from_le_bytes([heading[1], heading[2], heading[3], heading[4]]);
        let contents = rest.split_off_mut(..rest.len().min(length as usize)).unwrap_or_default();
        heading[1..5].copy_from_slice(&(contents.len() as u32).to_le_bytes());
        heading[5..].copy_from_slice(&xxh64(contents, 0).to_le_bytes());
    }
    frames
}
