//! The images that come with a script. Each is decoded when first fetched, and then kept.

use std::rc::Rc;

use formats::picture::Image;

use crate::coverage::Coverage;
use crate::limits::LONGEST_SIDE;
use crate::rect::Rect;
use crate::surface::Patch;

pub struct ImageFile {
    pub name: String,
    /// `None` until the host has fetched it.
    pub bytes: Option<Vec<u8>>,
    decoded: Option<Placed>,
}

impl ImageFile {
    pub fn new(name: &str, bytes: Option<&[u8]>) -> Self {
        Self { name: name.to_owned(), bytes: bytes.map(Vec::from), decoded: None }
    }
}

/// A decoded image, at its offset.
#[derive(Clone)]
pub struct Placed {
    pub file: usize,
    pub patch: Patch,
    pub coverage: Rc<Coverage>,
}

/// Numbers are files' indexes.
pub enum Found {
    Image(Placed),
    Unknown,
    Unfetched(usize),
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

    /// `by` is added to its offset.
    pub fn get(&self, name: &str, by: (i32, i32)) -> Found {
        let Some(&Image { file, x, y, .. }) = self.find(name) else { return Found::Unknown };
        match &self.files[file] {
            ImageFile { decoded: Some(image), .. } => {
                let (x, y) = (i64::from(x) + i64::from(by.0), i64::from(y) + i64::from(by.1));
                let patch =
                    Patch::new(image.patch.pixels.clone(), Rect { x, y, ..image.patch.place });
                Found::Image(Placed { patch, ..image.clone() })
            }
            ImageFile { bytes: None, .. } => Found::Unfetched(file),
            _ => Found::Undecoded(file),
        }
    }

    fn find(&self, name: &str) -> Option<&Image> {
        let exact = self.images.binary_search_by(|image| image.name.as_str().cmp(name)).ok();
        exact.map(|index| &self.images[index]).or_else(|| {
            let lower = |text| str::chars(text).flat_map(char::to_lowercase);
            self.images.iter().find(|image| self.ignores_case && lower(&image.name).eq(lower(name)))
        })
    }

    pub fn keep(&mut self, file: usize, size: Rect, pixels: Vec<u8>) {
        self.decoded_bytes += pixels.len() as u64;
        let coverage = Rc::new(Coverage::new(&pixels, size));
        self.files[file].decoded =
            Some(Placed { file, patch: Patch::new(Rc::new(pixels), size), coverage });
    }
}

/// `bytes_left` is how many more bytes may be kept. The error completes a sentence about the file.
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
