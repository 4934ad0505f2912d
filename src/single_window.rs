//! A step as the package's API documents it: one list of updates, and one wait. The wait is the
//! first request that needs an answer, with the requests that will also do as fields of it.

use js_sys::{JsString, Object, Reflect};
use protocol::{Output, Request, State, Update, WindowId};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::outgoing::{self, data};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
/** The result of one `step`. */
export interface Step {
    /**
     * What happened since the last step, in order. In a Glulx story, one that is not for the main
     * window has the number of its `window`.
     */
    updates: (Update & { window?: number })[];
    /** What the machine needs next. */
    wait: Wait;
}

/**
 * Why `step` returned.
 * - `busy`: the budget ran out. Call `step` again.
 * - `line`, `key` and `choice`: answer with the input of that type.
 * - `event`: a Glulx story wants nothing typed. It waits for any of its fields.
 * - `save`: keep the bytes and answer with `saved`, or answer with `cancel`.
 * - `restore`: answer with `file`, or with `cancel`.
 * - `decode`: decode the image file and answer with `image`, or answer with `cancel`.
 * - `idle`: the picture is finished, until a `status`, `color` or `script` changes it. A Glulx
 *   story that asks for nothing is idle too, perhaps until a sound ends.
 * - `ended`: the game is over.
 */
export type Wait =
    | { type: 'busy' }
    | (WaitFor<'line'> & OtherAnswers)
    | (WaitFor<'key'> & OtherAnswers)
    | ({ type: 'event' } & Omit<OtherAnswers, 'menus'>)
    | WaitFor<'choice'>
    | WaitFor<'save'>
    | WaitFor<'restore'>
    | WaitFor<'decode'>
    | { type: 'idle' }
    | { type: 'ended' };

export type WaitFor<Type> = Omit<Extract<Request, { type: Type }>, 'window'>;

export interface OtherAnswers {
    /** Present when the game wants a `tick` after this many milliseconds without an answer. */
    timeout?: number;
    /** Present when a `click` there will also do: cells of a grid, or pixels of a canvas. */
    mouse?: Area;
    /** Present when a `menu` will also do. */
    menus?: Menu[];
    /** A `link` will also do. */
    links?: boolean;
}";

// A key that crossed as a Rust string would be decoded again at every step.
// rustfmt would delete the static string's value.
#[rustfmt::skip]
#[wasm_bindgen]
extern "C" {
    type ParsedStep;

    #[wasm_bindgen(method, getter)]
    fn wait(this: &ParsedStep) -> Object;

    #[wasm_bindgen(thread_local_v2, static_string)]
    static WINDOW: JsString = "window";
}

#[derive(Serialize)]
struct Step<'a> {
    updates: Vec<&'a Update>,
    wait: Wait<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Wait<'a> {
    Request(&'a Request),
    /// A wait that has only a type.
    Bare {
        r#type: &'static str,
    },
}

/// An update is given the number of its window if `is_named` says so.
pub fn step(Output { updates, state }: &Output, is_named: impl Fn(WindowId) -> bool) -> JsValue {
    let primary = state.requests().iter().find(|it| is_primary(it));
    let others: Vec<_> = match primary {
        None | Some(Request::Line { .. } | Request::Key { .. }) => {
            state.requests().iter().filter_map(other_answer).collect()
        }
        Some(_) => Vec::new(),
    };
    let wait = match (state, primary) {
        (_, Some(request)) => Wait::Request(request),
        (State::Busy, _) => Wait::Bare { r#type: "busy" },
        (State::Ended, _) => Wait::Bare { r#type: "ended" },
        _ => Wait::Bare { r#type: if others.is_empty() { "idle" } else { "event" } },
    };
    let step = data(&Step { updates: updates.iter().map(|it| &it.update).collect(), wait });
    for (index, it) in (0..).zip(updates) {
        let target = || outgoing::item(&step, "updates", index);
        outgoing::add_pixels(&it.update, target);
        if is_named(it.window) {
            outgoing::set(&target(), "window", &it.window.0.into());
        }
    }
    let wait = step.unchecked_ref::<ParsedStep>().wait();
    WINDOW.with(|key| Reflect::delete_property(&wait, key)).unwrap_throw();
    // The fields are set in reverse, so that the first of two requests for a click wins.
    others.iter().rev().for_each(|(name, value)| outgoing::set(&wait, name, value));
    if let Some(file) = primary.and_then(Request::bytes) {
        outgoing::set(&wait, "bytes", &outgoing::bytes(file));
    }
    step
}

fn is_primary(request: &Request) -> bool {
    use Request::{Choice, Decode, Key, Line, Restore, Save};
    matches!(
        request,
        Line { .. } | Key { .. } | Choice { .. } | Save { .. } | Restore { .. } | Decode { .. }
    )
}

/// The field of `OtherAnswers` that stands for a request.
fn other_answer(request: &Request) -> Option<(&'static str, JsValue)> {
    match request {
        Request::Timer { milliseconds, .. } => Some(("timeout", (*milliseconds).into())),
        Request::Click { area, .. } => Some(("mouse", data(area))),
        Request::Menu { menus } => Some(("menus", data(menus))),
        Request::Link { .. } => Some(("links", JsValue::TRUE)),
        _ => None,
    }
}
