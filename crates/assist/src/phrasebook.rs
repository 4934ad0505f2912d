//! The usual commands of stories in each language. A story's dictionary says which it speaks.

use serde::Serialize;
use tsify::Tsify;

use super::Playthrough;
use super::map::Bearing;

/// Each is a list of words with spaces between. A slash parts forms of one word, of which a story
/// may know any.
pub struct Phrasebook {
    language: &'static str,
    /// In the order of [`Bearing::ALL`].
    directions: &'static str,
    /// Those that may come before a direction.
    going: &'static str,
    again: &'static str,
    /// Those that go back in time, or confirm that, or join two commands, beside the English.
    unplain: &'static str,
    /// Whole commands, verbs that need a noun, and what goes between nouns.
    commands: &'static str,
    verbs: &'static str,
    joiners: &'static str,
    /// Yes and no.
    answers: &'static str,
}

const PHRASEBOOKS: [Phrasebook; 6] = [
    Phrasebook {
        language: "fr",
        directions: "nord/n sud/s est/e ouest/o nordest/ne/nord-est nordouest/no/nord-ouest \
            sudest/se/sud-est sudouest/so/sud-ouest haut/h/monter/monte \
            bas/b/descendre/descends/d entrer/entre/dedans sortir/sors/dehors",
        going: "aller va vais marcher courir à a au en vers le l",
        again: "encore g",
        unplain: "annuler recommencer oui o puis",
        commands: "regarder inventaire attendre",
        verbs: "examiner prendre poser ouvrir fermer lire donner mettre parler",
        joiners: "à avec dans sur tout",
        answers: "oui non",
    },
    Phrasebook {
        language: "ru",
        directions: "север/с юг/ю восток/в запад/з св/северо-восток сз/северо-запад \
            юв/юго-восток юз/юго-запад вверх/вв/наверх вниз/вн внутрь/войти наружу/выйти",
        going: "идти иди пойти на",
        again: "повторить повтор",
        unplain: "отмена откат заново да д затем",
        commands: "осмотреться инвентарь ждать",
        verbs: "осмотреть взять бросить открыть закрыть читать дать положить",
        joiners: "в на с из всё/все",
        answers: "да нет",
    },
    Phrasebook {
        language: "de",
        directions: "norden/n süden/sueden/s osten/o westen/w nordosten/no nordwesten/nw \
            südosten/suedosten/so südwesten/suedwesten/sw hoch/h/oben/rauf runter/r/unten \
            rein/hinein raus/hinaus",
        going: "geh gehe nach",
        again: "nochmal wieder g",
        unplain: "zurück neustart ja j dann",
        commands: "lage/schau inventar warte/wart",
        verbs: "untersuche/untersuch nimm lege/leg öffne/oeffne/oeffn lies gib",
        joiners: "mit in auf alles",
        answers: "ja nein",
    },
    Phrasebook {
        language: "es",
        directions: "norte/n sur/s este/e oeste/o noreste/ne noroeste/no sureste/se \
            suroeste/so arriba/sube/subir abajo/baja/bajar entra/entrar/adentro sal/salir/afuera",
        going: "ir ve al hacia el",
        again: "repite g",
        unplain: "deshacer reiniciar sí si luego",
        commands: "mira inventario espera",
        verbs: "examina coge deja abre cierra lee da pon",
        joiners: "a con en todo",
        answers: "sí/si no",
    },
    Phrasebook {
        language: "sv",
        directions: "norr/n söder/s öster/ö väster/v nordost/nö/no nordväst/nv sydost/sö/so \
            sydväst/sv upp/u ner/ned in ut",
        going: "gå åt mot",
        again: "igen",
        unplain: "ångra omstart ja j sedan",
        commands: "titta lista vänta",
        verbs: "undersök ta släpp öppna stäng läs ge lägg",
        joiners: "till med i på allt",
        answers: "ja nej",
    },
    // Last, since translated libraries often keep the English words.
    Phrasebook {
        language: "en",
        directions: "north/n south/s east/e west/w northeast/ne northwest/nw southeast/se \
            southwest/sw up/u/upstairs down/d/downstairs in/inside/enter out/outside/exit/leave",
        going: "go walk run climb to the",
        again: "again g",
        unplain: "",
        commands: "look inventory wait",
        verbs: "examine take drop open close read give put talk ask",
        joiners: "to with in on about all",
        answers: "yes no",
    },
];

