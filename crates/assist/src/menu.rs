//! Recognises a menu among fixed-pitch rows, and finds the keys that choose one of its items.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

const MARKERS: [char; 3] = ['>', '*', '→'];
/// Down and up, in the order to try them.
const KEYS: [(&str, &str); 2] = [("ArrowDown", "ArrowUp"), ("n", "p")];

/// A row of fixed-pitch text.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MenuRow {
    pub text: String,
    /// All of it is in reverse video.
    pub is_heading: bool,
}

/// A menu that a story has drawn as text.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct TextMenu {
    pub items: Vec<MenuItem>,
    /// Which of them has the marker.
    pub current: usize,
}

/// One thing to choose.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct MenuItem {
    /// The item's index among the rows.
    pub row: usize,
    pub label: String,
}

/// A menu is one row with a marker before it, and those around it that start in the same column.
pub fn find(rows: &[MenuRow]) -> Option<TextMenu> {
    let mut marked =
        rows.iter().enumerate().filter_map(|(at, row)| Some((at, after_marker(&row.text)?)));
    let (Some((marked_row, marked_text)), None) = (marked.next(), marked.next()) else {
        return None;
    };
    let column = |row: &MenuRow, rest: &str| row.text.chars().count() - rest.chars().count();
    let indent = column(&rows[marked_row], marked_text);
    let item = |(at, row): (usize, &MenuRow)| {
        let text = if at == marked_row { marked_text } else { row.text.trim_start() };
        let is_aligned = !text.is_empty() && column(row, text) == indent;
        let is_item = at == marked_row || is_aligned && !row.is_heading;
        is_item.then(|| MenuItem { row: at, label: label_of(text) })
    };
    let items: Vec<_> = rows.iter().enumerate().filter_map(item).collect();
    let current = items.iter().position(|item| item.row == marked_row)?;
    let is_menu =
        items.len() > 1 && items.iter().all(|it| it.label.contains(char::is_alphanumeric));
    is_menu.then_some(TextMenu { items, current })
}

fn after_marker(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(' ').strip_prefix(MARKERS)?.trim_start_matches(' ');
    rest.starts_with(|it: char| !it.is_whitespace()).then_some(rest)
}

/// A dash stands for the gap between two columns.
fn label_of(text: &str) -> String {
    let columns = text.trim().split("  ").map(|it| it.trim_start_matches(' '));
    columns.filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" – ")
}

/// Presses a story's own keys until its marker is at the wanted item, and then Enter. It gives up
/// if the marker does not come nearer.
#[derive(Debug)]
pub struct MenuWalk {
    wanted: usize,
    /// The label of the wanted item. `None` once the walk is over.
    label: Option<String>,
    current: usize,
    /// Which pair of [`KEYS`] is being tried.
    pair: usize,
    has_started: bool,
}

impl MenuWalk {
    /// `wanted` is an index into the menu's items.
    pub fn new(menu: &TextMenu, wanted: usize) -> Self {
        let label = menu.items.get(wanted).map(|item| item.label.clone());
        Self { wanted, label, current: menu.current, pair: 0, has_started: false }
    }

    /// Call it at each request for a key, with the menu as it then is. `None` when it has
    /// finished or given up.
    pub fn next_key(&mut self, menu: Option<&TextMenu>) -> Option<&'static str> {
        let label = self.label.take()?;
        if std::mem::replace(&mut self.has_started, true) {
            let menu = menu
                .filter(|menu| menu.items.get(self.wanted).is_some_and(|it| it.label == label))?;
            if menu.current == self.current {
                self.pair += 1;
            } else if menu.current.abs_diff(self.wanted) >= self.current.abs_diff(self.wanted) {
                return None;
            }
            self.current = menu.current;
        }
        if self.current == self.wanted {
            return Some("Enter");
        }
        let &(down, up) = KEYS.get(self.pair)?;
        self.label = Some(label);
        Some(if self.current < self.wanted { down } else { up })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A row that ends in a colon is a heading.
    fn menu_in(text: &str) -> Option<TextMenu> {
        let row = |text: &str| MenuRow { text: text.into(), is_heading: text.ends_with(':') };
        find(&text.split('\n').map(row).collect::<Vec<_>>())
    }

    #[test]
    fn the_items_start_in_the_same_column_as_the_marked_one() {
        let menu =
            menu_in("N = next\n   Help:\n   Hints\n   \n → Sound     on \n    More").unwrap();
        let items: Vec<_> = menu.items.iter().map(|it| (it.row, &*it.label)).collect();
        assert_eq!((items, menu.current), (vec![(2, "Hints"), (4, "Sound – on")], 1));
    }

    #[test]
    fn lists_prompts_and_drawings_are_not_menus() {
        for text in ["", "  One\n  Two", "* One\n* Two", "> look", ">\n One", "* ---\n  | a |"] {
            assert_eq!(menu_in(text), None, "{text}");
        }
    }

    fn three_items(current: usize) -> TextMenu {
        TextMenu { current, ..menu_in("> Hints\n  Credits\n  Licence").unwrap() }
    }

    /// The keys given when the marker is at each of these in turn.
    fn walk(wanted: usize, markers: &[usize]) -> String {
        let mut walk = MenuWalk::new(&three_items(markers[0]), wanted);
        let keys = markers.iter().map(|&it| walk.next_key(Some(&three_items(it))).unwrap_or("-"));
        keys.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_walk_tries_the_arrows_and_then_letters() {
        assert_eq!(walk(1, &[1, 1]), "Enter -");
        assert_eq!(walk(2, &[0, 1, 2, 2]), "ArrowDown ArrowDown Enter -");
        assert_eq!(walk(0, &[2, 2, 1, 0]), "ArrowUp p p Enter");
    }

    #[test]
    fn a_walk_gives_up_for_good_if_the_marker_comes_no_nearer() {
        assert_eq!(walk(2, &[0, 0, 0, 2]), "ArrowDown n - -");
        assert_eq!(walk(2, &[1, 0, 2]), "ArrowDown - -");
        assert_eq!(walk(1, &[0, 2]), "ArrowDown -");
        assert_eq!(walk(3, &[0]), "-");
    }

    #[test]
    fn a_walk_gives_up_if_the_menu_goes_or_changes() {
        for next in [None, menu_in("  Yes\n> No")] {
            let mut walk = MenuWalk::new(&three_items(0), 1);
            assert_eq!(walk.next_key(Some(&three_items(0))), Some("ArrowDown"));
            assert_eq!(walk.next_key(next.as_ref()), None);
        }
    }
}
