//! A banner that comes only after the first prompts.

use history::Playthrough;
use history::log::Log;
use protocol::{DEFAULT_BUDGET, Options};

use crate::games::Game;
use crate::host::Host;

#[test]
fn a_late_banner_is_read_at_the_moment_that_its_turn_led_to() {
    let game = Game::at("tests/stories/late-banner/story.z5");
    let banner = Some(("The Late Train".to_owned(), Some("Ada Byron".to_owned())));
    let mut host = Host::new(&game);
    let info = host.game.info().clone();
    assert_eq!((&*info.title, info.has_own_title), ("story", false));
    assert_eq!(host.game.late_banner(), None);
    host.play("version");
    assert_eq!(host.game.late_banner(), None);
    host.play("wake");
    assert_eq!((host.game.late_banner(), host.game.info()), (banner.clone(), &info));
    assert_eq!(Host::open(&game, &host.store).game.late_banner(), banner);
    host.play("look");
    assert_eq!(host.game.late_banner(), None);
    host.undo(1);
    assert_eq!(host.game.late_banner(), banner);
}

#[test]
fn a_story_with_a_title_has_no_late_banner() {
    let mut host = Host::new(&Game::at("tests/stories/cellar/story.z5"));
    assert!(host.play("version").contains("260101"));
    assert_eq!(host.game.late_banner(), None);
}

#[test]
fn the_opening_that_shows_the_banner_is_run_once_and_is_the_first_step() {
    let (game, options) = (Game::at("tests/stories/cellar/story.z5"), Options::default());
    let [mut read, mut unread] = [(); 2].map(|()| {
        let (machine, info) = game.load(&options);
        Playthrough::new(machine, info, options.start(), Log::new(1), || 0)
    });
    read.read_banner();
    assert_eq!([read.info().has_own_title, unread.info().has_own_title], [true, false]);
    // A budget of 1 would not get far, were the opening run again.
    assert_eq!(read.step(1).unwrap(), unread.step(DEFAULT_BUDGET).unwrap());
    assert_eq!(read.link(None).unwrap(), unread.link(None).unwrap());
}
