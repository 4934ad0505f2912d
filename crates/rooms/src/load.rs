//! Makes a machine of an adventure's source or its DAT files, and DAT files of a source.

use formats::adventure::{FILE_NAMES, Folder, LABELS};
use formats::names::{file_name, subject};
use formats::text::{self, checksum};
use formats::{Load, Program};
use protocol::{Error, ErrorCode, File, Info, Kind, Options, Update};

use crate::RoomMachine;
use crate::adventure::Adventure;
use crate::labels::Labels;
use crate::limits::FILE_BYTES;
use crate::pictures;
use crate::source::{self, Compiled, Mistake};

impl Load for RoomMachine {
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error> {
        let ((mut adventure, mut info), warnings, owner, all) = match program {
            Program::AdventureFiles(folder, all) => {
                (read_folder(&folder)?, Vec::new(), folder.labels(), all)
            }
            Program::AdventureSource(file, all) => {
                let Compiled { files, labels, warnings, rules, .. } = compile(file, options)?;
                let (mut adventure, info) = read(files.each_ref().map(Vec::as_slice), labels)?;
                adventure.trace_to(&rules);
                ((adventure, info), warnings, Some(file), all)
            }
            other => return Err(other.refuse()),
        };
        let found =
            pictures::find(&adventure.labels, owner.map_or("", |it| &it.name), all, options)?;
        for (file, label) in found.into_iter().zip(&adventure.labels.pictures) {
            adventure.pictures.push(pictures::read(file, &label.description)?);
            if !info.pictures.contains(&file.name) {
                info.pictures.push(file.name.clone());
                adventure.picture_files.push(file.clone());
            }
        }
        let warnings = warnings.iter().map(Mistake::to_warning).collect();
        Ok((Self::new(adventure, options.seed, warnings), info))
    }
}

/// Compiles the source among `files`. Gives its seven files and its pictures, and the warnings for its author.
///
/// # Errors
/// There is no source, or several, or it has a mistake in it.
pub fn pack(files: Vec<File>, options: &Options) -> Result<(Vec<File>, Vec<Update>), Error> {
    let files = formats::zip::unpack(files, options.compose)?;
    let file = formats::find_source(&files.files, options.pick.as_deref());
    let file = file.map_err(|error| match files.refusals.first() {
        Some((_, refusal)) if error.code == ErrorCode::Unrecognised => refusal.clone(),
        _ => error,
    })?;
    let Compiled { files: dats, labels, warnings, spelling_warnings, .. } = compile(file, options)?;
    let warnings = warnings.iter().map(Mistake::to_warning).chain(spelling_warnings).collect();
    let mut pictures = Vec::new();
    for (found, label) in pictures::find(&labels, &file.name, &files.files, options)?
        .into_iter()
        .zip(&labels.pictures)
    {
        // All go in one folder, where they are found by their names alone.
        let name = file_name(&label.file).to_owned();
        pictures::read(found, "")?;
        pictures.push(formats::photo::cleaned(File { name, bytes: found.bytes.clone() }));
    }
    let files = FILE_NAMES.into_iter().zip(dats).chain([(LABELS, labels.to_file())]);
    let mut files: Vec<_> = files.map(|(name, bytes)| File { name: name.into(), bytes }).collect();
    files.iter().try_for_each(check_size)?;
    for picture in pictures {
        match files.iter().find(|it| it.name.eq_ignore_ascii_case(&picture.name)) {
            Some(namesake) if namesake.bytes == picture.bytes => {}
            Some(_) => {
                return Err(Error::new(
                    ErrorCode::Unsupported,
                    "is the name of two files. Rename one.",
                )
                .about(&subject(&picture.name)));
            }
            None => files.push(picture),
        }
    }
    Ok((files, warnings))
}

fn compile(file: &File, options: &Options) -> Result<Compiled, Error> {
    let subject = subject(&file.name);
    let text = text::decode(&file.bytes).map_err(|error| error.about(&subject))?;
    source::compile(&(options.compose)(text)).map_err(|mistakes| {
        let lines: String = mistakes.iter().map(|it| format!("\n{}", it.to_error())).collect();
        match mistakes[0].to_error() {
            only if mistakes.len() == 1 => only.about(&format!("{subject} has a mistake.")),
            first => first.with(|it| it.message = format!("{subject} has mistakes.{lines}")),
        }
    })
}

fn check_size(file: &File) -> Result<(), Error> {
    let refusal =
        Error::new(ErrorCode::TooLarge, "is over 4 MiB, the limit for a file of an adventure.");
    if file.bytes.len() > FILE_BYTES { Err(refusal.about(&subject(&file.name))) } else { Ok(()) }
}

fn read_folder(folder: &Folder) -> Result<(Adventure, Info), Error> {
    let files = folder.dat_files()?;
    folder.files().try_for_each(check_size)?;
    let labels = folder.labels().map(|file| {
        let labels = text::decode(&file.bytes).and_then(Labels::parse);
        labels.map_err(|error| error.about(&subject(&file.name)))
    });
    read(files, labels.transpose()?.unwrap_or_default())
        .map_err(|error| error.about(&format!("{} cannot be played.", folder.subject())))
}

fn read(files: [&[u8]; 6], labels: Labels) -> Result<(Adventure, Info), Error> {
    // A history holds the labels that were on show, so other labels make another release.
    let sum = checksum(&[&checksum(&files).to_le_bytes(), &labels.to_file()]);
    let info = Info {
        kind: Kind::Adventure,
        id: format!("adventure-{sum:08x}"),
        title: labels.title.clone().unwrap_or_default(),
        author: labels.author.clone(),
        language: Some(labels.language.clone().unwrap_or_else(|| "fr".into())),
        classroom: labels.classroom,
        allows_undo: labels.undo,
        identity: labels.identity(),
        ..Info::default()
    };
    let adventure = Adventure::new(files, labels)?;
    let asks_first_name = adventure.uses_first_name;
    Ok((adventure, Info { asks_first_name, ..info }))
}
