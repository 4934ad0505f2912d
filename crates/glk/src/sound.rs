//! Sound channels. The host is given a channel's whole state whenever that changes.

use protocol::{Fade, Playing, SoundChannel, Update, WindowId};

use crate::objects::{ChannelId, Id};
use crate::{Event, Glk, Result, limits};

pub const FULL_VOLUME: u32 = 0x10000;
const FOR_EVER: u32 = u32::MAX;

#[derive(Default)]
pub struct Channel {
    pub volume: u32,
    pub is_paused: bool,
    /// With the number that tells this playing from all others.
    pub sound: Option<(u32, Playback)>,
    /// With what the program is to be told at its end, or 0.
    pub fade: Option<(Fade, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Playback {
    /// The number of its resource.
    pub sound: u32,
    /// `u32::MAX` plays it until it is stopped.
    pub repeats: u32,
    /// 0 if the program is not to be told of its end.
    pub notify: u32,
}

impl Glk {
    /// `None` at the limit, or if no sound is offered.
    pub fn create_channel(&mut self, volume: u32, rock: u32) -> Result<Option<ChannelId>> {
        if !self.support().sound || self.channels.len() >= limits::CHANNELS {
            return Ok(None);
        }
        let id = self.new_id()?;
        Ok(Some(self.channels.add(id, rock, Channel { volume, ..Channel::default() })))
    }

    pub fn destroy_channel(&mut self, id: ChannelId) -> Result<()> {
        self.change_channel(id, &|it| *it = Channel::default())?;
        self.channels.remove(id).map(drop)
    }

    /// With its rock.
    pub fn next_channel(&self, after: Option<ChannelId>) -> Result<Option<(ChannelId, u32)>> {
        self.channels.after(after)
    }

    pub fn channel_rock(&self, id: ChannelId) -> Result<u32> {
        self.channels.rock(id)
    }

    /// Says whether there is such a sound. The host starts all those of one step together.
    pub fn play(&mut self, channel: ChannelId, playback: Playback) -> Result<bool> {
        let can_play = self.host.resources.sound(playback.sound).is_some();
        let is_silent = playback.repeats == 0;
        let sound = Some((self.new_number()?, playback)).filter(|_| can_play && !is_silent);
        self.change_channel(channel, &|it| it.sound = sound)?;
        Ok(can_play || is_silent)
    }

    pub fn stop(&mut self, channel: ChannelId) -> Result<()> {
        self.change_channel(channel, &|it| it.sound = None)
    }

    pub fn set_paused(&mut self, channel: ChannelId, is_paused: bool) -> Result<()> {
        self.change_channel(channel, &|it| it.is_paused = is_paused)
    }

    /// `notify` is as in [`Playback`].
    pub fn set_volume(
        &mut self,
        channel: ChannelId,
        volume: u32,
        milliseconds: u32,
        notify: u32,
    ) -> Result<()> {
        let (id, from) = (self.new_number()?, self.channels.get(channel)?.volume);
        let fade =
            (milliseconds != 0 || notify != 0).then_some((Fade { id, from, milliseconds }, notify));
        self.change_channel(channel, &|it| (it.volume, it.fade) = (volume, fade))
    }

    fn change_channel(&mut self, id: ChannelId, change: &dyn Fn(&mut Channel)) -> Result<()> {
        let channel = self.channels.get_mut(id)?;
        change(channel);
        let sound = channel.sound.and_then(|(id, Playback { sound, repeats, .. })| {
            let times = Some(repeats).filter(|&it| it != FOR_EVER);
            Some(Playing { id, resource: self.host.resources.sound(sound)?, times })
        });
        let (volume, fade, paused) =
            (channel.volume, channel.fade.map(|it| it.0), channel.is_paused);
        let state = SoundChannel { id: id.number(), sound, volume, fade, paused };
        self.batch.push(WindowId::NONE, Update::SoundChannel(state));
        Ok(())
    }

    /// Handles the end of a sound or a fade. One that has been replaced is ignored.
    pub(crate) fn end_sound(&mut self, ended: u32) {
        let found = self.channels.iter_mut().find_map(|(id, Channel { sound, fade, .. })| {
            if let Some((_, Playback { sound, notify, .. })) = sound.take_if(|it| it.0 == ended) {
                return Some((id, notify, Event::SoundEnded { sound, notify }));
            }
            let (_, notify) = fade.take_if(|it| it.0.id == ended)?;
            Some((id, notify, Event::FadeEnded { notify }))
        });
        if let Some((channel, notify, event)) = found
            && self.change_channel(channel, &|_| {}).is_ok()
            && notify != 0
        {
            self.announce(event);
        }
    }
}
