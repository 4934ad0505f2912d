//! Which Blorb goes with a story that has none around it.

use protocol::{Error, ErrorCode, File};

use crate::blorb::Blorb;
use crate::names::{is_named_alike, subject};
use crate::paths::Paths;
use crate::survey::{Candidate, Form, Survey};

/// By what the Blorb states, or else by its name. `None` if neither tells.
fn goes_with((file, blorb): &(&File, Blorb), name: &str, code: &[u8]) -> Option<bool> {
    blorb.is_for(code).or(is_named_alike(&file.name, name).then_some(true))
}

/// Takes the story's Blorb out of the survey. Those that seem to be meant for it, and are not, join
/// the refusals. `is_only_game` is false if it has been picked from among others.
///
/// # Errors
/// The story's Blorb is damaged.
pub fn take<'a>(
    survey: &mut Survey<'a>,
    (name, code): (&str, &[u8]),
    is_only_game: bool,
) -> Result<Option<(&'a File, Blorb<'a>)>, Error> {
    let Survey { resources, refusals, .. } = survey;
    let verdicts: Vec<_> = resources.iter().map(|it| goes_with(it, name, code)).collect();
    let is_only_blorb = is_only_game && verdicts == [None];
    let place = verdicts.iter().position(|&it| it == Some(true) || is_only_blorb);
    if let Some(place) = place {
        return Ok(Some(resources.swap_remove(place)));
    }
    let is_its_own = |it: &File| Blorb::recognise(&it.bytes) && is_named_alike(&it.name, name);
    if let Some((_, refusal)) = refusals.iter().find(|(it, _)| is_its_own(it)) {
        return Err(refusal.clone());
    }
    for (&(file, _), verdict) in resources.iter().zip(verdicts) {
        let message = match verdict {
            Some(_) => "is for another story, or another release of this one.",
            None => "holds pictures or sounds, but is not named like the story.",
        };
        if is_only_game || is_named_alike(&file.name, name) {
            refusals
                .push((file, Error::new(ErrorCode::NoStory, message).about(&subject(&file.name))));
        }
    }
    Ok(None)
}

/// Whether a Blorb that came by itself is for a story among `files`. `None` if that cannot be told.
pub fn belongs_to(blorb: Vec<File>, files: Vec<File>) -> Option<bool> {
    let [blorb, files] = [blorb, files].map(|it| crate::unpack(it, str::to_owned).ok());
    let (blorb, files) = (blorb?.files, files?.files);
    let [resources, games] =
        [&blorb, &files].map(|it| Survey::of(it, &Paths::new(it, str::to_owned)));
    let blorb = resources.resources.first()?;
    let verdicts = games.candidates.iter().map(|Candidate { file, form }| match form {
        Form::Story(code, None) => goes_with(blorb, &file.name, code),
        _ => Some(false),
    });
    verdicts.max_by_key(|it| [Some(false), None, Some(true)].iter().position(|rank| rank == it))?
}
