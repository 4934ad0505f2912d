//! What is on the screen, as a list of marks from the bottom up.
//!
//! Painting drops the marks that it hides, and scrolling cuts marks apart, so the list stays about
//! as long as the screen is full.

use std::rc::Rc;

use super::{CHARACTER_WIDTH, LINE_HEIGHT};
use crate::resources::Resources;
use crate::snapshot::{Stored, schema};
use protocol::{Area, Color, Mark, Paint, Run, Style};

/// Scopa draws its French cards stroke by stroke, and a table of them takes over 11,000.
const MAX_MARKS: usize = 65_536;

#[derive(Clone)]
struct Item {
    mark: Mark,
    caption: Caption,
}

/// What a mark says to someone who cannot see it.
#[derive(Clone, PartialEq)]
pub enum Caption {
    Nothing,
    OwnText,
    Description(Rc<str>),
}

#[derive(Clone)]
pub struct Display {
    screen: Area,
    items: Vec<Item>,
    /// To be charged to the step's budget.
    pub work: u32,
}

impl Item {
    /// Text loses the characters that no longer show.
    fn cropped(&self, visible: Area) -> Self {
        let mut item = self.clone();
        let Mark { area, paint, .. } = &mut item.mark;
        if let Paint::Text(Run { text, .. }) = paint {
            let first = (visible.x - area.x) / CHARACTER_WIDTH;
            let count = (visible.right() - 1 - area.x) / CHARACTER_WIDTH + 1 - first;
            *text = text.chars().skip(first as usize).take(count as usize).collect();
            (area.x, area.width) = (area.x + first * CHARACTER_WIDTH, count * CHARACTER_WIDTH);
        }
        item.mark.visible = visible;
        item
    }

    fn around(&self, hole: Area) -> impl Iterator<Item = Self> {
        self.mark.visible.around(hole).map(|part| self.cropped(part))
    }
}

impl Display {
    pub fn new(screen: Area, colour: Color) -> Self {
        let mut display = Self { screen, items: Vec::new(), work: 0 };
        display.fill(screen, Some(colour));
        display
    }

    /// Whether it is a display of `screen`, with nothing showing outside that.
    pub fn fits(&self, screen: Area) -> bool {
        let is_inside = |item: &Item| item.mark.visible.within(screen) == item.mark.visible;
        self.screen == screen && self.items.iter().all(is_inside)
    }

    /// With no colour, which is transparent, nothing happens (§8.3.6).
    pub fn fill(&mut self, area: Area, colour: Option<Color>) {
        if let Some(colour) = colour {
            let mark = Mark { area, visible: area, paint: Paint::Fill(colour) };
            self.paint(mark, Caption::Nothing, true);
        }
    }

    pub fn paint(&mut self, mark: Mark, caption: Caption, is_opaque: bool) {
        let visible = mark.visible.within(mark.area).within(self.screen);
        if visible.is_empty() {
            return;
        }
        let new = Item { mark, caption }.cropped(visible);
        // Text is cut so that captions stay true. Cutting all else would shatter backgrounds.
        let is_cut = |item: &Item| is_opaque && matches!(item.mark.paint, Paint::Text(_));
        let gives_way = |item: &Item, shared| {
            is_cut(item) || is_opaque && shared == item.mark.visible || item.mark == new.mark
        };
        self.replace_items(visible, gives_way, |item, shared, parts| {
            if is_cut(&item) {
                parts.extend(item.around(shared));
            }
        });
        if !self.continue_text(&new) {
            self.items.push(new);
        }
    }

    /// Joins `new` to the last mark, if it carries that one's text on.
    fn continue_text(&mut self, new: &Item) -> bool {
        let Some(Item { mark: last, caption }) = self.items.last_mut() else { return false };
        let (Paint::Text(before), Paint::Text(after)) = (&mut last.paint, &new.mark.paint) else {
            return false;
        };
        let next = Area { x: last.area.right(), width: new.mark.area.width, ..last.area };
        let is_joined = last.visible == last.area
            && [new.mark.area, new.mark.visible] == [next; 2]
            && (before.style, &*caption) == (after.style, &new.caption);
        if is_joined {
            before.text.push_str(&after.text);
            last.area.width += next.width;
            last.visible = last.area;
        }
        is_joined
    }

    /// Moves what is in `area` up, or down if `distance` is negative.
    pub fn scroll(&mut self, area: Area, distance: i32, blank: Color) {
        let area = area.within(self.screen);
        let raised = |it: Area| Area { y: it.y - distance, ..it };
        self.replace_items(
            area,
            |_, _| true,
            |item, shared, parts| {
                parts.extend(item.around(shared));
                let mut moved = item.cropped(shared);
                (moved.mark.area, moved.mark.visible) =
                    (raised(moved.mark.area), raised(shared).within(area));
                parts.extend(Some(moved).filter(|it| !it.mark.visible.is_empty()));
            },
        );
        let y = if distance > 0 { area.bottom() - distance } else { area.y };
        self.fill(Area { y, height: distance.abs(), ..area }.within(area), Some(blank));
    }

