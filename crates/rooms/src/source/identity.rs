//! The line that gives an adventure its id: `# triptych-id: ID`, and then any former title in
//! brackets. It is a comment so that a tablet with an earlier Triptych still plays the adventure.

use protocol::Identity;

use super::scanner::Scanner;

const OPENING: &str = "triptych-id:";

/// The identity on the first such line of a source.
pub fn identity_in(text: &str) -> Option<Identity> {
    formats::text::lines(text).find_map(read)
}

fn read(line: &str) -> Option<Identity> {
    let (opening, rest) =
        line.trim().strip_prefix('#')?.trim_start().split_at_checked(OPENING.len())?;
    let (id, title) = rest.trim_start().split_once(' ').unwrap_or((rest.trim_start(), ""));
    let title = title.trim_start().strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    (opening.eq_ignore_ascii_case(OPENING) && !id.is_empty())
        .then(|| Identity { id: id.to_lowercase(), former_title: title.map(Into::into) })
}

/// Parts a source into the text that its author sees, and its line of identity. A source that has
/// none gets one with `new_id`. If it `may_be_shared` already and is for a class, that line also has
/// its title, which its readers' places and results are under.
pub fn split_identity(text: &str, new_id: &str, may_be_shared: bool) -> (String, String) {
    let seen: String = text.split_inclusive('\n').filter(|it| read(it).is_none()).collect();
    let former_title = class_title(text).filter(|_| may_be_shared);
    let Identity { id, former_title } =
        identity_in(text).unwrap_or(Identity { id: new_id.into(), former_title });
    let title = former_title.map(|it| format!(" ({it})")).unwrap_or_default();
    (seen, format!("# {OPENING} {id}{title}"))
}

/// The title of a classroom adventure, even one with mistakes in it.
fn class_title(text: &str) -> Option<String> {
    let lines = || formats::text::lines(text).map(|it| Scanner::new(it, 1, true));
    lines().find(|&(mut it)| it.take("classroom") && it.take(":") && it.take("yes"))?;
    lines().find_map(|mut it| (it.take("adventure") && it.take(":")).then(|| it.rest.into()))
}

#[test]
fn a_source_keeps_its_identity_or_gets_one() {
    let class = "Aventure : L’œuf (2)\nclasse: oui\n";
    for (text, may_be_shared, seen, line) in [
        ("room a\n", true, "room a\n", "new"),
        (class, false, class, "new"),
        (class, true, class, "new (L’œuf (2))"),
        ("room a\n#Triptych-ID:  K1 (A (b))\n# id: 3", true, "room a\n# id: 3", "k1 (A (b))"),
        ("# triptych-id: a\nroom a\n# triptych-id: b", true, "room a\n", "a"),
    ] {
        let expected = (seen.into(), format!("# triptych-id: {line}"));
        assert_eq!(split_identity(text, "new", may_be_shared), expected);
    }
}
