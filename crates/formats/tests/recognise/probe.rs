//! A machine that runs nothing, and only says which program it was given.

use formats::{Load, Program};
use protocol::{
    Error, File, Info, Input, Inspect, Inspection, Layout, Machine, Options, Output, WindowId,
};

#[derive(Debug, PartialEq)]
pub enum Found {
    Story {
        length: usize,
        has_blorb: bool,
    },
    Source,
    DatFiles,
    /// With the names of its images.
    Picture(Vec<String>),
}

pub fn find(files: Vec<File>) -> Result<(Found, Info), Error> {
    formats::load(files, &Options::default())
}

pub fn pick(files: Vec<File>, name: &str) -> Result<(Found, Info), Error> {
    formats::load(files, &Options { pick: Some(name.into()), ..Options::default() })
}

/// The names of the files that the game is made of.
pub fn used(files: Vec<File>, pick: &str) -> Vec<String> {
    let options = Options { pick: Some(pick.into()), keeps_files: true, ..Options::default() };
    let opened = formats::open::<Found>(files, &options).unwrap();
    let again = formats::load::<Found>(opened.files.used.clone(), &Options::default()).unwrap();
    assert_eq!((again.0, again.1.title), (opened.machine, opened.info.title));
    opened.files.used.into_iter().map(|it| it.name).collect()
}

impl Load for Found {
    fn load(program: Program, _: &Options) -> Result<(Self, Info), Error> {
        let found = match program {
            Program::Story { code, blorb } => {
                Self::Story { length: code.len(), has_blorb: blorb.is_some() }
            }
            Program::AdventureSource(..) => Self::Source,
            Program::AdventureFiles(folder, _) => folder.dat_files().map(|_| Self::DatFiles)?,
            Program::Picture(it) => {
                Self::Picture(it.images.into_iter().map(|it| it.name).collect())
            }
        };
        Ok((found, Info::default()))
    }
}

impl Machine for Found {
    fn step(&mut self, _: u32) -> Result<Output, Error> {
        unreachable!()
    }

    fn input(&mut self, _: Option<WindowId>, _: Input) -> Result<(), Error> {
        unreachable!()
    }

    fn layout(&self) -> &Layout {
        unreachable!()
    }
}

impl Inspect for Found {
    fn listing(&self, _: Option<u32>) -> Result<String, Error> {
        unreachable!()
    }

    fn next_instruction(&self) -> Option<u32> {
        unreachable!()
    }

    fn inspect(&self, _: Option<u32>) -> Inspection {
        unreachable!()
    }
}
