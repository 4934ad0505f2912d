//! Sorts a folder of downloads into games, each with the files that go with it.
//!
//! A file goes with the game in its folder or zip. Where there are several, it goes with the one
//! that it is named like. Where there is none, the folder above is tried.

use std::collections::HashSet;
use std::ptr;

use protocol::{Error, File, Options};

use crate::limits::Allowance;
use crate::names::{file_name, stem};
use crate::paths::{Paths, tidy};
use crate::survey::{Form, Survey};
use crate::{web_release, zip};

/// A zip of zips is usual, and a zip that holds itself would never end.
const MAX_DEPTH: usize = 3;

#[derive(Default)]
pub struct Collection {
    /// Each starts with the game's own file.
    pub games: Vec<Vec<File>>,
    /// Those that go with no game.
    pub strays: Vec<File>,
    /// A sentence for each file that is passed over for a known reason.
    pub refusals: Vec<String>,
}

/// # Errors
/// They are past a limit.
pub fn sort(files: Vec<File>, options: &Options) -> Result<Collection, Error> {
    let mut collection = Collection::default();
    let files = unpack(files, options, &mut collection.refusals)?;
    let survey = Survey::of(&files, &Paths::new(&files, options.compose));
    let games: Vec<_> =
        survey.candidates.iter().filter(|it| !matches!(it.form, Form::Picture(_))).collect();
    let names: Vec<_> = games.iter().map(|it| it.file.name.to_lowercase()).collect();
    let refused: HashSet<_> = survey.refusals.iter().map(|it| ptr::from_ref(it.0)).collect();
    collection.refusals.extend(survey.refusals.iter().map(|it| it.1.message.clone()));
    collection.games = games.iter().map(|it| vec![it.file.clone()]).collect();
    for file in files.iter().filter(|&it| {
        !refused.contains(&ptr::from_ref(it)) && !games.iter().any(|game| ptr::eq(game.file, it))
    }) {
        if crate::is_saved_position(&file.bytes) {
            let advice = "is a saved position. Open its story, and drop it there.";
            collection.refusals.push(format!("“{}” {advice}", file.name));
            continue;
        }
        let is_part = |form: &Form| matches!(form, Form::Folder(it) if it.files().any(|it| ptr::eq(it, file)));
        match games
            .iter()
            .position(|it| is_part(&it.form))
            .or_else(|| owner(&file.name.to_lowercase(), &names))
        {
            Some(game) => collection.games[game].push(file.clone()),
            None => collection.strays.push(file.clone()),
        }
    }
    Ok(collection)
}

/// A zip becomes a folder of its name.
fn unpack(
    files: Vec<File>,
    options: &Options,
    refusals: &mut Vec<String>,
) -> Result<Vec<File>, Error> {
    let (mut pending, mut all): (Vec<_>, _) =
        (files.into_iter().rev().map(|it| (it, 0)).collect(), Vec::new());
    let mut allowance = Allowance::default();
    while let Some((file, depth)) = pending.pop() {
        let (name, is_zip) = (tidy(&file.name), zip::is_zip(&file.bytes));
        let unpacked = zip::unpack(vec![file], options.compose)?;
        refusals.extend(unpacked.refusals.iter().map(|it| it.1.message.clone()));
        if unpacked.files.first().is_some_and(|it| it.name.starts_with("triptych-")) && is_zip {
            refusals.push(format!("“{name}” is a playthrough or a backup. Drop it by itself."));
            continue;
        }
        for mut file in unpacked.files {
            allowance.admit(file.bytes.len() as u64)?;
            file.name =
                if is_zip { format!("{name}/{}", tidy(&file.name)) } else { tidy(&file.name) };
            if zip::is_zip(&file.bytes) && depth < MAX_DEPTH {
                pending.push((file, depth + 1));
            } else {
                web_release::unwrap(&mut file);
                all.push(file);
            }
        }
    }
    Ok(all)
}

/// All the paths are in lower case.
fn owner(path: &str, games: &[String]) -> Option<usize> {
    let mut folders = path.rmatch_indices('/').map(|(at, _)| &path[..=at]).chain([""]);
    let within = |folder: &str| {
        (0..games.len()).filter(|&it| games[it].starts_with(folder)).collect::<Vec<_>>()
    };
    let (folder, near) =
        folders.find_map(|folder| Some((folder, within(folder))).filter(|it| !it.1.is_empty()))?;
    // Its own name may be like the game's, or that of the zip or folder that it is in.
    let is_alike = |&game: &usize| {
        [file_name(path), &path[folder.len()..]].iter().any(|it| it.starts_with(stem(&games[game])))
    };
    if let [only] = near[..] {
        Some(only)
    } else {
        near.into_iter().filter(is_alike).max_by_key(|&it| stem(&games[it]).len())
    }
}

#[test]
fn a_file_goes_with_the_game_in_its_folder_or_the_one_named_like_it() {
    let games = ["pile/zork.z3", "pile/zork2.z3", "pile/a.zip/game/story.z5"].map(String::from);
    for (path, expected) in [
        ("pile/a.zip/extras/map.pdf", Some(2)),
        ("pile/zork2-map.pdf", Some(1)),
        ("pile/zork.txt", Some(0)),
        ("pile/maps/zork.png", Some(0)),
        ("pile/zork2 feelies.zip/letter.pdf", Some(1)),
        ("pile/readme.txt", None),
    ] {
        assert_eq!(owner(path, &games), expected, "{path}");
    }
}

#[test]
fn a_saved_position_is_passed_over_as_one() {
    let save = File { name: "pile/zork.sav".into(), bytes: b"FORM\0\0\0\x04IFZS".into() };
    let Collection { strays, refusals, .. } = sort(vec![save], &Options::default()).unwrap();
    assert!(strays.is_empty() && refusals[0].starts_with("“pile/zork.sav” is a saved position"));
}
