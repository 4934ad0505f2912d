//! Runs and pictures, as the spans of a line.

use protocol::{Picture, Placement, Run};
use serde_json::{Value, json};

/// `text` is all of the run, or one of its lines.
pub fn text(text: &str, Run { style, choice, .. }: &Run) -> Value {
    let mut span = json!({ "style": style.name(), "text": text });
    if let Some(link) = choice {
        span["hyperlink"] = (*link).into();
    }
    // `css_styles` is AsyncGlk's addition to the protocol. Other clients pass it over.
    if style.reverse {
        span["css_styles"]["reverse"] = 1.into();
    }
    for (property, color) in [("color", style.foreground), ("background-color", style.background)] {
        if let Some(color) = color {
            span["css_styles"][property] = String::from(color).into();
        }
    }
    span
}

pub fn row(runs: &[Run]) -> Vec<Value> {
    runs.iter().map(|run| text(&run.text, run)).collect()
}

pub fn picture(picture: &Picture) -> Value {
    let fraction = |share: u32| f64::from(share) / 65536.0;
    let alignment = match picture.placement {
        Placement::Up => "inlineup",
        Placement::Down => "inlinedown",
        Placement::Center => "inlinecenter",
        Placement::Left => "marginleft",
        Placement::Right => "marginright",
    };
    let mut span = json!({
        "special": "image",
        "image": number_of(&picture.resource),
        "alignment": alignment,
        "winmaxwidth": picture.max_share.map(fraction),
    });
    match picture.share {
        Some(share) => span["widthratio"] = fraction(share).into(),
        None => span["width"] = picture.width.into(),
    }
    match picture.aspect {
        Some([width, height]) => {
            (span["aspectwidth"], span["aspectheight"]) = (width.into(), height.into())
        }
        None => span["height"] = picture.height.into(),
    }
    if let Some(link) = picture.choice {
        span["hyperlink"] = link.into();
    }
    if !picture.description.is_empty() {
        span["alttext"] = picture.description.as_str().into();
    }
    span
}

/// A picture's number in its Blorb.
pub fn number_of(resource: &str) -> Option<u32> {
    resource.strip_prefix("picture/")?.parse().ok()
}
