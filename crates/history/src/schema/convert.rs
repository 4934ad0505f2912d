//! Between the stored values and the protocol's.

use protocol::{
    Area, Bitmap, Caret, Channel, Color, Input, Mark, Milestone, Paint, Run, Seed, Start, Style,
    Time, Update,
};

use super::values as stored;

impl From<Start> for stored::Start {
    fn from(Start { seed, columns, rows }: Start) -> Self {
        let (Seed::Own(number) | Seed::Frotz(number)) = seed;
        Self { is_frotz_seed: matches!(seed, Seed::Frotz(_)), seed: number, columns, rows }
    }
}

impl From<stored::Start> for Start {
    fn from(stored::Start { is_frotz_seed, seed, columns, rows }: stored::Start) -> Self {
        let seed = if is_frotz_seed { Seed::Frotz(seed) } else { Seed::Own(seed) };
        Self { seed, columns, rows }
    }
}

impl stored::Input {
    /// `None` for a picture's inputs, and for ticks, which are counted instead.
    pub fn of(input: Input) -> Option<Self> {
        Some(match input {
            Input::Line { text, terminator } => Self::Line { text, terminator },
            Input::Key { key } => Self::Key(key),
            Input::Click { x, y, buttons, double, text } => {
                Self::Click { x, y, buttons, double, text }
            }
            Input::Menu { id, item, text } => Self::Menu { id, item, text },
            Input::SoundEnded { id } => Self::SoundEnded(id),
            Input::Choice { id } => Self::Choice(id),
            Input::Saved => Self::Saved,
            Input::File { bytes } => Self::File(bytes),
            Input::Cancel => Self::Cancel,
            Input::Resize { columns, rows } => Self::Resize { columns, rows },
            Input::Tick
            | Input::Status { .. }
            | Input::Color { .. }
            | Input::Script { .. }
            | Input::Image { .. } => return None,
        })
    }
}

impl From<stored::Input> for Input {
    fn from(input: stored::Input) -> Self {
        use stored::Input::*;
        match input {
            Line { text, terminator } => Self::Line { text, terminator },
            Key(key) => Self::Key { key },
            Click { x, y, buttons, double, text } => Self::Click { x, y, buttons, double, text },
            Menu { id, item, text } => Self::Menu { id, item, text },
            SoundEnded(id) => Self::SoundEnded { id },
            Choice(id) => Self::Choice { id },
            Saved => Self::Saved,
            File(bytes) => Self::File { bytes },
            Cancel => Self::Cancel,
            Resize { columns, rows } => Self::Resize { columns, rows },
        }
    }
}

impl stored::Update {
    /// `None` for an update that leaves nothing on the screen.
    pub fn of(update: &Update) -> Option<Self> {
        let runs = |runs: &Vec<Run>| runs.iter().map(Into::into).collect();
        Some(match update {
            Update::Text { runs: all } => Self::Text(runs(all)),
            Update::Clear { foreground, background } => Self::Clear {
                foreground: foreground.map(|it| it.0),
                background: background.map(|it| it.0),
            },
            &Update::Status { ref location, score, moves, time } => {
                let time = time.map(|it| (it.hours, it.minutes));
                Self::Status { location: location.clone(), score, moves, time }
            }
            &Update::Grid { columns, ref rows } => {
                Self::Grid { columns, rows: rows.iter().map(runs).collect() }
            }
            Update::Box { rows } => Self::Box(rows.iter().map(runs).collect()),
            &Update::Canvas { width, height, ref marks, caret, ref captions } => Self::Canvas {
                width,
                height,
                marks: marks.iter().map(Into::into).collect(),
                caret: stored::Caret {
                    area: stored_area(caret.area),
                    color: caret.color.0,
                    hidden: caret.hidden,
                },
                captions: captions.clone(),
            },
            &Update::Sound { id, channel, ref resource, volume, times, queued } => {
                let (is_music, resource) = (channel == Channel::Music, resource.clone());
                Self::Sound { id, is_music, resource, volume, times, queued }
            }
            Update::Inventory { objects } => Self::Inventory(objects.clone()),
            Update::Milestone { kind, message } => {
                let kind = match kind {
                    Milestone::Won => stored::Milestone::Won,
                    Milestone::Lost => stored::Milestone::Lost,
                    Milestone::Saved => stored::Milestone::Saved,
                };
                Self::Milestone(kind, message.clone())
            }
            _ => return None,
        })
    }
}