    /// Replaces each item that reaches into `area` and `gives_way` with the parts that `change`
    /// leaves of it. Both are told the area that is shared.
    fn replace_items(
        &mut self,
        area: Area,
        gives_way: impl Fn(&Item, Area) -> bool,
        mut change: impl FnMut(Item, Area, &mut Vec<Item>),
    ) {
        let is_changed = |item: &Item| {
            item.mark.visible.meets(area) && gives_way(item, item.mark.visible.within(area))
        };
        let count = self.items.len();
        let kept = self.items.iter().position(is_changed).unwrap_or(count);
        self.work = self.work.saturating_add((kept / 2 + 8 * (count - kept)) as u32);
        for item in self.items.split_off(kept) {
            if is_changed(&item) {
                let shared = item.mark.visible.within(area);
                change(item, shared, &mut self.items);
            } else {
                self.items.push(item);
            }
        }
        if self.items.len() >= MAX_MARKS {
            // The oldest are backgrounds, and the newest are on top.
            self.items.drain(MAX_MARKS / 8..self.items.len() - MAX_MARKS / 2);
        }
    }

    /// Showing it would take longer than a step's drawing.
    pub fn is_crowded(&self) -> bool {
        self.items.len() > 2048
    }

    /// In text, that of its background.
    pub fn colour_at(&mut self, x: i32, y: i32, resources: &Resources) -> Option<Color> {
        /// Each takes decoding.
        const MAX_PICTURES: usize = 16;
        let under = self.items.iter().rev().filter(|item| item.mark.visible.contains(x, y));
        self.work = self.work.saturating_add(self.items.len() as u32);
        under.take(MAX_PICTURES).find_map(|Item { mark: Mark { area, paint, .. }, .. }| match paint
        {
            Paint::Fill(colour) => Some(*colour),
            Paint::Text(Run { style: Style { background, .. }, .. }) => *background,
            Paint::Picture(name) => {
                let place = [(x - area.x, area.width), (y - area.y, area.height)];
                let place = place.map(|(at, size)| (f64::from(at) + 0.5) / f64::from(size));
                let (colour, work) = resources.sample(name, place);
                self.work = self.work.saturating_add(work);
                colour
            }
        })
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.items.iter().map(|item| item.mark.clone()).collect()
    }

    /// A line for each row of text, and for each picture that has a description. Two spaces stand
    /// for a wide gap.
    pub fn captions(&self) -> Vec<String> {
        let mut items: Vec<_> =
            self.items.iter().filter(|it| it.caption != Caption::Nothing).collect();
        items.sort_by_key(|it| (it.mark.area.y, it.mark.area.x));
        let mut lines: Vec<String> = Vec::new();
        let mut end: Option<(i32, i32)> = None;
        for Item { mark: Mark { area, visible, paint }, caption } in items {
            match (caption, paint, lines.last_mut(), end) {
                (Caption::Description(text), ..) => {
                    lines.push(format!("[{text}]"));
                    end = None;
                    continue;
                }
                _ if 2 * visible.height < LINE_HEIGHT => continue,
                (_, Paint::Text(run), Some(line), Some((x, y))) if y == area.y => {
                    line.extend(std::iter::repeat_n(
                        ' ',
                        i32::clamp(area.x - x + 7, 0, 16) as usize / 8,
                    ));
                    line.push_str(&run.text);
                }
                (_, Paint::Text(run), ..) => lines.push(run.text.clone()),
                _ => {}
            }
            end = Some((area.right(), area.y));
        }
        let tidy = |line: &String| {
            let parts = line.split("  ").map(str::trim).filter(|part| !part.is_empty());
            parts.collect::<Vec<_>>().join("  ")
        };
        let mut lines: Vec<_> = lines.iter().map(tidy).filter(|line| !line.is_empty()).collect();
        lines.dedup();
        lines
    }
}

impl Stored for Display {
    type Schema = schema::Display;

    fn to_stored(&self) -> schema::Display {
        schema::Display {
            screen: self.screen.to_stored(),
            items: self.items.to_stored(),
            work: self.work,
        }
    }

    fn from_stored(stored: schema::Display) -> Option<Self> {
        Some(Self {
            screen: Stored::from_stored(stored.screen)?,
            items: Stored::from_stored(stored.items)?,
            work: stored.work,
        })
    }
}

impl Stored for Item {
    type Schema = schema::DisplayItem;

    fn to_stored(&self) -> schema::DisplayItem {
        let caption = match &self.caption {
            Caption::Nothing => schema::Caption::Nothing,
            Caption::OwnText => schema::Caption::OwnText,
            Caption::Description(text) => schema::Caption::Description(text.to_string()),
        };
        schema::DisplayItem { mark: self.mark.to_stored(), caption }
    }

    fn from_stored(stored: schema::DisplayItem) -> Option<Self> {
        let caption = match stored.caption {
            schema::Caption::Nothing => Caption::Nothing,
            schema::Caption::OwnText => Caption::OwnText,
            schema::Caption::Description(text) => Caption::Description(text.into()),
        };
        Some(Self { mark: Mark::from_stored(stored.mark)?, caption })
    }
}
