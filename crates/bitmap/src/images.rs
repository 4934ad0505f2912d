//! The images that come with a script. Each is decoded when first fetched, and then kept.

use std::rc::Rc;

use super::limits::LONGEST_SIDE;
use super::surface::{Patch, Rect};
use formats::picture::Image;
use formats::png;

pub struct ImageFile {
    pub name: String,
    pub bytes: Rc<[u8]>,
    /// The error completes a sentence about the file.
    decoded: Option<Result<Patch, String>>,
}

impl ImageFile {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.to_owned(), bytes: bytes.into(), decoded: None }
    }
}

pub enum Fetched {
    Patch(Patch),
    Unknown,
    /// The host must decode the file with this index.
    Undecoded(usize),
}

pub struct Images {
    /// Sorted by name.
    images: Vec<Image>,
    pub files: Vec<ImageFile>,
    pub decoded_bytes: u64,
    /// The names are file names, whose letter case people do not control.
    ignores_case: bool,
}

impl Images {
    pub fn new(mut images: Vec<Image>, files: Vec<ImageFile>, ignores_case: bool) -> Self {
        images.sort();
        Self { images, files, decoded_bytes: 0, ignores_case }
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.images.iter().map(|image| &*image.name)
    }

    /// `bytes_left` is how many more bytes may be kept. The error completes "Line 3: ...".
    pub fn fetch(&mut self, name: &str, bytes_left: u64) -> Result<Fetched, String> {
        let Some(&Image { file: index, x, y, .. }) = self.find(name) else {
            return Ok(Fetched::Unknown);
        };
        if self.files[index].decoded.is_none() && png::recognise(&self.files[index].bytes) {
            let decoded = png::decode(&self.files[index].bytes, |width, height| {
                check_size(width, height, bytes_left)
            });
            self.keep(index, decoded);
        }
        let file = &mut self.files[index];
        match file.decoded.clone() {
            None => Ok(Fetched::Undecoded(index)),
            Some(Ok(patch)) => Ok(Fetched::Patch(patch.at(x, y))),
            Some(Err(problem)) => {
                // The next run may have room for it.
                file.decoded = None;
                Err(format!("“{}” {problem}", file.name))
            }
        }
    }

    fn find(&self, name: &str) -> Option<&Image> {
        let exact = self.images.binary_search_by(|image| image.name.as_str().cmp(name)).ok();
        exact.map(|index| &self.images[index]).or_else(|| {
            let lower = |text| str::chars(text).flat_map(char::to_lowercase);
            self.images.iter().find(|image| self.ignores_case && lower(&image.name).eq(lower(name)))
        })
    }

    pub fn keep(&mut self, file: usize, decoded: Result<(Rect, Vec<u8>), String>) {
        self.decoded_bytes += decoded.as_ref().map_or(0, |(_, pixels)| pixels.len() as u64);
        self.files[file].decoded =
            Some(decoded.map(|(size, pixels)| Patch::new(Rc::new(pixels), size)));
    }
}

pub fn check_size(width: u32, height: u32, bytes_left: u64) -> Result<Rect, String> {
    let size = Rect::sized(width, height);
    if width.max(height) > LONGEST_SIDE {
        Err(format!("is {width} by {height} pixels; the limit is 8192 by 8192"))
    } else if 4 * size.area() > bytes_left {
        Err("would take the bitmaps and images past the limit of 512 MiB".into())
    } else {
        Ok(size)
    }
}