impl From<stored::Update> for Update {
    fn from(update: stored::Update) -> Self {
        let runs = |runs: Vec<stored::Run>| runs.into_iter().map(Into::into).collect();
        match update {
            stored::Update::Text(all) => Self::Text { runs: runs(all) },
            stored::Update::Clear { foreground, background } => {
                Self::Clear { foreground: foreground.map(Color), background: background.map(Color) }
            }
            stored::Update::Status { location, score, moves, time } => {
                let time = time.map(|(hours, minutes)| Time { hours, minutes });
                Self::Status { location, score, moves, time }
            }
            stored::Update::Grid { columns, rows } => {
                Self::Grid { columns, rows: rows.into_iter().map(runs).collect() }
            }
            stored::Update::Box(rows) => Self::Box { rows: rows.into_iter().map(runs).collect() },
            stored::Update::Canvas { width, height, marks, caret, captions } => {
                let stored::Caret { area: edges, color, hidden } = caret;
                let caret = Caret { area: area(edges), color: Color(color), hidden };
                let marks = marks.into_iter().map(Into::into).collect();
                Self::Canvas { width, height, marks, caret, captions }
            }
            stored::Update::Sound { id, is_music, resource, volume, times, queued } => {
                let channel = if is_music { Channel::Music } else { Channel::Effect };
                Self::Sound { id, channel, resource, volume, times, queued }
            }
            stored::Update::Inventory(objects) => Self::Inventory { objects },
            stored::Update::Milestone(kind, message) => {
                let kind = match kind {
                    stored::Milestone::Won => Milestone::Won,
                    stored::Milestone::Lost => Milestone::Lost,
                    stored::Milestone::Saved => Milestone::Saved,
                };
                Self::Milestone { kind, message }
            }
        }
    }
}

impl From<&Run> for stored::Run {
    fn from(Run { text, style, choice }: &Run) -> Self {
        Self {
            text: text.clone(),
            flags: [style.bold, style.italic, style.fixed, style.reverse, style.input],
            foreground: style.foreground.map(|it| it.0),
            background: style.background.map(|it| it.0),
            bitmap: style.bitmap.map(|it| it.0),
            choice: *choice,
        }
    }
}

impl From<stored::Run> for Run {
    fn from(run: stored::Run) -> Self {
        let [bold, italic, fixed, reverse, input] = run.flags;
        let (foreground, background) = (run.foreground.map(Color), run.background.map(Color));
        let bitmap = run.bitmap.map(Bitmap);
        let style = Style { bold, italic, fixed, reverse, input, foreground, background, bitmap };
        Self { text: run.text, style, choice: run.choice }
    }
}

impl From<&Mark> for stored::Mark {
    fn from(mark: &Mark) -> Self {
        let paint = match &mark.paint {
            Paint::Fill(color) => stored::Paint::Fill(color.0),
            Paint::Text(run) => stored::Paint::Text(run.into()),
            Paint::Picture(name) => stored::Paint::Picture(name.clone()),
        };
        Self { area: stored_area(mark.area), visible: stored_area(mark.visible), paint }
    }
}

impl From<stored::Mark> for Mark {
    fn from(mark: stored::Mark) -> Self {
        let paint = match mark.paint {
            stored::Paint::Fill(color) => Paint::Fill(Color(color)),
            stored::Paint::Text(run) => Paint::Text(run.into()),
            stored::Paint::Picture(name) => Paint::Picture(name),
        };
        Self { area: area(mark.area), visible: area(mark.visible), paint }
    }
}

fn stored_area(Area { x, y, width, height }: Area) -> stored::Area {
    [x, y, width, height]
}

fn area([x, y, width, height]: stored::Area) -> Area {
    Area { x, y, width, height }
}
