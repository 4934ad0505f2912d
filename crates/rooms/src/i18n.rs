//! What the machine itself says, in the adventure's language.

/// Completes "must be ...".
pub const LANGUAGE_FORM: &str = "the short code of a language, such as fr or en";

pub fn is_language(tag: &str) -> bool {
    let code = tag.split('-').next().unwrap_or_default();
    (2..=3).contains(&code.len()) && code.bytes().all(|it| it.is_ascii_alphabetic())
}

pub struct Strings {
    pub ask_first_name: &'static str,
    pub ask_surname: &'static str,
    /// In the order of `Direction`.
    pub directions: [&'static str; 7],
    pub action: &'static str,
    pub object: &'static str,
    pub carrying: &'static str,
    pub carrying_nothing: &'static str,
    pub save: &'static str,
    pub saved: &'static str,
    pub resume: &'static str,
    pub restart: &'static str,
    pub won: &'static str,
    pub lost: &'static str,
}

impl Strings {
    /// The original games are French. Any other language gets English.
    pub fn of(language: Option<&str>) -> &'static Self {
        let is_french =
            |tag: &str| tag.split('-').next().is_some_and(|it| it.eq_ignore_ascii_case("fr"));
        if language.is_none_or(is_french) { &FRENCH } else { &ENGLISH }
    }
}

const FRENCH: Strings = Strings {
    ask_first_name: "Quel est ton prénom ? ",
    ask_surname: "Quel est ton nom de famille ? ",
    directions: ["Nord", "Sud", "Est", "Ouest", "Monter", "Descendre", "Sortir"],
    action: "Action",
    object: "objet",
    carrying: "Tu as : ",
    carrying_nothing: "Tu n’as aucun objet",
    save: "Sauvegarder",
    saved: "Si tu perds, tu pourras reprendre ici.",
    resume: "Reprendre à la sauvegarde",
    restart: "Recommencer",
    won: "Bravo, tu as gagné !",
    lost: "Perdu !",
};

const ENGLISH: Strings = Strings {
    ask_first_name: "What is your first name? ",
    ask_surname: "What is your surname? ",
    directions: ["North", "South", "East", "West", "Up", "Down", "Out"],
    action: "Action",
    object: "object",
    carrying: "You have: ",
    carrying_nothing: "You have nothing",
    save: "Save",
    saved: "If you lose, you can come back to here.",
    resume: "Back to the save point",
    restart: "Start again",
    won: "Well done, you have won!",
    lost: "Game over!",
};
