//! An author drops only the files that have changed.

use crate::names::file_name;

/// Files with these extensions are no game alone, so they are for the picture in play.
const FOR_THE_PICTURE: [&str; 5] = [".png", ".jpg", ".jpeg", ".webp", ".json"];

/// The name that each dropped file takes among the game's `own`, if each replaces one by its name
/// or adds to its picture. `None` if they are to be opened by themselves.
pub fn revise(own: &[String], dropped: &[String], has_picture: bool) -> Option<Vec<String>> {
    let plain = |path: &str| file_name(path).to_lowercase();
    // A script names its images from its own folder.
    let script = own.iter().find(|it| plain(it).ends_with(".bvm")).or(own.first())?;
    let folder = &script[..script.len() - file_name(script).len()];
    let (mut names, mut replaced) = (Vec::new(), 0);
    for path in dropped {
        let name = plain(path);
        let is_loose = name.len() == path.len();
        let is_addition = is_loose && FOR_THE_PICTURE.iter().any(|it| name.ends_with(it));
        let mut namesakes = own.iter().filter(|it| plain(it) == name);
        let new = match (namesakes.next(), namesakes.next()) {
            (Some(only), None) => only.clone(),
            (None, _) if has_picture && is_addition => format!("{folder}{path}"),
            _ => return None,
        };
        if names.contains(&new) {
            return None;
        }
        replaced += usize::from(own.contains(&new));
        names.push(new);
    }
    (!names.is_empty() && replaced < own.len()).then_some(names)
}

#[cfg(test)]
mod tests {
    fn revise(own: &str, dropped: &str, has_picture: bool) -> Option<String> {
        let list = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        super::revise(&list(own), &list(dropped), has_picture).map(|it| it.join(" "))
    }

    #[test]
    fn a_file_replaces_its_namesake_and_an_image_joins_the_script() {
        assert_eq!(revise("a/w.z6 a/w.blb", "W.Z6", false).unwrap(), "a/w.z6");
        assert_eq!(revise("w.z5 art/p.bvm", "p.bvm x.png", true).unwrap(), "art/p.bvm art/x.png");
    }

    #[test]
    fn anything_else_is_opened_by_itself() {
        for (own, dropped, has_picture) in [
            ("w.z6 w.blb", "w.z6 w.blb", false),
            ("w.z6 w.blb", "x.png", false),
            ("w.z6 w.blb", "", false),
            ("p.bvm a.png", "a.png other.z5", true),
            ("p.bvm a.png", "new/b.png", true),
            ("p.bvm a.png", "1/a.png 2/a.png", true),
            ("p.json 1/a.png 2/a.png", "a.png", true),
        ] {
            assert_eq!(revise(own, dropped, has_picture), None, "{dropped} on {own}");
        }
    }
}
