//! What the host may set: statuses, choices and colours.

use std::collections::HashMap;
use std::rc::Rc;

use formats::descriptor;
use formats::names::summary;
use protocol::{Color, Error, ErrorCode, Setting, Status, Update};

use crate::program::Program;

pub struct Settings {
    /// Statuses that the script does not read are kept too, since an edit may make it read them.
    pub statuses: HashMap<String, bool>,
    color: Option<Color>,
    pub choices: Vec<Setting>,
    pub colors: Vec<Setting>,
    /// Version 1 has none.
    labels: Option<HashMap<String, String>>,
}

/// The settings as a program numbers them.
#[derive(Clone, Default)]
pub struct Values {
    pub statuses: Vec<bool>,
    pub color: Option<Color>,
    pub choices: Vec<Option<Rc<str>>>,
    pub colors: Vec<Option<Color>>,
}

/// Any CSS colour. Its opacity is ignored. The error is a sentence with no full stop.
pub fn parse_color(text: &str) -> Result<Color, String> {
    // The library would also take a bare `fed` for `#fed`.
    let is_bare = text.trim().bytes().all(|it| it.is_ascii_hexdigit());
    let color = csscolorparser::parse(text).ok().filter(|_| !is_bare);
    let [channels @ .., _] = color
        .ok_or_else(|| {
            format!("“{text:.40}” is not a colour. Write #rrggbb, or another CSS colour")
        })?
        .to_rgba8();
    Ok(Color(channels))
}

/// The label for a name, or else the name itself as words.
fn label(labels: &HashMap<String, String>, name: &str) -> String {
    labels.get(name).cloned().unwrap_or_else(|| {
        let mut letters = name.chars().map(|it| if it == '_' { ' ' } else { it });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    })
}

impl Settings {
    /// The error is as [`parse_color`]'s.
    pub fn new(given: descriptor::Settings) -> Result<Self, String> {
        let descriptor::Settings { is_version_2, statuses, color, choices, colors, labels } = given;
        let read = |all: Vec<(String, Vec<String>)>, tidy: fn(&str) -> Result<String, String>| {
            let setting = |(id, values): (String, Vec<String>)| {
                let values = values.iter().map(|it| Ok((tidy(it)?, label(&labels, it))));
                let values: Vec<_> = values.collect::<Result<_, String>>()?;
                Ok(Setting { label: label(&labels, &id), id, value: values[0].0.clone(), values })
            };
            all.into_iter().map(setting).collect::<Result<Vec<_>, String>>()
        };
        Ok(Self {
            statuses,
            color: color.as_deref().map(parse_color).transpose()?,
            choices: read(choices, |it| Ok(it.into()))?,
            colors: read(colors, |it| parse_color(it).map(String::from))?,
            labels: is_version_2.then_some(labels),
        })
    }

    pub fn version(&self) -> i32 {
        1 + i32::from(self.labels.is_some())
    }

    /// Turning off the value that a choice has gives it its default.
    pub fn set_status(&mut self, id: String, on: bool) -> Result<(), Error> {
        let (name, value, is_chosen) = match id.split_once('=') {
            Some((name, value)) => (name, value, on),
            None => (&*id, if on { "true" } else { "false" }, true),
        };
        let Some(choice) = self.choices.iter_mut().find(|it| it.id == name) else {
            self.statuses.insert(id, on);
            return Ok(());
        };
        if is_chosen && choice.values.iter().all(|it| it.0 != value) {
            let values: Vec<_> = choice.values.iter().map(|it| it.0.clone()).collect();
            return Err(refusal(format!(
                "“{value:.40}” is not a value of “{name}”, which may be {}",
                summary(&values)
            )));
        }
        if is_chosen {
            choice.value = value.into();
        } else if choice.value == value {
            choice.value = choice.values[0].0.clone();
        }
        Ok(())
    }

    pub fn set_color(&mut self, id: Option<String>, color: Option<String>) -> Result<(), Error> {
        let color = color.as_deref().map(parse_color).transpose().map_err(refusal)?;
        let named = self.colors.iter_mut().find(|it| id.as_ref().is_none_or(|id| it.id == *id));
        match (named, &id) {
            (Some(it), _) => it.value = color.map_or_else(|| it.values[0].0.clone(), String::from),
            (None, Some(id)) => {
                return Err(refusal(format!("The picture has no colour named “{id:.40}”")));
            }
            (None, None) => {}
        }
        if id.is_none() {
            self.color = color;
        }
        Ok(())
    }

    /// With the statuses that a script reads.
    pub fn update(&self, ids: &[String]) -> Update {
        let status = |id: &String| Status {
            id: id.clone(),
            on: self.is_on(id),
            label: self.labels.as_ref().map(|it| label(it, id)),
        };
        let (choices, colors) = (self.choices.clone(), self.colors.clone());
        Update::Settings {
            statuses: ids.iter().map(status).collect(),
            color: self.color,
            choices,
            colors,
        }
    }

    pub fn values(&self, program: &Program) -> Values {
        fn by_id(all: &[Setting]) -> HashMap<&String, &str> {
            all.iter().map(|it| (&it.id, &*it.value)).collect()
        }
        let (choices, colors) = (by_id(&self.choices), by_id(&self.colors));
        Values {
            statuses: program.statuses.iter().map(|id| self.is_on(id)).collect(),
            color: self.color,
            choices: program
                .choices
                .iter()
                .map(|id| choices.get(id).map(|&it| it.into()))
                .collect(),
            colors: program.colors.iter().map(|id| parse_color(colors.get(id)?).ok()).collect(),
        }
    }

    fn is_on(&self, id: &str) -> bool {
        self.statuses.get(id) == Some(&true)
    }
}

fn refusal(problem: String) -> Error {
    Error::new(ErrorCode::BadArgument, problem + ".")
}
