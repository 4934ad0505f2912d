//! Sound effects (Standard §9). The host plays them, and says when one has ended.

use super::ZMachine;
use super::snapshot::{Stored, schema};
use protocol::{Channel, Update};

const START: u16 = 2;
const STOP: u16 = 3;
const FINISH: u16 = 4;
const LOUDEST: u8 = 8;
const FOREVER: u8 = 255;
const CHANNELS: [Channel; 2] = [Channel::Effect, Channel::Music];

#[derive(Clone, Default)]
pub struct Sounds {
    /// One for each channel.
    playing: [Option<Playing>; 2],
    /// The routines of the sounds that have ended, which run at the next read.
    due: [Option<u16>; 2],
    started: u32,
    /// An effect has been started since the player last typed.
    is_effect_fresh: bool,
}

#[derive(Clone, Copy)]
struct Playing {
    id: u32,
    number: u16,
    routine: u16,
}

impl Sounds {
    /// A sound that has since been stopped or replaced calls nothing (§9.4.4).
    pub fn end(&mut self, id: u32) {
        for (playing, due) in self.playing.iter_mut().zip(&mut self.due) {
            if let Some(Playing { routine: routine @ 1.., .. }) = playing.take_if(|it| it.id == id)
            {
                *due = Some(routine);
            }
        }
    }

    pub fn take_due_routine(&mut self) -> Option<u16> {
        self.due.iter_mut().find_map(Option::take)
    }

    pub fn start_turn(&mut self) {
        self.is_effect_fresh = false;
    }
}

impl ZMachine {
    #[inline(never)]
    pub(super) fn sound_effect(&mut self, operands: &[u16]) {
        let operand = |index: usize, default: u16| operands.get(index).copied().unwrap_or(default);
        match (operand(0, 1), operand(1, START)) {
            (number @ (1 | 2), START) => {
                self.screen.batch.push(Update::Bleep { high: number == 1 })
            }
            (number, START) => self.start_sound(number, operand(2, LOUDEST.into()), operand(3, 0)),
            (number, STOP | FINISH) => self.stop_sounds(number),
            _ => {}
        }
    }

    fn start_sound(&mut self, number: u16, settings: u16, routine: u16) {
        let Some(sound) = self.resources.sound(number) else { return };
        let [repeats, volume] = settings.to_be_bytes();
        let (times, routine) = match self.story().version {
            ..=4 => ((!sound.is_looped).then_some(1), 0),
            _ => ((repeats != FOREVER).then_some(repeats.max(1)), routine),
        };
        let Sounds { playing, started, is_effect_fresh, .. } = &mut self.sounds;
        *started = started.wrapping_add(1);
        let (id, channel) = (*started, sound.channel);
        let replaced = playing[channel as usize].replace(Playing { id, number, routine });
        // The Lurking Horror starts several in a turn, and means each to be heard (§9, remarks).
        let queued = channel == Channel::Effect
            && std::mem::replace(is_effect_fresh, true)
            && replaced.is_some();
        let volume = volume.clamp(1, LOUDEST);
        self.screen.batch.push(Update::Sound {
            id,
            channel,
            resource: sound.name,
            volume,
            times,
            queued,
        });
    }

    /// The number 0 stops all sounds.
    pub(super) fn stop_sounds(&mut self, number: u16) {
        let Sounds { playing, due, .. } = &mut self.sounds;
        for (channel, playing) in CHANNELS.into_iter().zip(playing) {
            if playing.take_if(|it| number == 0 || it.number == number).is_some() {
                self.screen.batch.push(Update::Silence { channel });
            }
        }
        if number == 0 {
            *due = [None; 2];
        }
    }
}

impl Stored for Sounds {
    type Schema = schema::Sounds;

    fn to_stored(&self) -> schema::Sounds {
        schema::Sounds {
            playing: self.playing.to_stored(),
            due: self.due,
            started: self.started,
            is_effect_fresh: self.is_effect_fresh,
        }
    }

    fn from_stored(stored: schema::Sounds) -> Option<Self> {
        Some(Self {
            playing: Stored::from_stored(stored.playing)?,
            due: stored.due,
            started: stored.started,
            is_effect_fresh: stored.is_effect_fresh,
        })
    }
}

impl Stored for Playing {
    type Schema = schema::Playing;

    fn to_stored(&self) -> schema::Playing {
        schema::Playing { id: self.id, number: self.number, routine: self.routine }
    }

    fn from_stored(stored: schema::Playing) -> Option<Self> {
        Some(Self { id: stored.id, number: stored.number, routine: stored.routine })
    }
}
