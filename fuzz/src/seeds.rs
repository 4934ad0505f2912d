//! Sound inputs for the targets to start from.

use std::fs;
use std::sync::LazyLock;

use base64::prelude::*;
use history::Playthrough;
use history::export::{self, Export};
use history::log::Log;
use protocol::{File, Options};
use rooms::pack;
use serde_json::{Value, json};

use crate::player::{Player, open_with_log};
use crate::{BETWEEN_FILES, file, illustrated, one};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub const DAT_FILES: [&str; 7] = [
    "MSG.DAT",
    "MSGGEN.DAT",
    "CONDSAL.DAT",
    "CONDGALE.DAT",
    "CONDULTI.DAT",
    "INIT.DAT",
    "LABELS.JSON",
];

/// The games that positions, histories and links are made for.
const GAMES: [&str; 7] = [
    "tests/stories/saves/story.z3",
    "tests/stories/saves/story.z5",
    "tests/stories/screen/story.z5",
    "tests/stories/canvas/story.z6",
    "tests/stories/sound/story.z5",
    "tests/formats/adventure-1/source.adv",
    WORKSHOP,
];

const WORKSHOP: &str = "tests/stories/glk/story.ulx";
pub const CELLAR: &str = "tests/stories/cellar/story.ulx";

/// Exports in version 1. Their games are numbered after [`GAMES`].
const EXPORT_NAMES: [&str; 8] = [
    "history-1/counter",
    "release-1/saves",
    "release-1/canvas",
    "history-1/adventure",
    "history-1/canvas",
    "history-1/screen",
    "history-1/sound",
    "history-1/status",
];

static EXPORTS: LazyLock<Vec<Export>> =
    LazyLock::new(|| zips().iter().map(|it| export::read(file("export", it)).unwrap()).collect());

pub static LAMP: LazyLock<[File; 4]> = LazyLock::new(|| {
    ["lamp.json", "lamp.bvm", "red.png", "blue.png"]
        .map(|name| file(name, &read(&format!("tests/formats/picture-1/{name}"))))
});

pub static RESOURCES: LazyLock<Vec<u8>> = LazyLock::new(|| blorb(None));

pub fn read(path: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/{path}")).unwrap()
}

pub fn files_of(game: usize) -> Vec<File> {
    let Some(path) = GAMES.get(game) else {
        return EXPORTS[(game - GAMES.len()) % EXPORTS.len()].files.clone();
    };
    let bytes = read(path);
    if path.ends_with(".adv") { one(path, &bytes) } else { illustrated(&bytes) }
}

pub fn stories() -> Vec<Vec<u8>> {
    let inside = |folder| fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path());
    let mut paths: Vec<_> =
        inside(format!("{ROOT}/tests/stories").into()).flat_map(inside).collect();
    paths.retain(|it| it.extension().is_some_and(|it| it.to_string_lossy().starts_with('z')));
    paths.sort();
    paths.iter().map(|it| fs::read(it).unwrap()).chain([read("samples/third-panel.z5")]).collect()
}

pub fn blorbs() -> Vec<Vec<u8>> {
    vec![blorb(None), blorb(Some(&read("tests/stories/sound/story.z5")))]
}

pub fn sources() -> Vec<Vec<u8>> {
    [
        "tests/formats/adventure-1/source.adv",
        "tests/formats/adventure-3/source.adv",
        "samples/lighthouse/fr.adv",
        "samples/starters/fr.adv",
    ]
    .map(read)
    .into()
}

pub fn named_positions() -> Vec<Vec<u8>> {
    vec![read("tests/formats/adventure-3/position.txt")]
}

pub fn photos() -> Vec<Vec<u8>> {
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    vec![
        read("tests/formats/picture-1/red.png"),
        [&b"\xff\xd8\xff\xe1\0\x22Exif\0\0"[..], exif, b"\xff\xda\0\x02a\xff\xd9"].concat(),
        [&b"RIFF\x38\0\0\0WEBPVP8X\x0a\0\0\0\x08\0\0\0\0\0\0\0\0\0EXIF\x1a\0\0\0"[..], exif]
            .concat(),
    ]
}

pub fn adventures() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for source in sources() {
        let (files, _) = pack(one("source.adv", &source), &Options::default()).unwrap();
        let files: Vec<_> = files.into_iter().map(|it| it.bytes).collect();
        // With labels and without.
        seeds.extend([files.join(BETWEEN_FILES), files[..6].join(BETWEEN_FILES)]);
    }
    seeds
}

