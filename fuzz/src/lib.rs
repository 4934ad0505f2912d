//! Every way that bytes from outside reach Triptych, as a function of those bytes. None may panic,
//! hang or take runaway memory. libFuzzer drives them for as long as is wanted, and
//! `tests/seeded.rs` for a few seconds.

mod player;
mod seeds;

use base64::prelude::*;
use bitmap::BitmapMachine;
use glulx::Glulx;
use history::export::{self, Manifest};
use history::identity::Build;
use history::replay::{Purpose, Route};
use history::{Playthrough, StoredLog, parse_id};
use protocol::{Error, File, Inspect, Options, Seed};
use regression::{Case, Suite};
use rooms::{RoomMachine, pack};
use xxhash_rust::xxh64::xxh64;
use zmachine::ZMachine;

use player::{Player, open, with_no_more_blocks};
use seeds::{DAT_FILES, read};

pub struct Target {
    pub name: &'static str,
    /// Sound inputs, from our own fixtures.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// An error is a refusal, which is a proper outcome.
    pub run: fn(&[u8]) -> Result<(), Error>,
}

pub const TARGETS: [Target; 28] = [
    Target { name: "story", seeds: seeds::stories, run: |it| list(one("story", it)) },
    Target { name: "blorb", seeds: seeds::blorbs, run: blorb },
    Target { name: "quetzal", seeds: seeds::positions, run: position },
    Target { name: "dat", seeds: seeds::adventures, run: |it| list(adventure(it)) },
    Target { name: "source", seeds: seeds::sources, run: source },
    Target { name: "names", seeds: seeds::named_positions, run: named_position },
    Target { name: "photo", seeds: seeds::photos, run: photo },
    Target { name: "script", seeds: seeds::scripts, run: |it| list(one("script.bvm", it)) },
    Target { name: "descriptor", seeds: seeds::descriptors, run: descriptor },
    Target { name: "blocks", seeds: seeds::blocks, run: blocks },
    Target { name: "rows", seeds: seeds::rows, run: rows },
    Target { name: "export", seeds: seeds::exports, run: export },
    Target { name: "zip", seeds: seeds::zips, run: zip },
    Target { name: "downloads", seeds: seeds::downloads, run: downloads },
    Target { name: "walkthrough", seeds: seeds::walkthroughs, run: walkthrough },
    Target { name: "transcript", seeds: || seeds::case("frotz.txt"), run: case },
    Target { name: "played", seeds: || seeds::case("played.txt"), run: case },
    Target { name: "regtest", seeds: || seeds::case("cellar.regtest"), run: case },
    Target { name: "skein", seeds: || seeds::case("Skein.skein"), run: case },
    Target { name: "blessed", seeds: || seeds::case("frotz.txt.blessed"), run: blessed },
    Target { name: "link", seeds: seeds::links, run: link },
    Target { name: "zmachine", seeds: seeds::stories, run: |it| play(illustrated(it)) },
    Target { name: "ulx", seeds: seeds::glulx_stories, run: |it| list(one("story", it)) },
    Target { name: "glulx", seeds: seeds::glulx_stories, run: |it| play(illustrated(it)) },
    Target { name: "glksave", seeds: seeds::glulx_positions, run: glulx_position },
    Target { name: "tiers", seeds: seeds::choices, run: glulx::testing::compare_generated },
    Target { name: "rooms", seeds: seeds::adventures, run: |it| play(adventure(it)) },
    Target { name: "bitmap", seeds: seeds::scripts, run: |it| draw(picture("lamp.bvm", it)) },
];

/// Parts one file, block or row from the next.
const BETWEEN_FILES: &[u8] = b"<file>";
/// A block's version and id.
const BLOCK_HEADER: usize = 9;

fn split(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(end) = bytes.windows(BETWEEN_FILES.len()).position(|it| it == BETWEEN_FILES) {
        parts.push(&bytes[..end]);
        bytes = &bytes[end + BETWEEN_FILES.len()..];
    }
    parts.push(bytes);
    parts
}

fn file(name: &str, bytes: &[u8]) -> File {
    File { name: name.into(), bytes: bytes.into() }
}

fn one(name: &str, bytes: &[u8]) -> Vec<File> {
    vec![file(name, bytes)]
}

fn illustrated(story: &[u8]) -> Vec<File> {
    vec![file("story", story), file("story.blb", &seeds::RESOURCES)]
}

