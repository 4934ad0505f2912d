//! The text of all that was played.

use history::played::{Played, Wording};
use history::remark::Remark;
use protocol::{Seed, Update};

use crate::games::{Game, SCREEN};
use crate::host::Host;

const CELLAR: &str = "tests/stories/cellar/story.z5";

fn played(host: &mut Host, remarks: &[Remark]) -> Played {
    let [started, undone, saved, restored, other_remarks] =
        ["Seed", "Undone", "Saved", "Restored", "Others"].map(String::from);
    let wording = Wording { started, undone, saved, restored, other_remarks };
    host.with_blocks(|it| it.played(remarks, &wording)).unwrap()
}

/// The lines that are not the story's.
fn outline(host: &mut Host, remarks: &[Remark]) -> String {
    let text = played(host, remarks).text;
    text.lines().skip(1).filter(|it| it.starts_with(['>', '['])).collect::<Vec<_>>().join(" ")
}

/// A remark on the present moment, made as soon as the reader has come to it.
fn remark(host: &mut Host, text: &str) -> Remark {
    let (here, time) = (host.here(), played(host, &[]).last);
    let (text, link) = (text.into(), String::new());
    Remark {
        text,
        time,
        moment: here.id,
        label: here.label,
        place: here.place,
        count: here.count,
        link,
    }
}

#[test]
fn undone_moves_restarts_and_remarks_are_in_the_order_played() {
    let mut host = Host::new(&Game::at(CELLAR));
    host.play("n, open box");
    let (first_line, mut remarks) = (host.here().id, vec![remark(&mut host, "stiff lid")]);
    host.undo(2);
    remarks.push(remark(&mut host, "back at\nthe start"));
    host.play("n, s");
    host.game.start_over(Seed::Own(7));
    host.settle();
    host.play("* for the parser");
    host.go_to(&first_line);
    remarks.push(Remark { moment: "1".into(), ..remark(&mut host, "of an old build") });
    let expected = "[== Seed 0] > n > open box > * stiff lid [<< Undone 1] [<< Undone 1] \
        > * back at the start > n > s [== Seed 7] > \\* for the parser \
        [== Seed 0] [>> n] > open box [== Others] > * (2, Kitchen, open box) of an old build";
    let own = |text: String| text.replace(" [Comment NOT recorded.]", "");
    assert_eq!(own(outline(&mut host, &remarks)), expected);
    // The order is in the log, and so outlasts the visit.
    assert_eq!(own(outline(&mut Host::open(&Game::at(CELLAR), &host.store), &remarks)), expected);
    let Played { text, release, serial, .. } = played(&mut host, &[]);
    assert!(text.contains("> open box\nYou open the tin box, revealing an iron key.\n"), "{text}");
    assert_eq!((release, serial.as_deref()), (Some(1), Some("260101")));
}

#[test]
fn a_save_has_a_number_if_it_is_gone_back_to() {
    let mut host = Host::new(&Game::at(CELLAR));
    host.play("save");
    let first = host.saved.clone();
    host.play("n, save");
    host.saved = first.clone();
    host.play("restore");
    host.game.load_save(first.unwrap()).unwrap();
    host.settle();
    let expected = "[== Seed 0] > save [++ Saved 1] > n > save > restore [-- Restored 1] \
        > [Saved position] [-- Restored 1]";
    assert_eq!(outline(&mut host, &[]), expected);
}

#[test]
fn a_remark_goes_to_a_storys_logs_only_while_it_keeps_them() {
    let mut host = Host::new(&Game::at(CELLAR));
    assert_eq!(host.game.log_remark("odd"), []);
    host.play("script");
    assert_eq!(host.game.log_remark("odd"), [Update::Transcript { text: "* odd\n\n>".into() }]);
    host.play("script off");
    assert_eq!(host.game.log_remark("odd"), []);
    let mut host = Host::new(&Game::at(SCREEN));
    host.play("record");
    assert_eq!(host.game.log_remark("odd"), [Update::Recording { text: "* odd\n".into() }]);
}
