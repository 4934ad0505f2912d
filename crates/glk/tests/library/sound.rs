//! Sound channels (§8).

use glk::{FULL_VOLUME, Playback};
use protocol::Update;

use crate::rig::{DESKTOP, Rig, TUNE};

#[test]
fn music_is_offered_and_a_module_is_played() {
    const GESTALT_SOUND_MUSIC: u32 = 13;
    let mut rig = Rig::new(DESKTOP);
    assert_eq!(rig.glk.gestalt(GESTALT_SOUND_MUSIC, 0), 1);
    let channel = rig.glk.create_channel(FULL_VOLUME, 0).unwrap().unwrap();
    let mut play = |sound| rig.glk.play(channel, Playback { sound, repeats: 1, notify: 0 });
    assert_eq!([play(TUNE), play(TUNE + 1)], [Ok(true), Ok(false)]);
}

#[test]
fn a_new_channel_s_first_fade_starts_from_its_volume() {
    let mut rig = Rig::new(DESKTOP);
    let channel = rig.glk.create_channel(FULL_VOLUME, 0).unwrap().unwrap();
    rig.glk.set_volume(channel, 0x4000, 3000, 0).unwrap();
    let Some(Update::SoundChannel(state)) = rig.updates().pop() else { panic!() };
    assert_eq!((state.fade.unwrap().from, state.volume), (FULL_VOLUME, 0x4000));
}
