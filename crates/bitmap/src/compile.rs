//! Writes the script for a descriptor's layers, as an author might have.

use formats::descriptor::Settings;
use formats::layers::{Condition, Layer, Layers, Recolor};

use crate::recolor::hsl;
use crate::settings::parse_color;

/// The error is as [`parse_color`]'s.
pub fn compile(Layers { size, all }: &Layers, settings: &Settings) -> Result<String, String> {
    // The layers over the last that is coloured are put together first, so that a change of colour
    // takes one blend for them all.
    let last_colored = all.iter().rposition(|it| it.tint.is_some() || it.recolor.is_some());
    let first_of_top = last_colored.map(|it| it + 1).filter(|it| all.len() - it > 1);
    let bitmaps = ["picture", "layer"].into_iter().chain(first_of_top.map(|_| "top"));
    let mut lines = Vec::new();
    if let Some((width, height)) = size {
        lines.extend(bitmaps.map(|id| format!("DEFINE_BITMAP {id} {width} {height}")));
    } else {
        lines.push("# The first layer sets the size.".into());
        push_name(&all[0], settings, &mut lines);
        lines.extend(bitmaps.clone().skip(1).map(|_| "DUP".into()));
        lines.extend(bitmaps.map(|id| format!("DEFINE_BITMAP_LIKE {id}")));
    }
    for (layer, number) in all.iter().zip(1..) {
        let Layer { image, when, x, y, opacity, tint, recolor, .. } = layer;
        lines.push(format!("\n# Layer {number}: {}", quoted(image)));
        for Condition { option, value, is_negated } in when {
            lines.push(push_option(option, settings));
            lines.extend(value.iter().map(|it| format!("MATCH {}", quoted(it))));
            lines
                .push(format!("JMP_{} after_{number}", if *is_negated { "TRUE" } else { "FALSE" }));
        }
        push_name(layer, settings, &mut lines);
        lines.push(format!("FETCH_BITMAP_AT layer {x} {y}"));
        if let Some(Recolor { color, key, tolerance }) = recolor {
            let (hue, saturation, lightness) = hsl(parse_color(key)?);
            let key = [
                hue.rem_euclid(1.0) * 360.0,
                saturation.min(1.0) * 100.0,
                lightness * 100.0,
                *tolerance,
            ];
            lines.push(format!(
                "RECOLOR_BITMAP layer {} {}",
                quoted(color),
                key.map(decimal).join(" ")
            ));
        }
        lines.extend(tint.iter().map(|it| format!("TINT_BITMAP layer {}", quoted(it))));
        lines.extend(
            (*opacity < 1.0).then(|| format!("FADE_BITMAP layer {}", decimal(opacity * 100.0))),
        );
        let target = if first_of_top.is_some_and(|it| number > it) { "top" } else { "picture" };
        lines.push(format!("BLEND_BITMAP layer INTO {target}"));
        lines.extend((!when.is_empty()).then(|| format!("after_{number}:")));
    }
    lines.push(String::new());
    lines.extend(first_of_top.map(|_| "BLEND_BITMAP top INTO picture".into()));
    Ok(lines.join("\n") + "\nRETURN_BITMAP picture\n")
}

fn push_name(Layer { image, pieces, .. }: &Layer, settings: &Settings, lines: &mut Vec<String>) {
    if pieces.len() == 1 {
        return lines.push(format!("STORE {}", quoted(image)));
    }
    // FORMAT takes the last that was pushed first.
    lines.extend(pieces.iter().skip(1).step_by(2).rev().map(|it| push_option(it, settings)));
    let texts: Vec<_> = pieces.iter().step_by(2).map(|it| it.replace('%', "%%")).collect();
    lines.push(format!("FORMAT {} {}", pieces.len() / 2, quoted(&texts.join("%s"))));
}

fn push_option(id: &str, settings: &Settings) -> String {
    format!("{} {}", if settings.choice(id).is_some() { "OPTION" } else { "STATUS" }, quoted(id))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], "\\n"))
}

/// Writes a number that is not negative, to two decimal places.
fn decimal(number: f64) -> String {
    let hundredths = (number * 100.0 + 0.5) as u32;
    format!("{}.{:02}", hundredths / 100, hundredths % 100).replace(".00", "")
}
