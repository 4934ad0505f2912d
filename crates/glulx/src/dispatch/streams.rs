//! The functions for streams, files and text.

use glk::{
    Array, Counts, FileMode, FilerefId, Id, Result, SeekFrom, Stop, StreamId, Usage, Width, unicode,
};

use super::selectors::*;
use super::{Arguments, Call, UNKNOWN};

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn streams(&mut self, [first, a, b, c, ..]: Arguments) -> Result<u32> {
        let (width, id) = (self.width(), StreamId::new(first));
        let Self { glk, guest, selector } = &mut *self;
        let opened = match *selector {
            STREAM_OPEN_FILE | STREAM_OPEN_FILE_UNI => {
                glk.open_file(FilerefId::new(first), mode(a)?, width, b)?
            }
            STREAM_OPEN_MEMORY | STREAM_OPEN_MEMORY_UNI => {
                glk.open_memory(Array::new(first, a, width), mode(b)?, c)?
            }
            STREAM_OPEN_RESOURCE | STREAM_OPEN_RESOURCE_UNI => {
                glk.open_resource(first, width, a)?
            }
            STREAM_GET_CURRENT => glk.current_stream(),
            STREAM_ITERATE => {
                let next = glk.next_stream(Id::optional(first))?;
                return self.iterate(next, a);
            }
            STREAM_GET_ROCK => return glk.stream_rock(id),
            STREAM_GET_POSITION => return glk.position(id),
            STREAM_SET_POSITION => {
                let from = [SeekFrom::Start, SeekFrom::Current, SeekFrom::End].get(b as usize);
                return glk.seek(id, a as i32, *from.unwrap_or(&SeekFrom::Start)).map(|()| 0);
            }
            STREAM_SET_CURRENT => {
                glk.set_current_stream(Id::optional(first));
                None
            }
            STREAM_CLOSE => {
                // After a position that it has not asked for, a story closes a stream that it has not opened.
                let counts = if first == 0 { Ok(Counts::default()) } else { glk.close_stream(id) };
                let Counts { read, written } = glk.survive(counts)?;
                return guest.give(a, &[read, written]).map(|()| 0);
            }
            _ => return Err(UNKNOWN),
        };
        Ok(Id::number_or_null(opened))
    }

    #[inline(never)]
    pub(super) fn files(&mut self, [first, a, b, ..]: Arguments) -> Result<u32> {
        let (usage, id) = (Usage::from_number(first), FilerefId::new(first));
        let Self { glk, guest, selector } = &mut *self;
        let made = match *selector {
            FILEREF_CREATE_TEMP => glk.create_temporary(usage, a)?,
            FILEREF_CREATE_BY_NAME => {
                glk.create_by_name(usage, &guest.string(a, Width::Byte)?, b)?
            }
            FILEREF_CREATE_BY_PROMPT => glk.create_by_prompt(usage, mode(a)?, b)?,
            FILEREF_CREATE_FROM_FILEREF => glk.copy_fileref(usage, FilerefId::new(a), b)?,
            FILEREF_ITERATE => {
                let next = glk.next_fileref(Id::optional(first))?;
                return self.iterate(next, a);
            }
            FILEREF_DESTROY => return glk.destroy_fileref(id).map(|()| 0),
            FILEREF_GET_ROCK => return glk.fileref_rock(id),
            FILEREF_DELETE_FILE => return glk.delete_file(id).map(|()| 0),
            FILEREF_DOES_FILE_EXIST => return glk.file_exists(id).map(u32::from),
            _ => return Err(UNKNOWN),
        };
        Ok(Id::number_or_null(made))
    }

    #[inline(never)]
    pub(super) fn text(&mut self, [first, a, b, ..]: Arguments) -> Result<u32> {
        let (width, id) = (self.width(), StreamId::new(first));
        let Self { glk, guest, selector } = self;
        let (current, named) = (glk.current_stream(), StreamId::optional(first));
        let character = |code: u32| vec![if width == Width::Byte { code & 0xff } else { code }];
        let array = Array::new(a, b, width);
        let (stream, text) = match *selector {
            PUT_CHAR | PUT_CHAR_UNI => (current, character(first)),
            PUT_CHAR_STREAM | PUT_CHAR_STREAM_UNI => (named, character(a)),
            PUT_STRING | PUT_STRING_UNI => (current, guest.string(first, width)?),
            PUT_STRING_STREAM | PUT_STRING_STREAM_UNI => (named, guest.string(a, width)?),
            PUT_BUFFER | PUT_BUFFER_UNI => (current, Array::new(first, a, width).read(*guest)?),
            PUT_BUFFER_STREAM | PUT_BUFFER_STREAM_UNI => (named, array.read(*guest)?),
            GET_CHAR_STREAM | GET_CHAR_STREAM_UNI => {
                let character = glk.read(*guest, id);
                return Ok(glk.survive(character)?.map_or(u32::MAX, |it| width.fit(it)));
            }
            GET_LINE_STREAM | GET_LINE_STREAM_UNI => return glk.read_into(*guest, id, array, true),
            GET_BUFFER_STREAM | GET_BUFFER_STREAM_UNI => {
                return glk.read_into(*guest, id, array, false);
            }
            _ => return Err(UNKNOWN),
        };
        // To print to no stream is illegal, but too common to warn of.
        stream.map_or(Ok(()), |it| glk.write(*guest, it, &text)).map(|()| 0)
    }

    #[inline(never)]
    pub(super) fn unicode(&mut self, [first, length, count, flag, ..]: Arguments) -> Result<u32> {
        let (array, options) = (Array::new(first, length, Width::Word), &self.glk.host().options);
        let text = || array.first(count).read(self.guest);
        let converted = match self.selector {
            CHAR_TO_LOWER => return Ok(unicode::to_lower(first as u8).into()),
            CHAR_TO_UPPER => return Ok(unicode::to_upper(first as u8).into()),
            BUFFER_TO_LOWER_CASE_UNI => unicode::lower_case(&text()?),
            BUFFER_TO_UPPER_CASE_UNI => unicode::upper_case(&text()?),
            BUFFER_TO_TITLE_CASE_UNI => unicode::title_case(&text()?, flag != 0),
            BUFFER_CANON_DECOMPOSE_UNI => unicode::normalise(&text()?, options.decompose),
            BUFFER_CANON_NORMALIZE_UNI => unicode::normalise(&text()?, options.compose),
            _ => return Err(UNKNOWN),
        };
        array.write(self.guest, &converted)?;
        Ok(converted.len() as u32)
    }
}

fn mode(number: u32) -> Result<FileMode> {
    FileMode::from_number(number).ok_or(Stop::Mistake("opened a stream in an unknown way"))
}