fn adventure(bytes: &[u8]) -> Vec<File> {
    let mut parts = split(bytes).into_iter();
    let next = |name| file(name, parts.next().unwrap_or_default());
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
    let options = Options::default();
    let listing = match formats::load::<ZMachine>(files.clone(), &options) {
        Ok((machine, _)) => machine.listing(None),
        Err(error) => match error.machine {
            Some("glulx") => formats::load::<Glulx>(files, &options)?.0.listing(None),
            Some("adventure") => formats::load::<RoomMachine>(files, &options)?.0.listing(None),
            Some("picture") => formats::load::<BitmapMachine>(files, &options)?.0.listing(None),
            _ => Err(error),
        },
    };
    listing.map(drop)
}

fn play(files: Vec<File>) -> Result<(), Error> {
    let mut playthrough = open(files)?;
    Player::default().explore(&mut playthrough);
    Ok(())
}

fn draw(files: Vec<File>) -> Result<(), Error> {
    Player::default().draw(&mut formats::load::<BitmapMachine>(files, &Options::default())?.0)
}

/// Plays a Blorb as a game of its own, or else as the pictures and sounds of a version 6 story.
fn blorb(bytes: &[u8]) -> Result<(), Error> {
    let beside = vec![file("story", &read("tests/stories/canvas/story.z6")), file("story", bytes)];
    play(one("story", bytes)).or_else(|_| play(beside))
}

fn source(bytes: &[u8]) -> Result<(), Error> {
    rooms::author::split_identity(&String::from_utf8_lossy(bytes), "id", true);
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
    Ok((open(seeds::files_of(which.into()))?, rest))
}

fn position(bytes: &[u8]) -> Result<(), Error> {
    game_for(bytes).and_then(|(playthrough, position)| go_to(playthrough, position))
}

fn glulx_position(bytes: &[u8]) -> Result<(), Error> {
    go_to(open(one("story", &read(seeds::CELLAR)))?, bytes)
}

fn named_position(bytes: &[u8]) -> Result<(), Error> {
    go_to(open(one("source.adv", &read("tests/formats/adventure-3/source.adv")))?, bytes)
}

/// A cleaned image grows only where its orientation is written afresh.
fn photo(bytes: &[u8]) -> Result<(), Error> {
    let cleaned = formats::photo::cleaned(file("photo", bytes));
    assert!(cleaned.bytes.len() <= 2 * bytes.len());
    Ok(())
}

fn go_to(mut playthrough: Playthrough, position: &[u8]) -> Result<(), Error> {
    let mut player = Player::default();
    player.play(&mut playthrough, 0);
    playthrough.load_save(position.into())?;
    player.explore(&mut playthrough);
    Ok(())
}

/// An autosave in version 2.
fn blocks(bytes: &[u8]) -> Result<(), Error> {
    let (mut playthrough, blocks) = game_for(bytes)?;
    let blocks: Vec<_> = split(blocks).into_iter().map(mended_block).collect();
    let blocks: Vec<_> = blocks.iter().map(Vec::as_slice).collect();
    playthrough.load_blocks(&blocks);
    with_no_more_blocks(&mut playthrough, |it| it.resume(None))?;
    Player::default().explore(&mut playthrough);
    playthrough.rewrite();
    let (log, mut case) = (StoredLog::version_2(&blocks), Case::default());
    regression::read::add_log(&mut case, &log);
    test(seeds::files_of(bytes.first().map_or(0, |&it| it.into())), case, None)?;
    replay(&mut playthrough, Route::in_log(&log), Purpose::NewBuild)?;
    import(&mut game_for(bytes)?.0, log, None)
}

