//! What `formats::load` finds among files, and what it says when it finds nothing to play.

mod documents;
mod downloads;
mod editing;
mod files;
mod games;
mod json;
mod metadata;
mod photos;
mod probe;
mod refusals;
mod resource_maps;
