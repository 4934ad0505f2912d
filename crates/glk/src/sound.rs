//! Sound channels. The host is given a channel's whole state whenever that changes.

use protocol::{Fade, Playing, SoundChannel, Update};

use crate::events::{Event, SOUND_NOTIFY, VOLUME_NOTIFY};
use crate::objects::Id;
use crate::{Glk, Result, limits};

pub const FULL_VOLUME: u32 = 0x10000;
const FOR_EVER: u32 = u32::MAX;

#[derive(Default)]
pub struct Channel {
    pub volume: u32,
    pub is_paused: bool,
    pub sound: Option<Sound>,
    /// With what the program is to be told at its end, or 0.
    pub fade: Option<(Fade, u32)>,
}

#[derive(Clone, Copy)]
pub struct Sound {
    pub id: Id,
    pub number: u32,
    pub repeats: u32,
    /// 0 if the program is not to be told of its end.
    pub notify: u32,
}

impl Glk {
    pub(crate) fn create_channel(&mut self, rock: u32, volume: u32) -> Result<Id> {
        if !self.offers_media() || self.channels.len() >= limits::CHANNELS {
            return Ok(0);
        }
        let id = self.new_id()?;
        Ok(self.channels.add(id, rock, Channel { volume, ..Channel::default() }))
    }

    pub(crate) fn destroy_channel(&mut self, id: Id) -> Result<()> {
        self.change_channel(id, &|it| *it = Channel::default())?;
        self.channels.remove(id).map(drop)
    }

    /// Says whether there is such a sound.
    pub(crate) fn play(
        &mut self,
        channel: Id,
        number: u32,
        repeats: u32,
        notify: u32,
    ) -> Result<bool> {
        let can_play = self.host.resources.sound(number).is_some();
        let sound = Some(Sound { id: self.new_id()?, number, repeats, notify })
            .filter(|_| can_play && repeats != 0);
        self.change_channel(channel, &|it| it.sound = sound)?;
        Ok(can_play || repeats == 0)
    }

    pub(crate) fn set_volume(
        &mut self,
        channel: Id,
        volume: u32,
        milliseconds: u32,
        notify: u32,
    ) -> Result<()> {
        let fade = Some((Fade { id: self.new_id()?, milliseconds }, notify))
            .filter(|_| milliseconds != 0 || notify != 0);
        self.change_channel(channel, &|it| (it.volume, it.fade) = (volume, fade))
    }

    pub(crate) fn change_channel(&mut self, id: Id, change: &dyn Fn(&mut Channel)) -> Result<()> {
        let channel = self.channels.get_mut(id)?;
        change(channel);
        let sound = channel.sound.and_then(|Sound { id, number, repeats, .. }| {
            let times = Some(repeats).filter(|&it| it != FOR_EVER);
            Some(Playing { id, resource: self.host.resources.sound(number)?, times })
        });
        let (volume, fade, paused) =
            (channel.volume, channel.fade.map(|it| it.0), channel.is_paused);
        self.batch.push(0, Update::SoundChannel(SoundChannel { id, sound, volume, fade, paused }));
        Ok(())
    }

    /// For a sound or a fade. One that has been replaced is no news.
    pub(crate) fn end_sound(&mut self, ended: Id) {
        let found = self.channels.iter_mut().find_map(|(id, Channel { sound, fade, .. })| {
            let sound =
                sound.take_if(|it| it.id == ended).map(|it| (SOUND_NOTIFY, [it.number, it.notify]));
            let fade = fade.take_if(|it| it.0.id == ended).map(|it| (VOLUME_NOTIFY, [0, it.1]));
            Some((id, sound.or(fade)?))
        });
        if let Some((channel, (kind, values))) = found
            && self.change_channel(channel, &|_| {}).is_ok()
            && values[1] != 0
        {
            self.announce(Event { kind, window: 0, values });
        }
    }
}
