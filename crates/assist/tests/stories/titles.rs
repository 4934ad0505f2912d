use protocol::{Options, Seed};

use crate::{load, stories};

/// Each story with the title that its banner gives.
const TITLES: [(&str, &str); 16] = [
    ("games/advent.z3", "ADVENTURE"),
    ("games/advent.z4", "ADVENTURE"),
    ("games/advent.z5", "ADVENTURE"),
    ("games/bomber.z5", "THE MAD BOMBER"),
    ("games/curses.z5", "CURSES"),
    ("games/dejavu.z3", "DEJA VU"),
    ("games/devours.z5", "All Things Devours"),
    ("games/drakmagi.z5", "Drakmagi"),
    ("games/library.z5", "ALL QUIET ON THE LIBRARY FRONT"),
    ("games/snacktime.z8", "Snack Time!"),
    ("games/tangle.z5", "Spider And Web"),
    ("games/tristam.z3", "TRISTAM ISLAND"),
    ("games/zork1.z3", "ZORK I: The Great Underground Empire"),
    ("games/zork2.z3", "ZORK II: The Wizard of Frobozz"),
    ("games/zork3.z3", "ZORK III: The Dungeon Master"),
    ("conformance/praxix.z5", "Praxix"),
];

/// Stories whose openings show no serial number in the running text.
const WITHOUT_BANNERS: [&str; 10] = [
    "games/freefall.z5",
    "games/scopa.z6",
    "games/ztrek.z5",
    "conformance/czech.z5",
    "conformance/etude.z5",
    "conformance/gntests.z5",
    "conformance/random.z5",
    "conformance/strictz.z5",
    "conformance/unicode.z5",
    "conformance/zspec11.z6",
];

#[test]
#[ignore = "needs third-party stories: see CONTRIBUTING.md"]
fn a_title_is_right_or_absent() {
    let folder = stories();
    for (file, title) in TITLES.into_iter().chain(WITHOUT_BANNERS.map(|file| (file, ""))) {
        // The page gives a story its own screen and luck.
        for (columns, seed) in [(80, 0), (64, 77)] {
            let options = Options { columns, seed: Seed::Own(seed), ..Options::default() };
            let (mut machine, mut info) = load(&folder.join(file), &options);
            assist::banner::read(&mut machine, &mut info, options.start());
            assert_eq!(info.title, title, "{file}");
        }
    }
}
