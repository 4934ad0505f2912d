//! Glk alone, through its own methods, with no machine above it. Sections are the specification's.

mod clock;
mod files;
mod fitting;
mod input;
mod rig;
mod sound;
mod styles;
mod windows;
