//! What is on the screen, as a list of marks from the bottom up.
//!
//! Painting drops the marks that it hides, and scrolling cuts marks apart, so the list stays about
//! as long as the screen is full.

use std::rc::Rc;

use super::{CHARACTER_WIDTH, LINE_HEIGHT};
use crate::resources::Resources;
use crate::snapshot::{Stored, schema};
use protocol::{Area, Color, DisplayList, Mark, Paint, Placed, Run, Style};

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
    items: DisplayList<Item>,
    /// To be charged to the step's budget.
    pub work: u32,
}

impl Placed for Item {
    #[inline(always)]
    fn place(&self) -> Area {
        self.mark.visible
    }
}

impl Item {
    fn running_text(&self) -> Option<&Run> {
        let Paint::Text(run) = &self.mark.paint else { return None };
        (run.style.bitmap.is_none() && self.caption == Caption::Nothing).then_some(run)
    }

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

    /// Whether `next` carries its text on.
    fn is_continued_by(&self, next: &Self) -> bool {
        let Mark { area, visible, .. } = self.mark;
        let (Paint::Text(before), Paint::Text(after)) = (&self.mark.paint, &next.mark.paint) else {
            return false;
        };
        let beside = Area { x: area.right(), width: next.mark.area.width, ..area };
        visible == area
            && [next.mark.area, next.mark.visible] == [beside; 2]
            && (before.style, &self.caption) == (after.style, &next.caption)
    }

    fn joined(mut self, next: &Self) -> Self {
        if let (Paint::Text(before), Paint::Text(after)) = (&mut self.mark.paint, &next.mark.paint)
        {
            before.text.push_str(&after.text);
        }
        self.mark.area.width += next.mark.area.width;
        self.mark.visible = self.mark.area;
        self
    }

    fn around(&self, hole: Area) -> impl Iterator<Item = Self> {
        self.mark.visible.around(hole).map(|part| self.cropped(part))
    }
}

impl Display {
    pub fn new(screen: Area, colour: Color) -> Self {
        let mut display = Self { screen, items: DisplayList::default(), work: 0 };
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
            let mark = Mark::new(area, area, Paint::Fill(colour));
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
        self.replace_items(visible, gives_way, |shared, item, parts| {
            if is_cut(&item) {
                parts.extend(item.around(shared));
            }
        });
        let last = self.items.pop_if(|last| last.is_continued_by(&new));
        self.items.push(last.map_or(new.clone(), |last| last.joined(&new)));
    }

    /// Moves what is in `area` up, or down if `distance` is negative.
    pub fn scroll(&mut self, area: Area, distance: i32, blank: Color) {
        let area = area.within(self.screen);
        let raised = |it: Area| Area { y: it.y - distance, ..it };
        self.replace_items(
            area,
            |_, _| true,
            |shared, item, parts| {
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
        mut change: impl FnMut(Area, Item, &mut Vec<Item>),
    ) {
        let shared = |item: &Item| item.mark.visible.within(area);
        let changed = self.items.replace(
            area,
            |item| gives_way(item, shared(item)),
            |item, parts| change(shared(&item), item, parts),
        );
        self.work = self.work.saturating_add((self.items.len() / 32 + 16 * changed) as u32);
        if self.items.len() >= MAX_MARKS {
            // The oldest are backgrounds, and the newest are on top.
            let mut items: Vec<_> = self.items.iter().cloned().collect();
            items.drain(MAX_MARKS / 8..items.len() - MAX_MARKS / 2);
            self.items = items.into_iter().collect();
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
        let mark = |it: &Item| Mark {
            running: it.mark.running || it.running_text().is_some(),
            ..it.mark.clone()
        };
        self.items.iter().map(mark).collect()
    }

    /// Notes that the picture which lies there has also gone out among the running text.
    pub fn mark_as_running(&mut self, area: Area) {
        let is_it =
            |it: &Item, _| it.mark.area == area && matches!(it.mark.paint, Paint::Picture(_));
        self.replace_items(area, is_it, |_, mut item, parts| {
            item.mark.running = true;
            parts.push(item);
        });
    }

    /// Each stretch of running text that shows, with its place.
    pub fn running_text(&self) -> impl Iterator<Item = (Area, &Run)> {
        self.items.iter().filter_map(|it| Some((it.mark.visible, it.running_text()?)))
    }

    pub fn has_running_text_at(&mut self, x: i32, y: i32) -> bool {
        self.work = self.work.saturating_add(self.items.len() as u32 / 4);
        self.running_text().any(|(area, _)| area.contains(x, y))
    }

    /// A line for each row of text, and for each picture that has a description. Two spaces stand
    /// for a wide gap.
    pub fn captions(&self) -> Vec<String> {
        let mut items: Vec<_> =
            self.items.iter().filter(|it| it.caption != Caption::Nothing).collect();
        items.sort_by_key(|it| (it.mark.area.y, it.mark.area.x));
        let mut lines: Vec<String> = Vec::new();
        let mut end: Option<(i32, i32)> = None;
        for Item { mark: Mark { area, visible, paint, .. }, caption } in items {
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
            items: self.items.iter().map(Item::to_stored).collect(),
            work: self.work,
        }
    }

    fn from_stored(stored: schema::Display) -> Option<Self> {
        Some(Self {
            screen: Stored::from_stored(stored.screen)?,
            items: Vec::from_stored(stored.items)?.into_iter().collect(),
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
