//! Fits a recorded event to what the game now asks for. On the build that it was recorded on it
//! always fits. On another, pauses come and go, and choices get other numbers.

use protocol::{Choice, ChoiceKind, Input, Request, State, WindowId, command};

use crate::turn::Event;

pub enum Fit {
    /// The event is done by this.
    Play(Event),
    /// The game asks for something else first, which this gets past.
    Pass(Event),
    /// The game no longer asks for it, and nothing is lost.
    Skip,
    Stop,
}

/// `label` is that of the event's move, if it is known. The game is between turns.
pub fn fit(event: &Event, label: &str, state: &State) -> Fit {
    let requests = state.requests();
    let asks = |is_it: fn(&Request) -> bool| requests.iter().any(is_it);
    let asks_for_line = state.asks_for_line();
    let asks_for_key = asks(|it| matches!(it, Request::Key { .. }));
    let as_it_is = || Fit::Play(event.clone());
    match event {
        Event::Ticks(_) if state.timer().is_some() => Fit::Play(Event::Ticks(1)),
        Event::LoadSave(_) => as_it_is(),
        Event::Command(text) => fit_command(text, state, asks_for_line, asks_for_key),
        Event::Input(_, Input::Line { .. }) if asks_for_line => as_it_is(),
        // An adventure no longer asks for the reader's name.
        Event::Input(_, Input::Line { .. }) if !asks_for_key && choices(state).next().is_some() => {
            Fit::Skip
        }
        Event::Input(_, Input::Key { .. }) if asks_for_key => as_it_is(),
        Event::Input(_, Input::Click { .. }) if asks(|it| matches!(it, Request::Click { .. })) => {
            as_it_is()
        }
        Event::Input(_, Input::Link { .. }) if asks(|it| matches!(it, Request::Link { .. })) => {
            as_it_is()
        }
        Event::Input(_, Input::Typing { .. }) if asks_for_line => as_it_is(),
        Event::Input(_, Input::Line { .. } | Input::Click { .. } | Input::Link { .. }) => {
            pass_pause(state)
        }
        Event::Input(_, Input::Menu { id, item, text }) => {
            match menu_item(state, (*id, *item), label) {
                Some((id, item)) => {
                    Fit::Play(Event::Input(None, Input::Menu { id, item, text: text.clone() }))
                }
                None => pass_pause(state),
            }
        }
        Event::Input(window, Input::Choice { id }) => fit_choice(*window, Some(*id), label, state),
        _ => Fit::Skip,
    }
}

fn fit_command(text: &str, state: &State, asks_for_line: bool, asks_for_key: bool) -> Fit {
    let key = command::bracketed_key(text).or(text.is_empty().then_some("Enter"));
    let play = |input| Fit::Play(Event::Input(None, input));
    match key {
        Some(key) if asks_for_key && !asks_for_line => play(Input::Key { key: key.into() }),
        Some(_) => Fit::Skip,
        None if asks_for_line => play(Input::Line { text: text.into(), terminator: None }),
        None => fit_choice(None, None, text, state),
    }
}

fn fit_choice(window: Option<WindowId>, id: Option<u32>, label: &str, state: &State) -> Fit {
    let wanted = || choices(state).filter(|(it, _)| window.is_none_or(|window| window == *it));
    let is_it = |it: &&Choice| Some(it.id) == id && (label.is_empty() || it.label == label);
    let same = wanted().find_map(|(window, all)| Some((window, all.iter().find(is_it)?.id)));
    let by_label =
        || wanted().find_map(|(window, all)| Some((window, command::choose(all, label)?)));
    let is_ok = label.trim_matches(['[', ']']).eq_ignore_ascii_case("ok");
    let asks_for_name = matches!(state.requests(), [Request::Line { .. }]);
    match same.or_else(by_label) {
        Some((window, id)) => Fit::Play(Event::Input(Some(window), Input::Choice { id })),
        None if asks_for_name => {
            Fit::Pass(Event::Input(None, Input::Line { text: String::new(), terminator: None }))
        }
        None if is_ok && choices(state).next().is_some() => Fit::Skip,
        None => pass_pause(state),
    }
}

/// Presses any key, or Ok.
fn pass_pause(state: &State) -> Fit {
    let onward = state.requests().iter().find_map(|request| match request {
        Request::Key { .. } => Some(Input::Key { key: " ".into() }),
        Request::Choice { choices, .. } => choices
            .iter()
            .find(|it| it.kind == ChoiceKind::Ok)
            .map(|it| Input::Choice { id: it.id }),
        _ => None,
    });
    onward.map_or(Fit::Stop, |input| Fit::Pass(Event::Input(None, input)))
}

fn choices(state: &State) -> impl Iterator<Item = (WindowId, &[Choice])> {
    state.requests().iter().filter_map(|request| match request {
        Request::Choice { window, choices } => Some((*window, &choices[..])),
        _ => None,
    })
}

/// The item with this label, in the same place if it is still there.
fn menu_item(state: &State, place: (u8, u8), label: &str) -> Option<(u8, u8)> {
    let menus = state.requests().iter().flat_map(|request| match request {
        Request::Menu { menus } => &menus[..],
        _ => &[],
    });
    let items = menus
        .flat_map(|menu| menu.items.iter().zip(0..=u8::MAX).map(|(it, at)| (it, (menu.id, at))));
    let fitting =
        items.filter(|&(it, at)| if label.is_empty() { at == place } else { it == label });
    fitting.map(|(_, at)| at).min_by_key(|&at| at != place)
}