/// What can be offered to press in place of typing. The story knows each word.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Shortcuts {
    /// As a BCP 47 tag, if it can be told.
    pub language: Option<&'static str>,
    pub directions: Vec<Shortcut>,
    pub commands: Vec<&'static str>,
    pub verbs: Vec<&'static str>,
    pub joiners: Vec<&'static str>,
    pub answers: Vec<&'static str>,
}

/// A direction.
#[derive(Debug, Serialize, Tsify)]
pub struct Shortcut {
    pub word: &'static str,
    /// If it is a point of the compass.
    pub initials: Option<&'static str>,
}

impl Phrasebook {
    /// Whether it is one order to the character.
    pub fn is_simple(&self, command: &str) -> bool {
        let words = format!("{} {} undo restart y yes oops then", self.unplain, self.again);
        let is_unplain = |word: &str| words.split(' ').any(|it| it == word);
        !command.contains(['.', ',']) && !command.to_lowercase().split(' ').any(is_unplain)
    }

    /// The way that a command goes, if it is a direction and nothing more. `last` is that of the
    /// command before.
    pub fn bearing(&self, command: &str, last: Option<Bearing>) -> Option<Bearing> {
        let command = command.to_lowercase();
        let words = command.trim_end_matches(['.', '!', ' ']).split([' ', '\'', '’']);
        let is_going = |word: &str| self.going.split(' ').any(|it| it == word);
        let mut rest = words.filter(|word| !word.is_empty() && !is_going(word));
        let (Some(word), None) = (rest.next(), rest.next()) else { return None };
        if self.again.split(' ').any(|it| it == word) {
            return last;
        }
        let mut directions = self.directions.split(' ');
        Some(Bearing::ALL[directions.position(|forms| forms.split('/').any(|it| it == word))?])
    }
}

impl Playthrough {
    /// Whether the game's parser would take this word.
    pub fn knows(&self, word: &str) -> bool {
        let knows = |word| self.machine.knows(word);
        // Russian stories keep stems, and take up to three letters off what is typed.
        let is_russian = word.starts_with(|letter| ('а'..='ё').contains(&letter));
        let stems = word.char_indices().rev().take(4).filter(|&(end, _)| end >= "сло".len());
        knows(word) || is_russian && stems.into_iter().any(|(end, _)| knows(&word[..end]))
    }

    pub fn shortcuts(&self) -> Shortcuts {
        let Some(book) = self.phrasebook() else { return Shortcuts::default() };
        let known = |forms: &'static str| forms.split('/').find(|word| self.knows(word));
        let all_known = |list: &'static str| list.split(' ').filter_map(known).collect();
        let direction = |(forms, bearing): (&'static str, Bearing)| {
            let word = known(forms)?;
            let initials = forms.split('/').find(|it| it.chars().count() <= 2);
            Some(Shortcut { word, initials: initials.filter(|_| bearing.step().is_some()) })
        };
        // Stairs are commoner than diagonals, and a phone shows only the first few.
        let ways: Vec<_> = book.directions.split(' ').zip(Bearing::ALL).collect();
        let ways = [&ways[..4], &ways[8..10], &ways[4..8], &ways[10..]].concat();
        Shortcuts {
            language: Some(book.language),
            directions: ways.into_iter().filter_map(direction).collect(),
            commands: all_known(book.commands),
            verbs: all_known(book.verbs),
            joiners: all_known(book.joiners),
            answers: all_known(book.answers),
        }
    }

    /// The first of whose verbs and main directions the story knows a good part.
    pub(super) fn phrasebook(&self) -> Option<&'static Phrasebook> {
        PHRASEBOOKS.iter().find(|book| {
            let entries = book.directions.split(' ').take(4).chain(book.verbs.split(' '));
            let words = entries.filter_map(|forms| forms.split('/').next());
            words.filter(|word| self.knows(word)).count() >= 5
        })
    }
}
