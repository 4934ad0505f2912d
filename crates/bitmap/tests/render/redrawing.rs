//! What is reused from one picture to the next never shows.

use protocol::{Area, File, Input, Machine, SplitMix};

use crate::picture::{Pixel, color, draw, image_file, load, status, text_file};

/// Several tiles, and no whole number of them.
const WIDTH: usize = 601;
const HEIGHT: usize = 53;
const DESCRIPTOR: &str =
    r#"{ "version": 2, "script": "a.bvm", "colors": { "0": "teal", "1": "gold" } }"#;

struct Dice(SplitMix);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    /// With large parts that are clear, solid and neither.
    fn image(&mut self, name: usize) -> File {
        let (width, height) =
            if name < 2 { (WIDTH, HEIGHT) } else { (1 + self.below(700), 1 + self.below(70)) };
        let (across, down, first) = (30 + self.below(400), 5 + self.below(40), self.below(3));
        let pixel = |index: usize| {
            let [red, green, blue, alpha, ..] = self.0.next_u64().to_le_bytes();
            [
                red,
                green,
                blue,
                [0, 255, alpha][(first + index % width / across + index / width / down) % 3],
            ]
        };
        image_file(
            &name.to_string(),
            &(0..width * height).map(pixel).collect::<Vec<_>>(),
            height as u8,
        )
    }

    fn script(&mut self) -> String {
        let mut script = format!(
            "DEFINE_BITMAP 0 {WIDTH} {HEIGHT}\nDEFINE_BITMAP 1 {WIDTH} {HEIGHT}\nDEFINE_BITMAP 2 400 70\n"
        );
        for step in 0..14 {
            let (id, other, hue) = (1 + self.below(2), self.below(3), self.below(2));
            let (x, y) =
                [(0, 0), (self.below(500) as i32 - 100, self.below(50) as i32 - 10)][self.below(2)];
            let fetch = format!("STORE \"{}\"\nFETCH_BITMAP_AT {id} {x} {y}", self.below(5));
            let action = match self.below(8) {
                0 => format!("TINT_BITMAP {other} {hue}"),
                1 => format!("FADE_BITMAP {other} 70"),
                2 => format!("BLEND_BITMAP {other} INTO {}", self.below(3)),
                3 | 4 => format!(
                    "{fetch}\nRECOLOR_BITMAP {id} {hue} 0 75 50 90\nBLEND_BITMAP {id} INTO 0"
                ),
                _ => format!("{fetch}\nBLEND_BITMAP {id} INTO 0"),
            };
            script += &format!("STATUS {}\nJMP_TRUE {step}\n{action}\n{step}:\n", self.below(6));
        }
        script + "RETURN_BITMAP 0"
    }

    fn input(&mut self) -> Input {
        match self.below(3) {
            0 => color(&self.below(2).to_string(), ["red", "#1e66d0", "white"][self.below(3)]),
            _ => status(&self.below(6).to_string(), self.below(2) == 0),
        }
    }
}

/// A clear pixel has no colour to compare.
fn visible(pixels: &[Pixel]) -> Vec<Pixel> {
    pixels.iter().map(|&it| if it[3] == 0 { [0; 4] } else { it }).collect()
}

#[test]
fn any_series_of_inputs_gives_the_pixels_of_a_fresh_run_and_of_a_plain_one() {
    // This prefix draws too much for a recipe, and so forces a plain run.
    let plainly = format!(
        "DEFINE_BITMAP x 1 1\nSTORE \"0\"\nFETCH_BITMAP_INTO x\n{}",
        "BLEND_BITMAP x INTO x\n".repeat(12)
    );
    for seed in 0..25 {
        let mut dice = Dice(SplitMix(seed));
        let (script, images) = (dice.script(), (0..5).map(|it| dice.image(it)).collect::<Vec<_>>());
        let open = |script: &str| {
            load(
                [&[text_file("a.bvm", script), text_file("a.json", DESCRIPTOR)], &images[..]]
                    .concat(),
            )
            .unwrap()
        };
        let (mut machine, mut inputs, mut screen) =
            (open(&script), Vec::new(), vec![[0; 4]; WIDTH * HEIGHT]);
        for turn in 0..20 {
            inputs.push(dice.input());
            machine.input(None, inputs[turn].clone()).unwrap();
            // The next input comes in the middle of the drawing.
            if dice.below(4) == 0 && turn > 0 {
                let output = machine.step(1000).unwrap();
                if output.state == protocol::State::Busy {
                    continue;
                }
                screen = draw(&mut machine, &inputs[turn..]).unwrap().pixels;
            }
            let picture = draw(&mut machine, &inputs[turn..]).unwrap();
            let Area { x, y, width, height } = picture.changed;
            for start in (y..y + height).map(|row| row as usize * WIDTH + x as usize) {
                screen[start..][..width as usize]
                    .copy_from_slice(&picture.pixels[start..][..width as usize]);
            }
            assert!(
                screen == picture.pixels,
                "seed {seed}, turn {turn}: more changed than was said"
            );
            assert!(
                screen == draw(&mut open(&script), &inputs).unwrap().pixels,
                "seed {seed}, turn {turn}"
            );
            let plain = draw(&mut open(&format!("{plainly}{script}")), &inputs).unwrap();
            assert!(
                visible(&screen) == visible(&plain.pixels),
                "seed {seed}, turn {turn}, plainly"
            );
        }
    }
}

#[test]
fn a_switch_redraws_only_where_its_layer_is() {
    let descriptor = r#"{ "version": 2, "options": { "a": false }, "layers": [{ "image": "0.jpg" }, { "image": "dot.jpg", "x": 300, "y": 20, "when": "a" }] }"#;
    let mut machine = load(vec![
        text_file("a.json", descriptor),
        Dice(SplitMix(0)).image(0),
        image_file("dot", &[[9; 4]], 1),
    ])
    .unwrap();
    let changed =
        [false, true, true].map(|on| draw(&mut machine, &[status("a", on)]).unwrap().changed);
    let [all, some, none] = changed.map(|it| (it.width * it.height) as usize);
    assert!(all == WIDTH * HEIGHT && (1..all / 4).contains(&some) && none == 0, "{changed:?}");
}
