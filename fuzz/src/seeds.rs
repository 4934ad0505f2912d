//! Sound inputs for the targets to start from.

use std::fs;
use std::sync::LazyLock;

use triptych::playthrough::Playthrough;
use triptych::{File, Options, pack};

use crate::player::{Player, open};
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

/// Those that positions, histories and links are made for.
pub const GAMES: [&str; 6] = [
    "tests/stories/saves/story.z3",
    "tests/stories/saves/story.z5",
    "tests/stories/screen/story.z5",
    "tests/stories/canvas/story.z6",
    "tests/stories/sound/story.z5",
    "tests/formats/adventure-1/source.adv",
];

pub static LAMP: LazyLock<[File; 4]> = LazyLock::new(|| {
    ["lamp.json", "lamp.bvm", "red.png", "blue.png"]
        .map(|name| file(name, &read(&format!("tests/formats/picture-1/{name}"))))
});

pub static RESOURCES: LazyLock<Vec<u8>> = LazyLock::new(|| blorb(None));

pub fn read(path: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/{path}")).unwrap()
}

pub fn files_of(game: usize) -> Vec<File> {
    let (path, bytes) = (GAMES[game], read(GAMES[game]));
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
    ["tests/formats/adventure-1/source.adv", "samples/lighthouse/fr.adv"].map(read).into()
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
    vec![read("tests/formats/picture-1/lamp.json")]
}

pub fn positions() -> Vec<Vec<u8>> {
    after_playing(30, |_, player| player.saved)
}

pub fn histories() -> Vec<Vec<u8>> {
    after_playing(3, |game, _| Some(game.log().into()))
}

pub fn links() -> Vec<Vec<u8>> {
    after_playing(8, |game, _| game.link())
}

fn after_playing(moves: usize, take: fn(Playthrough, Player) -> Option<Vec<u8>>) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (game, seed) in (0..GAMES.len()).flat_map(|game| (0..6).map(move |seed| (game, seed))) {
        let (mut playthrough, mut player) = (open(files_of(game)).unwrap(), Player::seeded(seed));
        player.play(&mut playthrough, moves);
        seeds.extend(take(playthrough, player).map(|it| [vec![game as u8], it].concat()));
    }
    seeds
}

/// It has each kind of chunk that is read.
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
