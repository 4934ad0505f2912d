//! A Glk with one text window, and a program's memory for it.

use std::rc::Rc;

use formats::blorb::{self, Blorb};
use glk::{
    Array, Glk, Host, Memory, Method, Resources, Result, Side, Split, Stop, Width, WindowId,
    WindowType,
};
use protocol::{Input, Layout, Options, Request, Size, Update, WindowKind};

/// Characters across and down.
pub const DESKTOP: [u32; 2] = [150, 30];
pub const PHONE: [u32; 2] = [45, 30];
/// The numbers of the resources. The picture is 640 by 100 pixels.
pub const BANNER: u32 = 1;
pub const TUNE: u32 = 2;
const LINE_ADDRESS: u32 = 4;

/// A character at each address, whatever its width.
pub struct Cells(pub [u32; 256]);

impl Memory for Cells {
    fn read(&self, address: u32, _: Width) -> Result<u32> {
        self.0.get(address as usize).copied().ok_or(Stop::Read(address))
    }

    fn write(&mut self, address: u32, _: Width, value: u32) -> Result<()> {
        *self.0.get_mut(address as usize).ok_or(Stop::Write(address))? = value;
        Ok(())
    }
}

pub struct Rig {
    pub glk: Glk,
    pub memory: Cells,
    pub first: WindowId,
}

impl Rig {
    /// With the options that the page gives.
    pub fn new([columns, rows]: [u32; 2]) -> Self {
        let header = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\x02\x80\0\0\0\x64\x08\x02\0\0\0";
        let file = blorb::write(&[
            (b"Pict", BANNER, b"PNG ", header, ""),
            (b"Snd ", TUNE, b"MOD ", b"a tracker module", ""),
        ]);
        let resources = Resources::new(&Blorb::parse(&file).unwrap());
        let options = Options { fits_screen: true, ..Options::default() };
        let mut glk = Glk::new(Rc::new(Host { resources, options }), columns, rows);
        let first = glk.open_window(None, WindowType::Text, 0).unwrap().unwrap();
        Self { glk, memory: Cells([0; 256]), first }
    }

    /// Splits the first window.
    pub fn open(&mut self, (method, size): (Method, u32), window_type: WindowType) -> WindowId {
        let split = Split { window: self.first, method, size };
        self.glk.open_window(Some(split), window_type, 0).unwrap().unwrap()
    }

    pub fn ask_for_line(&mut self, window: WindowId) {
        let buffer = Array::new(LINE_ADDRESS, 100, Width::Byte);
        self.glk.request_line(&self.memory, window, buffer, 0).unwrap();
    }

    pub fn line(&self, length: u32) -> String {
        text_of(&Array::new(LINE_ADDRESS, length, Width::Byte).read(&self.memory).unwrap())
    }

    pub fn answer(&mut self, input: Input) {
        self.glk.input(&mut self.memory, None, input).unwrap().unwrap();
    }

    /// The one thing that the last call is waiting for.
    pub fn request(&self) -> Request {
        let state = self.glk.state();
        let [request] = state.requests() else { panic!("{state:?}") };
        request.clone()
    }

    pub fn updates(&mut self) -> Vec<Update> {
        self.glk.take_updates(true).into_iter().map(|it| it.update).collect()
    }

    /// How the screen is told to show a window.
    pub fn shown(&self, window: WindowId) -> (WindowKind, Size) {
        fn find(layout: &Layout, wanted: WindowId) -> Option<(WindowKind, Size)> {
            match layout {
                &Layout::Window { id, kind, size, .. } => (id == wanted).then_some((kind, size)),
                Layout::Split { children, .. } => children.iter().find_map(|it| find(it, wanted)),
            }
        }
        find(self.glk.layout(), window).unwrap()
    }
}

pub fn percent(side: Side, size: u32) -> (Method, u32) {
    (Method { side, is_fixed: false, has_border: true }, size)
}

pub fn fixed(side: Side, size: u32) -> (Method, u32) {
    (Method { side, is_fixed: true, has_border: true }, size)
}

pub fn text_of(codes: &[u32]) -> String {
    codes.iter().map(|&it| char::from_u32(it).unwrap()).collect()
}