pub fn scripts() -> Vec<Vec<u8>> {
    let stack = "DEFINE_BITMAP a 3 2\nSTORE \"1.5\"\nDUP\nCALL f 2\nFORMAT 1 \"re%s\"\n\
        FETCH_BITMAP_INTO a\nRETURN_BITMAP a\nf: ARGUMENT 0\nGET_VM_VERSION\nLESS\nNOT\nSWAP\nXOR\n\
        SKIP_TRUE\nJMP_FALSE f\nDROP\nSTORE \"d\"\nRETURN";
    vec![read("tests/formats/picture-1/lamp.bvm"), read("samples/car/car.bvm"), stack.into()]
}

pub fn descriptors() -> Vec<Vec<u8>> {
    ["tests/formats/picture-1/lamp.json", "tests/formats/picture-2/layers.json"].map(read).into()
}

pub fn downloads() -> Vec<Vec<u8>> {
    let named = |(name, path): &(&str, &str)| [name.as_bytes(), b"\n", &read(path)].concat();
    let (red, blue) = ("tests/formats/picture-1/red.png", "tests/formats/picture-1/blue.png");
    let images = [("é/dot_red.png", red), ("é/dot_blue.png", blue), ("hat.png", red)];
    let games = [
        ("a/saves.z3", GAMES[0]),
        ("a/saves-map.png", red),
        ("b.adv", GAMES[5]),
        ("a/hints.txt", "samples/third-panel.walkthrough.txt"),
    ];
    [&images[..], &games]
        .map(|it| it.iter().map(named).collect::<Vec<_>>().join(BETWEEN_FILES))
        .into()
}

pub fn positions() -> Vec<Vec<u8>> {
    after_playing(30, |_, player| player.saved)
}

pub fn blocks() -> Vec<Vec<u8>> {
    after_playing(3, |mut game, player| Some(branched(&mut game, player).join(BETWEEN_FILES)))
}

/// The blocks of a game that has gone on to a second branch.
fn branched(game: &mut Playthrough, mut player: Player) -> Vec<Vec<u8>> {
    game.undo().ok();
    player.play(game, 2);
    if let Some(branch) = game.branches().unwrap().first() {
        game.name_branch(history::parse_id(&branch.tip.id), "First".into());
    }
    game.log().unsaved().map(|(_, bytes)| bytes.to_vec()).collect()
}

pub fn rows() -> Vec<Vec<u8>> {
    for_exports(EXPORTS.iter().map(|it| it.history.clone()))
}

pub fn exports() -> Vec<Vec<u8>> {
    let version_1 = EXPORTS.iter().map(|it| {
        [serde_json::to_vec(&it.manifest).unwrap(), it.history.clone()].join(BETWEEN_FILES)
    });
    let version_2 = after_playing(3, |mut game, player| {
        let blocks = branched(&mut game, player);
        let manifest = json!({
            "version": 2,
            "moment": game.current()?.moment.id,
            "blocks": blocks.iter().map(Vec::len).collect::<Vec<_>>(),
            "files": [],
            "saves": [],
        });
        Some([vec![manifest.to_string().into_bytes()], blocks].concat().join(BETWEEN_FILES))
    });
    [for_exports(version_1), version_2].concat()
}

pub fn zips() -> Vec<Vec<u8>> {
    EXPORT_NAMES.map(|name| read(&format!("tests/formats/{name}.triptych"))).into()
}

pub fn walkthroughs() -> Vec<Vec<u8>> {
    let text = b"# A comment\n> n\ns\nsave\nkey\n[Space]\n\nrestore\nr\n[Ok]\nSonner\nnorth";
    (0..GAMES.len()).map(|game| [&[game as u8], &text[..]].concat()).collect()
}

pub fn case(name: &str) -> Vec<Vec<u8>> {
    vec![read(&format!("tests/formats/cases-1/{name}"))]
}

