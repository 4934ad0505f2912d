//! The bitmap machine against `docs/pictures.md`.

mod language;
mod layers;
mod picture;
mod pixels;
mod redrawing;
