//! The functions for graphics and sound.

use glk::{
    ChannelId, FULL_VOLUME, Id, Playback, Result, Scaling, WindowId, WindowType, area, color,
};
use protocol::Placement;

use super::selectors::*;
use super::{Arguments, Call, UNKNOWN};

/// In the order of Glk's `imagealign` constants, from 1.
const PLACEMENTS: [Placement; 5] =
    [Placement::Up, Placement::Down, Placement::Center, Placement::Left, Placement::Right];

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn graphics(&mut self, [first, a, b, c, d, e, f, g]: Arguments) -> Result<u32> {
        let (Self { glk, guest, selector }, id) = (self, WindowId(first));
        let mut draw = |scaling| {
            let is_drawn = if glk.window_type(id)? == WindowType::Graphics {
                glk.draw_image(id, a, [b as i32, c as i32], scaling)?
            } else {
                let placement = PLACEMENTS.get(b.wrapping_sub(1) as usize);
                glk.insert_image(id, a, *placement.unwrap_or(&Placement::Up), scaling)?
            };
            Ok(is_drawn.into())
        };
        match *selector {
            IMAGE_DRAW => return draw(Scaling::ORIGINAL),
            IMAGE_DRAW_SCALED => return draw(Scaling::fixed(d, e)),
            IMAGE_DRAW_SCALED_EXT => {
                return draw(Scaling { width: d, height: e, rule: f, max_share: g });
            }
            IMAGE_GET_INFO => {
                let size = glk.image_size(first);
                guest.give_each(&[a, b], &size.unwrap_or_default())?;
                return Ok(size.is_some().into());
            }
            WINDOW_FLOW_BREAK => glk.break_flow(id)?,
            WINDOW_ERASE_RECT => glk.fill_rectangle(id, area(a as i32, b as i32, c, d), None)?,
            WINDOW_FILL_RECT => {
                glk.fill_rectangle(id, area(b as i32, c as i32, d, e), Some(color(a)))?
            }
            WINDOW_SET_BACKGROUND_COLOR => glk.set_background(id, color(a))?,
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }

    #[inline(never)]
    pub(super) fn sound(&mut self, [first, a, b, c, d, ..]: Arguments) -> Result<u32> {
        let (Self { glk, guest, selector }, id) = (&mut *self, ChannelId::new(first));
        let mut play = |channel, sound, repeats, notify| {
            glk.play(ChannelId::new(channel), Playback { sound, repeats, notify }).map(u32::from)
        };
        match *selector {
            SCHANNEL_PLAY => return play(first, a, 1, 0),
            SCHANNEL_PLAY_EXT => return play(first, a, b, c),
            SCHANNEL_PLAY_MULTI => {
                let pairs = guest.list(first, a)?.into_iter().zip(guest.list(b, c)?);
                return pairs.map(|(channel, sound)| play(channel, sound, 1, d)).sum();
            }
            SCHANNEL_ITERATE => {
                let next = glk.next_channel(Id::optional(first))?;
                return self.iterate(next, a);
            }
            SCHANNEL_GET_ROCK => return glk.channel_rock(id),
            SCHANNEL_CREATE => {
                return glk.create_channel(FULL_VOLUME, first).map(Id::number_or_null);
            }
            SCHANNEL_CREATE_EXT => return glk.create_channel(a, first).map(Id::number_or_null),
            SCHANNEL_DESTROY => glk.destroy_channel(id)?,
            SCHANNEL_STOP => glk.stop(id)?,
            SCHANNEL_SET_VOLUME => glk.set_volume(id, a, 0, 0)?,
            SCHANNEL_SET_VOLUME_EXT => glk.set_volume(id, a, b, c)?,
            SCHANNEL_PAUSE => glk.set_paused(id, true)?,
            SCHANNEL_UNPAUSE => glk.set_paused(id, false)?,
            SOUND_LOAD_HINT => {}
            _ => return Err(UNKNOWN),
        }
        Ok(0)
    }
}