pub fn links() -> Vec<Vec<u8>> {
    let first = String::from_utf8(read("tests/formats/history-1/link.txt")).unwrap();
    let released: Value =
        serde_json::from_slice(&read("tests/formats/release-1/expected.json")).unwrap();
    let [saves, canvas] = ["z3", "z6"].map(|it| released[it]["link"].as_str().unwrap());
    let version_1 = [first.trim(), saves, canvas].map(|link| {
        let data = BASE64_URL_SAFE_NO_PAD.decode(link.split_once("moment=").unwrap().1).unwrap();
        miniz_oxide::inflate::decompress_to_vec(&data).unwrap()
    });
    [for_exports(version_1.into_iter()), after_playing(8, |game, _| game.link(None).ok())].concat()
}

/// Puts before each the number of the game that is in the same place among the exports.
fn for_exports(seeds: impl Iterator<Item = Vec<u8>>) -> Vec<Vec<u8>> {
    seeds.zip(GAMES.len() as u8..).map(|(seed, game)| [vec![game], seed].concat()).collect()
}

fn after_playing(moves: usize, take: fn(Playthrough, Player) -> Option<Vec<u8>>) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (game, seed) in (0..GAMES.len()).flat_map(|game| (0..6).map(move |seed| (game, seed))) {
        // The seed's blocks must not have the ids of those that the targets write.
        let mut playthrough = open_with_log(files_of(game), Log::new(1)).unwrap();
        let mut player = Player::seeded(seed);
        player.play(&mut playthrough, moves);
        seeds.extend(take(playthrough, player).map(|it| [vec![game as u8], it].concat()));
    }
    seeds
}

/// A Blorb with each kind of chunk that is read.
fn blorb(story: Option<&[u8]>) -> Vec<u8> {
    let words = |all: &[u32]| all.iter().flat_map(|it| it.to_be_bytes()).collect::<Vec<_>>();
    let chunk = |id: &[u8], data: &[u8]| {
        [id, &words(&[data.len() as u32]), data, &vec![0; data.len() % 2]].concat()
    };
    let format = chunk(b"COMM", b"\0\x01\0\0\0\x04\0\x08\x40\x0d\xac\x44\0\0\0\0\0\0");
    let aiff = [b"AIFF", &format[..], &chunk(b"SSND", b"\0\0\0\0\0\0\0\0abcd")].concat();
    let mut resources = vec![
        (b"Pict", 1, chunk(b"PNG ", &LAMP[2].bytes)),
        (b"Pict", 2, chunk(b"JPEG", b"\xff\xd8\xff\xc0\0\x11\x08\0\x0a\0\x14\x03")),
        (b"Pict", 3, chunk(b"PNG ", &read("samples/panel/pear.png"))),
        (b"Pict", 4, chunk(b"Rect", &words(&[7, 3]))),
        (b"Snd ", 3, chunk(b"FORM", &aiff)),
        (b"Snd ", 5, chunk(b"OGGV", b"OggS")),
    ];
    resources.extend(story.map(|it| (b"Exec", 0, chunk(b"ZCOD", it))));
    let (mut index, mut body) = (words(&[resources.len() as u32]), Vec::new());
    for (usage, number, bytes) in &resources {
        let offset = 24 + 12 * resources.len() + body.len();
        index.extend([&usage[..], &words(&[*number, offset as u32])].concat());
        body.extend(bytes);
    }
    let record = "<ifindex><story><bibliographic><title>A &amp; B&#233;</title>\
        <author><![CDATA[C]]></author></bibliographic></story></ifindex>";
    let form = [
        b"IFRS".into(),
        chunk(b"RIdx", &index),
        body,
        chunk(b"Reso", &words(&[320, 200, 0, 0, 0, 0, 1, 1, 1, 0, 0, 3, 2])),
        chunk(b"APal", &words(&[3])),
        chunk(b"Loop", &words(&[3, 0])),
        chunk(b"RDes", b"\0\0\0\x01Pict\0\0\0\x01\0\0\0\x04Door"),
        chunk(b"Fspc", &words(&[1])),
        chunk(b"IFmd", record.as_bytes()),
    ];
    chunk(b"FORM", &form.concat())
}

pub fn glulx_stories() -> Vec<Vec<u8>> {
    vec![read(WORKSHOP)]
}

pub fn glulx_positions() -> Vec<Vec<u8>> {
    vec![read("tests/formats/glulx-1/cellar.glksave")]
}

/// What a generator makes its choices by.
pub fn choices() -> Vec<Vec<u8>> {
    let bytes = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..2000).map(|_| random.u8(..)).collect()
    };
    (0..8).map(bytes).collect()
}
