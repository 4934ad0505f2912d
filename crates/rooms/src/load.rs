//! Makes a machine of an adventure's source or its DAT files, and DAT files of a source.

use formats::adventure::{FILE_NAMES, Folder, LABELS};
use formats::names::subject;
use formats::text::{self, checksum};
use formats::{Load, Program};
use protocol::{Error, ErrorCode, File, Info, Kind, Options, Update};

use crate::RoomMachine;
use crate::adventure::Adventure;
use crate::labels::Labels;
use crate::limits::FILE_BYTES;
use crate::source::{self, Compiled};

impl Load for RoomMachine {
    fn load(program: Program, options: &Options) -> Result<(Self, Info), Error> {
        let ((adventure, info), warnings) = match program {
            Program::AdventureFiles(folder) => (read_folder(&folder)?, Vec::new()),
            Program::AdventureSource(file) => {
                let Compiled { files, labels, warnings, rules, .. } = compile(file, options)?;
                let (mut adventure, info) = read(files.each_ref().map(Vec::as_slice), labels)?;
                adventure.trace_to(&rules);
                ((adventure, info), warnings)
            }
            other => return Err(other.refuse()),
        };
        Ok((Self::new(adventure, options.seed, warnings), info))
    }
}

/// Compiles the source among `files`. Gives its seven files, and the warnings for its author.
///
/// # Errors
/// There is no source, or several, or it has a mistake in it.
pub fn pack(files: Vec<File>, options: &Options) -> Result<(Vec<File>, Vec<Update>), Error> {
    let files = formats::zip::flatten(files, options.compose)?;
    let file = formats::find_source(&files, options.pick.as_deref())?;
    let Compiled { files, labels, mut warnings, mut spelling_warnings, .. } =
        compile(file, options)?;
    warnings.append(&mut spelling_warnings);
    let files = FILE_NAMES.into_iter().zip(files).chain([(LABELS, labels.to_file())]);
    let files: Vec<_> = files.map(|(name, bytes)| File { name: name.into(), bytes }).collect();
    files.iter().try_for_each(check_size)?;
    Ok((files, warnings))
}

fn compile(file: &File, options: &Options) -> Result<Compiled, Error> {
    let subject = subject(&file.name);
    let text = text::decode(&file.bytes).map_err(|error| error.about(&subject))?;
    source::compile(&(options.compose)(text)).map_err(|error| match error.message.contains('\n') {
        true => error.with(|it| it.message = format!("{subject} has mistakes.\n{}", it.message)),
        false => error.about(&format!("{subject} has a mistake.")),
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
        ..Info::default()
    };
    Ok((Adventure::new(files, labels)?, info))
}
