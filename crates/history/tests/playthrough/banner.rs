//! A banner that comes only after the first prompts.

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
