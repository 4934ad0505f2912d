//! Tells a status line of words from one that draws. Words can be set apart from their cells, and
//! then stay legible at any width.

use protocol::{Run, text_of};

/// Besides letters and digits, what may stand on each side of a gap between two fields.
const ENDINGS: &str = ".,:!?…%)]\"'”’»";
const BEGINNINGS: &str = "([\"'“‘«¿¡$£€+-−";

/// The status line's fields, if the grid is one row in which neither spaces nor styles draw
/// anything.
pub fn parts(rows: &[Vec<Run>]) -> Option<Vec<String>> {
    let [row] = rows else { return None };
    let text = text_of(row);
    let parts: Vec<_> = text.split("  ").map(str::trim).filter(|it| !it.is_empty()).collect();
    let is_gap = |pair: &[&str]| {
        pair[0].ends_with(|it: char| it.is_alphanumeric() || ENDINGS.contains(it))
            && pair[1].starts_with(|it: char| it.is_alphanumeric() || BEGINNINGS.contains(it))
    };
    let is_plain = |it: &Run| {
        it.style.foreground.is_none() && it.style.bitmap.is_none() && it.choice.is_none()
    };
    // A bar of reverse video is plain if all the text is on it.
    let is_bare = |it: &Run| !it.style.reverse && it.text.trim().is_empty();
    let mut inside = row.iter().skip_while(|it| is_bare(it)).skip_while(|it| it.style.reverse);
    let is_even = row.iter().all(|it| !it.style.reverse) || inside.all(is_bare);
    (row.iter().all(is_plain) && is_even && parts.windows(2).all(is_gap))
        .then(|| parts.into_iter().map(Into::into).collect())
}

/// The heading in a reply that gives the whole of a room's name. A narrow status line shows only the
/// name's start, and may run the score into that.
pub fn heading_for(shown: &str, reply: &str) -> Option<String> {
    const LONGEST_HEADING: usize = 80;
    /// Fewer characters in common could be chance.
    const TELLING: usize = 10;
    let is_heading = |line: &&str| {
        line.chars().count() <= LONGEST_HEADING && !line.ends_with(['.', '!', '?', ':', '"', '”'])
    };
    // A heading may add to the name, as in "Kitchen (on the table)".
    let lines = reply.lines().map(str::trim).filter(is_heading);
    let names: Vec<_> = lines.filter_map(|it| it.split(" (").next()).collect();
    let is_in_full = |name: &&str| {
        let starts = |whole: &str, part| whole.strip_prefix(part).is_some_and(is_addition);
        starts(name, shown) || starts(shown, name)
    };
    if shown.is_empty() || names.iter().any(is_in_full) {
        return Some(shown.into());
    }
    let is_cut = |name: &&str| {
        let shared = name.chars().zip(shown.chars()).take_while(|(a, b)| a == b).count();
        name.starts_with(shown) || shared >= TELLING && shared < name.chars().count()
    };
    names.into_iter().rfind(is_cut).map(Into::into)
}

/// Whether what follows a room's name leaves it the same name.
pub(crate) fn is_addition(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(" (") || rest.starts_with(", ")
}

/// What status lines call moves, in lower case.
const MOVES: &str =
    "moves move turns turn tours coups züge drag turnos movim movimientos ходы ходов ход";

/// The number that a status line gives as its moves: after their name, or in `score/moves` at its end.
pub fn move_count(line: &str) -> Option<u16> {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split([' ', ':', '.']).filter(|it| !it.is_empty()).collect();
    let named = words
        .windows(2)
        .rev()
        .find_map(|pair| pair[1].parse().ok().filter(|_| MOVES.split(' ').any(|it| it == pair[0])));
    named.or_else(|| {
        let (score, moves) = line.trim_end().rsplit_once("  ")?.1.split_once('/')?;
        score.trim().parse::<i32>().ok().and(moves.parse().ok())
    })
}

#[cfg(test)]
mod tests {
    use protocol::Style;

    use super::*;

    /// Text between tildes is in reverse video.
    fn fields(row: &str) -> Option<String> {
        let run = |(index, text): (usize, &str)| Run {
            text: text.into(),
            style: Style { reverse: index % 2 == 1, ..Style::default() },
            choice: None,
        };
        parts(&[row.split('~').enumerate().map(run).collect()]).map(|it| it.join("|"))
    }

    #[test]
    fn words_are_parted_at_their_gaps() {
        assert_eq!(
            fields("~ Yard (on the wall)     Score: -5   [3] ~ ").unwrap(),
            "Yard (on the wall)|Score: -5|[3]"
        );
        assert_eq!(fields("  Time:  7:07pm").unwrap(), "Time:|7:07pm");
    }

    #[test]
    fn moves_are_named_or_follow_the_score() {
        let lines = [
            "Yard   Score: 5  Moves: 12 ",
            "Yard    -5/12",
            "Turn 12",
            "Yard   Score: 5/100",
            "Yard  9:05 am",
            "Room 5/12",
        ];
        assert_eq!(lines.map(move_count), [Some(12), Some(12), Some(12), None, None, None]);
    }

    #[test]
    fn a_name_that_is_cut_short_is_taken_from_the_heading() {
        let reply = "Entrance to the hall is free.\n\nEntrance to the Hall (on the mat)\nA door.";
        for shown in ["Entrance to t", "Entrance to tScore: 5", "Ent"] {
            assert_eq!(heading_for(shown, reply).unwrap(), "Entrance to the Hall");
        }
        assert_eq!(heading_for("Hall", "Hall, in the boat\nHall of Mists").unwrap(), "Hall");
        assert_eq!(heading_for("Entrance to t", "Taken."), None);
    }

    #[test]
    fn a_gauge_keeps_its_cells() {
        for row in [
            "~ Cellar  [====      ]~",
            "Air [     ] 0%",
            "Air |##   |",
            "Air ~   ~    ",
            "~Air  ~    ~ 5~",
        ] {
            assert_eq!(fields(row), None, "{row}");
        }
    }
}
