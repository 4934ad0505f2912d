//! The bitmap machine against `docs/pictures.md`.

mod language;
mod picture;
mod pixels;