/// An autosave in version 1.
fn rows(bytes: &[u8]) -> Result<(), Error> {
    let (mut playthrough, rows) = game_for(bytes)?;
    let rows: Vec<_> = split(rows).into_iter().map(|it| with_checksums(it, 1)).collect();
    let log = StoredLog::version_1(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let route = Route::in_log(&log);
    Build::default().version_1_namesake("story", playthrough.key(), None, &log);
    playthrough.start_migration(log);
    while playthrough.import_some().is_none() {}
    with_no_more_blocks(&mut playthrough, |it| it.resume(None))?;
    Player::default().explore(&mut playthrough);
    replay(&mut playthrough, route, Purpose::NewBuild)
}

/// The manifest and the log of an export in either version, out of their zip.
fn export(bytes: &[u8]) -> Result<(), Error> {
    let (mut playthrough, entries) = game_for(bytes)?;
    let entries = split(entries);
    let manifest = Manifest::parse(entries[0])?;
    let history = match manifest.blocks {
        Some(_) => entries[1..].iter().flat_map(|it| mended_block(it)).collect(),
        None => with_checksums(&entries[1..].concat(), 1),
    };
    let log = manifest.log(&playthrough.key(), &history)?;
    import(&mut playthrough, log, manifest.moment.as_deref())
}

/// Each file starts with a line that is its name.
fn downloads(bytes: &[u8]) -> Result<(), Error> {
    let named = |it: &[u8]| {
        let (name, rest) =
            it.split_at(it.iter().position(|&it| it == b'\n').map_or(0, |at| at + 1));
        file(String::from_utf8_lossy(name).trim(), rest)
    };
    let files: Vec<_> = split(bytes).into_iter().map(named).collect();
    formats::for_editing(files.clone(), &Options::default()).ok();
    let collection = formats::collection::sort(files, &Options::default())?;
    for it in collection.games.iter().flatten().chain(&collection.strays) {
        formats::document::media_type(it);
        formats::document::is_walkthrough(it);
    }
    Ok(())
}

fn zip(bytes: &[u8]) -> Result<(), Error> {
    let export::Export { manifest, files, history, .. } = export::read(file("export", bytes))?;
    let mut playthrough = open(files)?;
    let log = manifest.log(&playthrough.key(), &history)?;
    import(&mut playthrough, log, manifest.moment.as_deref())
}

fn import(game: &mut Playthrough, log: StoredLog, moment: Option<&str>) -> Result<(), Error> {
    game.start_import(log, moment.map(parse_id))?;
    let moment = loop {
        if let Some(moment) = game.import_some() {
            break moment;
        }
    };
    with_no_more_blocks(game, |it| it.go_to(moment))?;
    Player::default().explore(game);
    Ok(())
}

/// In either version, before it is deflated.
fn link(bytes: &[u8]) -> Result<(), Error> {
    let (mut playthrough, link) = game_for(bytes)?;
    let link = miniz_oxide::deflate::compress_to_vec(&with_checksums(link, 1), 0);
    replay(&mut playthrough, Route::from_link(&BASE64_URL_SAFE_NO_PAD.encode(link))?, Purpose::Link)
}

fn walkthrough(bytes: &[u8]) -> Result<(), Error> {
    let (mut playthrough, text) = game_for(bytes)?;
    let refusal = Error::new(protocol::ErrorCode::Unrecognised, "That is no walkthrough.");
    replay(&mut playthrough, Route::from_walkthrough(text).ok_or(refusal)?, Purpose::Walkthrough)
}

fn case(bytes: &[u8]) -> Result<(), Error> {
    test(one("story", &read(seeds::CELLAR)), regression::read::file(file("case", bytes))?, None)
}

fn blessed(bytes: &[u8]) -> Result<(), Error> {
    let case = regression::read::file(file("case", &seeds::case("frotz.txt")[0]))?;
    test(one("story", &read(seeds::CELLAR)), case, Some(bytes))
}

fn test(game: Vec<File>, case: Case, blessed: Option<&[u8]>) -> Result<(), Error> {
    let load = Box::new(move |options: &Options| player::load(game.clone(), options));
    let mut suite = Suite::new(load, Options::default(), None)?;
    suite.add("case".into(), Ok(case), blessed);
    // A suite may be endless, and then the author stops it. Its report must be sound at any point.
    (0..150).any(|_| suite.run_some());
    suite.bless(0);
    let error = suite.report().cases.remove(0).error;
    error.map_or(Ok(()), |it| Err(Error::new(protocol::ErrorCode::Damaged, it)))
}

fn replay(game: &mut Playthrough, route: Route, purpose: Purpose) -> Result<(), Error> {
    game.start_replay(route, purpose, Seed::Own(0));
    // A route may be endless, and then the reader stops it.
    (0..60).any(|_| game.replay_some());
    with_no_more_blocks(game, |it| it.finish_replay(purpose == Purpose::NewBuild))?;
    Player::default().explore(game);
    Ok(())
}

fn mended_block(block: &[u8]) -> Vec<u8> {
    let (header, frames) = block.split_at(BLOCK_HEADER.min(block.len()));
    [header, &with_checksums(frames, 0)].concat()
}

/// A forger would mend them, and without that no mutation would get past them. Each frame follows
/// `prefix` bytes, which are its version.
fn with_checksums(frames: &[u8], prefix: usize) -> Vec<u8> {
    let mut frames = frames.to_vec();
    let mut rest = &mut frames[..];
    while let Some(heading) = rest.split_off_mut(..prefix + 12) {
        let heading = &mut heading[prefix..];
        let length = u32::from_le_bytes([heading[0], heading[1], heading[2], heading[3]]);
        let contents = rest.split_off_mut(..rest.len().min(length as usize)).unwrap_or_default();
        heading[..4].copy_from_slice(&(contents.len() as u32).to_le_bytes());
        heading[4..].copy_from_slice(&xxh64(contents, 0).to_le_bytes());
    }
    frames
}
