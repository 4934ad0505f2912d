//! IFF, the container that Blorb and Quetzal share: a `FORM` of a named type, holding chunks.

pub type Id = [u8; 4];

pub const CHUNK_HEADER: usize = 8;
pub const FORM_HEADER: usize = CHUNK_HEADER + 4;

#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub id: Id,
    /// Where the chunk's header starts in the file.
    pub offset: usize,
    pub data: &'a [u8],
}

impl Chunk<'_> {
    /// Where its data is in the file. A form is a file of its own, so its header counts.
    pub fn extent(&self) -> std::ops::Range<usize> {
        let start = self.offset + CHUNK_HEADER;
        (if self.id == *b"FORM" { self.offset } else { start })..start + self.data.len()
    }
}

/// A chunk claims more bytes than the file has.
#[derive(Debug)]
pub struct CutOff;

/// The type of the form that `file` starts with, if it does.
pub fn form_type(file: &[u8]) -> Option<Id> {
    file.strip_prefix(b"FORM")?.get(4..)?.first_chunk().copied()
}

/// How many bytes follow the header of the form that `file` starts with, as that states it.
pub fn form_length(file: &[u8]) -> Option<u32> {
    file.strip_prefix(b"FORM")?.first_chunk().copied().map(u32::from_be_bytes)
}

/// The chunks of the form that `file` starts with, in order.
pub fn chunks(file: &[u8]) -> Result<Vec<Chunk<'_>>, CutOff> {
    let stated = (form_length(file).ok_or(CutOff)? as usize).saturating_add(CHUNK_HEADER);
    // Some tools count the byte that pads the last chunk, and do not write it.
    let end = Some(stated.min(file.len())).filter(|it| stated - it <= 1).ok_or(CutOff)?;
    let mut chunks = Vec::new();
    let mut offset = FORM_HEADER;
    while offset + CHUNK_HEADER <= end {
        let chunk = chunk_at(file, offset).ok_or(CutOff)?;
        offset += CHUNK_HEADER + chunk.data.len().next_multiple_of(2);
        chunks.push(chunk);
    }
    Ok(chunks)
}

/// The data of the first chunk with this id.
pub fn find<'a>(chunks: &[Chunk<'a>], id: &Id) -> Option<&'a [u8]> {
    chunks.iter().find(|chunk| chunk.id == *id).map(|chunk| chunk.data)
}

fn chunk_at(file: &[u8], offset: usize) -> Option<Chunk<'_>> {
    let (&id, rest) = file.get(offset..)?.split_first_chunk()?;
    let (&length, rest) = rest.split_first_chunk()?;
    Some(Chunk { id, offset, data: rest.get(..u32::from_be_bytes(length) as usize)? })
}

pub fn write(form_type: &Id, chunks: &[(&Id, &[u8])]) -> Vec<u8> {
    let mut form = form_type.to_vec();
    for (id, data) in chunks {
        append_chunk(&mut form, id, data);
    }
    let mut file = Vec::new();
    append_chunk(&mut file, b"FORM", &form);
    file
}

fn append_chunk(file: &mut Vec<u8>, id: &Id, data: &[u8]) {
    file.extend(id);
    file.extend((data.len() as u32).to_be_bytes());
    file.extend(data);
    file.resize(file.len().next_multiple_of(2), 0);
}
