//! Between the stored values and the protocol's.

use protocol::{
    Align, Area, Bitmap, Caret, Channel, Color, Fade, Input, Mark, Milestone, Paint, Picture,
    Placement, Playing, Run, Seed, SoundChannel, Start, Style, StyleName, Time, Update,
};

use super::values as stored;

/// In the order of their stored numbers.
const ALIGNMENTS: [Option<Align>; 4] =
    [None, Some(Align::Justify), Some(Align::Center), Some(Align::Right)];
const PLACEMENTS: [Placement; 5] =
    [Placement::Up, Placement::Down, Placement::Center, Placement::Left, Placement::Right];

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
            Input::Link { id, label } => Self::Link { id, label },
            Input::Typing { text } => Self::Typing(text),
            Input::Clock { time, offset } => Self::Clock { time, offset },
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
            Link { id, label } => Self::Link { id, label },
            Typing(text) => Self::Typing { text },
            Clock { time, offset } => Self::Clock { time, offset },
        }
    }
}

impl stored::Update {
    /// `None` for an update that leaves nothing on the screen.
    pub fn of(update: &Update) -> Option<Self> {
        let runs = |runs: &Vec<Run>| runs.iter().map(Into::into).collect();
        let has_name = |run: &Run| run.style.name.is_some();
        let number = |run: &Run| run.style.name() as u8;
        Some(match update {
            Update::Text { runs } if runs.iter().any(has_name) => Self::NamedText(
                runs.iter().map(|it| (it.into(), typesetting(it), number(it))).collect(),
            ),
            &Update::Grid { columns, ref rows } if rows.iter().flatten().any(has_name) => {
                let row = |runs: &Vec<Run>| runs.iter().map(|it| (it.into(), number(it))).collect();
                Self::NamedGrid { columns, rows: rows.iter().map(row).collect() }
            }
            Update::Text { runs: all }
                if all.iter().any(|it| typesetting(it) != Default::default()) =>
            {
                Self::TypesetText(all.iter().map(|it| (it.into(), typesetting(it))).collect())
            }
            Update::Text { runs: all } => Self::Text(runs(all)),
            Update::Picture(it) => Self::Picture {
                resource: it.resource.clone(),
                description: it.description.clone(),
                placement: number_among(&PLACEMENTS, it.placement),
                size: [it.width, it.height],
                share: it.share,
                keeps_height: it.keeps_height,
                max_share: it.max_share,
                choice: it.choice,
            },
            Update::FlowBreak => Self::FlowBreak,
            &Update::SoundChannel(SoundChannel { id, ref sound, volume, fade, paused }) => {
                let sound = sound.clone().map(|it| (it.id, it.resource, it.times));
                let fade = fade.map(|it| [it.id, it.milliseconds]);
                Self::SoundChannel { id, sound, volume, fade, paused }
            }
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
            &Update::Figure { ref resource, width, height, ref description } => {
                let (resource, description) = (resource.clone(), description.clone());
                Self::Figure { resource, width, height, description }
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
            stored::Update::TypesetText(all) => {
                Self::Text { runs: all.into_iter().map(typeset_run).collect() }
            }
            stored::Update::NamedText(all) => {
                let run = |(run, typesetting, name)| named(typeset_run((run, typesetting)), name);
                Self::Text { runs: all.into_iter().map(run).collect() }
            }
            stored::Update::NamedGrid { columns, rows } => {
                let run = |(run, name): (stored::Run, u8)| named(run.into(), name);
                let row = |runs: Vec<_>| runs.into_iter().map(run).collect();
                Self::Grid { columns, rows: rows.into_iter().map(row).collect() }
            }
            stored::Update::Picture {
                resource,
                description,
                placement,
                size: [width, height],
                share,
                keeps_height,
                max_share,
                choice,
            } => {
                let placement = *PLACEMENTS.get(usize::from(placement)).unwrap_or(&Placement::Up);
                Self::Picture(Picture {
                    resource,
                    description,
                    placement,
                    width,
                    height,
                    share,
                    keeps_height,
                    aspect: None,
                    max_share,
                    choice,
                })
            }
            stored::Update::FlowBreak => Self::FlowBreak,
            stored::Update::SoundChannel { id, sound, volume, fade, paused } => {
                let sound = sound.map(|(id, resource, times)| Playing { id, resource, times });
                let fade = fade.map(|[id, milliseconds]| Fade { id, from: volume, milliseconds });
                Self::SoundChannel(SoundChannel { id, sound, volume, fade, paused })
            }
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
            stored::Update::Figure { resource, width, height, description } => {
                Self::Figure { resource, width, height, description }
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
        let style = Style {
            bold,
            italic,
            fixed,
            reverse,
            input,
            foreground,
            background,
            bitmap,
            ..Style::default()
        };
        Self { text: run.text, style, choice: run.choice }
    }
}

fn typesetting(&Run { style, .. }: &Run) -> stored::Typesetting {
    let Style { size, indent, first_indent, .. } = style;
    stored::Typesetting {
        size,
        align: number_among(&ALIGNMENTS, style.align),
        indent,
        first_indent,
    }
}

fn typeset_run((run, typesetting): (stored::Run, stored::Typesetting)) -> Run {
    let stored::Typesetting { size, align, indent, first_indent } = typesetting;
    let (run, align) = (Run::from(run), ALIGNMENTS.get(usize::from(align)).copied().flatten());
    Run { style: Style { size, align, indent, first_indent, ..run.style }, ..run }
}

fn named(run: Run, number: u8) -> Run {
    Run { style: run.style.named(StyleName::from_number(number.into()).unwrap_or_default()), ..run }
}

fn number_among<T: PartialEq>(all: &[T], wanted: T) -> u8 {
    all.iter().position(|it| *it == wanted).unwrap_or(0) as u8
}

impl From<&Mark> for stored::Mark {
    fn from(mark: &Mark) -> Self {
        let paint = match &mark.paint {
            Paint::Fill(color) => stored::Paint::Fill(color.0),
            Paint::Text(run) if mark.running => stored::Paint::RunningText(run.into()),
            Paint::Text(run) => stored::Paint::Text(run.into()),
            Paint::Picture(name) => stored::Paint::Picture(name.clone()),
        };
        Self { area: stored_area(mark.area), visible: stored_area(mark.visible), paint }
    }
}

impl From<stored::Mark> for Mark {
    fn from(mark: stored::Mark) -> Self {
        let running = matches!(mark.paint, stored::Paint::RunningText(_));
        let paint = match mark.paint {
            stored::Paint::Fill(color) => Paint::Fill(Color(color)),
            stored::Paint::Text(run) | stored::Paint::RunningText(run) => Paint::Text(run.into()),
            stored::Paint::Picture(name) => Paint::Picture(name),
        };
        Self { area: area(mark.area), visible: area(mark.visible), paint, running }
    }
}

fn stored_area(Area { x, y, width, height }: Area) -> stored::Area {
    [x, y, width, height]
}

fn area([x, y, width, height]: stored::Area) -> Area {
    Area { x, y, width, height }
}
