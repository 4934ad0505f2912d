//! The usual commands of stories in each language. A story's dictionary says which it speaks.

use crate::Dictionary;
use crate::bearing::Bearing;
use crate::stems::knows;

/// The words of one language. Each list has spaces between its words. A slash separates forms of
/// one word, of which a story may know any.
pub struct Phrasebook {
    pub language: &'static str,
    /// In the order of [`Bearing::ALL`].
    pub directions: &'static str,
    /// Words that may come before a direction.
    movement: &'static str,
    again: &'static str,
    /// Words that go back in time, confirm doing so, or join two commands, beside the English ones.
    special: &'static str,
    /// Whole commands, verbs that need a noun, and what goes between nouns.
    pub commands: &'static str,
    pub verbs: &'static str,
    /// The other verbs of the usual libraries, which get a button only on request.
    pub more_verbs: &'static str,
    pub joiners: &'static str,
    /// Each verb, a colon, and the joiners that follow its first noun.
    pub pairs: &'static str,
    /// Verbs and joiners that are followed by something carried.
    pub handling: &'static str,
    /// Yes and no, and the words that start a question which neither answers.
    pub answers: &'static str,
    pub questions: &'static str,
    /// What can be done after the end. The third is to undo.
    pub endings: &'static str,
}

const PHRASEBOOKS: [Phrasebook; 6] = [
    Phrasebook {
        language: "fr",
        directions: "nord/n sud/s est/e ouest/o nordest/ne/nord-est nordouest/no/nord-ouest \
            sudest/se/sud-est sudouest/so/sud-ouest haut/h/monter/monte \
            bas/b/descendre/descends/d entrer/entre/dedans sortir/sors/dehors",
        movement: "aller va vais marcher courir à a au en vers le l",
        again: "encore g",
        special: "annuler recommencer oui o puis",
        commands: "regarder inventaire attendre aide",
        verbs: "examiner prendre poser ouvrir fermer lire donner mettre parler déverrouiller/deverrouiller",
        more_verbs: "acheter allumer appuyer attacher attaquer boire brûler/bruler chercher \
            couper creuser demander dire dormir écouter/ecouter embrasser enlever \
            éteindre/eteindre fouiller frapper frotter goûter/gouter grimper lancer manger montrer \
            nager porter pousser remplir répondre/repondre réveiller/reveiller sauter sentir \
            tirer toucher tourner utiliser verrouiller vider",
        joiners: "à avec dans sur tout",
        pairs: "mettre:dans/sur donner:à ouvrir:avec déverrouiller:avec",
        handling: "poser mettre donner avec",
        answers: "oui non",
        questions: "que qu quoi qui quel quelle quels quelles lequel laquelle où comment pourquoi",
        endings: "recommencer charger annuler quitter",
    },
    Phrasebook {
        language: "ru",
        directions: "север/с юг/ю восток/в запад/з св/северо-восток сз/северо-запад \
            юв/юго-восток юз/юго-запад вверх/вв/наверх вниз/вн внутрь/войти наружу/выйти",
        movement: "идти иди пойти на",
        again: "повторить повтор",
        special: "отмена откат заново да д затем",
        commands: "осмотреться инвентарь ждать помощь",
        verbs: "осмотреть взять бросить открыть закрыть читать дать положить отпереть",
        more_verbs: "включить выключить говорить двигать запереть искать копать купить \
            кидать лезть надеть нажать нюхать пить плыть повернуть показать прыгать резать \
            сказать слушать снять спать спросить съесть тащить толкать трогать тянуть ударить",
        joiners: "в на с из всё/все",
        pairs: "положить:в/на",
        handling: "бросить положить дать",
        answers: "да нет",
        questions: "что кого кому чем какой какую какое где куда как",
        endings: "заново загрузить отмена выход",
    },
    Phrasebook {
        language: "de",
        directions: "norden/n süden/sueden/s osten/o westen/w nordosten/no nordwesten/nw \
            südosten/suedosten/so südwesten/suedwesten/sw hoch/h/oben/rauf runter/r/unten \
            rein/hinein raus/hinaus",
        movement: "geh gehe nach",
        again: "nochmal wieder g",
        special: "zurück neustart ja j dann",
        commands: "lage/schau inventar warte/wart hilfe",
        verbs: "untersuche/untersuch nimm lege/leg öffne/oeffne/oeffn lies gib schließe/schliess",
        more_verbs: "benutze/benutz berühre/beruehr dreh/drehe drück/drueck durchsuche/durchsuch \
            frag/frage grab iss kauf kletter/klettere küss/kuess lausche/lausch rede/red riech \
            sag/sage schalte/schalt schieb schlag schneid spring steig trag trink wirf zeig zieh",
        joiners: "mit in auf alles",
        pairs: "lege:in/auf leg:in/auf öffne:mit",
        handling: "lege leg gib mit",
        answers: "ja nein",
        questions: "was wen wem womit welche welchen welches wo wohin wie",
        endings: "neustart laden undo ende",
    },
    Phrasebook {
        language: "es",
        directions: "norte/n sur/s este/e oeste/o noreste/ne noroeste/no sureste/se \
            suroeste/so arriba/sube/subir abajo/baja/bajar entra/entrar/adentro sal/salir/afuera",
        movement: "ir ve al hacia el",
        again: "repite g",
        special: "deshacer reiniciar sí si luego",
        commands: "mira inventario espera ayuda",
        verbs: "examina coge deja abre cierra lee da pon",
        more_verbs: "apaga ata ataca bebe besa busca cava come compra corta di duerme empuja \
            enciende escucha frota gira habla huele lanza llena muestra nada ponte pregunta pulsa \
            quema quítate/quitate salta tira toca trepa usa vacía/vacia",
        joiners: "a con en todo",
        pairs: "pon:en da:a abre:con",
        handling: "deja pon da con",
        answers: "sí/si no",
        questions: "qué quién cuál dónde cómo",
        endings: "reiniciar recuperar deshacer terminar",
    },
    Phrasebook {
        language: "sv",
        directions: "norr/n söder/s öster/ö väster/v nordost/nö/no nordväst/nv sydost/sö/so \
            sydväst/sv upp/u ner/ned in ut",
        movement: "gå åt mot",
        again: "igen",
        special: "ångra omstart ja j sedan",
        commands: "titta lista vänta hjälp",
        verbs: "undersök ta släpp öppna stäng läs ge lägg lås",
        more_verbs: "använd bränn dra drick fråga fyll gräv hoppa kasta klättra knuffa knyt \
            kyss köp leta lukta lyssna prata rör simma skär slå släck sov säg tryck tänd töm \
            visa vrid väck ät",
        joiners: "till med i på allt",
        pairs: "lägg:i/på ge:till öppna:med",
        handling: "släpp lägg ge med",
        answers: "ja nej",
        questions: "vad vem vilken vilket var vart hur",
        endings: "omstart ladda ångra avsluta",
    },
    // Last, since translated libraries often keep the English words.
    Phrasebook {
        language: "en",
        directions: "north/n south/s east/e west/w northeast/ne northwest/nw southeast/se \
            southwest/sw up/u/upstairs down/d/downstairs in/inside/enter out/outside/exit/leave",
        movement: "go walk run climb to the",
        again: "again g",
        special: "",
        commands: "look inventory wait help",
        verbs: "examine take drop open close read give put talk ask unlock",
        more_verbs: "again answer attack blow break burn buy climb consult cut dig drink eat empty \
            enter exit extinguish fill follow hint insert jump kiss knock lie lift light listen \
            lock look move pour pray press pull push raise remove ring rub say score search set \
            show sing sit sleep smell squeeze stand swim swing switch taste tell think throw tie \
            touch turn untie use wake wave wear write",
        joiners: "to with in on off from at under about all",
        pairs: "put:in/on/under give:to show:to unlock:with lock:with open:with take:from ask:about/for tell:about throw:at attack:with kill:with tie:to",
        handling: "drop put give show throw wear eat with",
        answers: "yes no",
        questions: "what which who whom where how why",
        endings: "restart restore undo quit",
    },
];

impl Phrasebook {
    /// The first of whose verbs and main directions the story knows a good part.
    pub fn find(dictionary: &dyn Dictionary) -> Option<&'static Self> {
        PHRASEBOOKS.iter().find(|book| {
            let entries = book.directions.split(' ').take(4).chain(book.verbs.split(' '));
            let words = entries.filter_map(|forms| forms.split('/').next());
            words.filter(|word| knows(dictionary, word)).count() >= 5
        })
    }

    /// The verb for taking things.
    pub fn takes(&self, verb: &str) -> bool {
        verb == "get" || self.verbs.split(' ').nth(1) == Some(verb)
    }

    pub fn is_inventory(&self, command: &str) -> bool {
        ["i", "inv"].contains(&command) || self.commands.split(' ').nth(1) == Some(command)
    }

    /// Whether it is one order to the character.
    pub fn is_simple(&self, command: &str) -> bool {
        let words = format!("{} {} undo restart y yes oops then", self.special, self.again);
        let is_special = |word: &str| words.split(' ').any(|it| it == word);
        !command.contains(['.', ',']) && !command.to_lowercase().split(' ').any(is_special)
    }

    /// The way that a command goes, if it is a direction and nothing more. `last` is that of the
    /// command before.
    pub fn bearing(&self, command: &str, last: Option<Bearing>) -> Option<Bearing> {
        let command = command.to_lowercase();
        let words = command.trim_end_matches(['.', '!', ' ']).split([' ', '\'', '’']);
        let is_movement = |word: &str| self.movement.split(' ').any(|it| it == word);
        let mut rest = words.filter(|word| !word.is_empty() && !is_movement(word));
        let (Some(word), None) = (rest.next(), rest.next()) else { return None };
        if self.again.split(' ').any(|it| it == word) {
            return last;
        }
        let mut directions = self.directions.split(' ');
        Some(Bearing::ALL[directions.position(|forms| forms.split('/').any(|it| it == word))?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn english() -> &'static Phrasebook {
        Phrasebook::find(&"north south east west take").unwrap()
    }

    #[test]
    fn a_translation_that_keeps_the_english_words_is_not_english() {
        let book = Phrasebook::find(&"north south east west take norr söder öster väster ta");
        assert_eq!(book.map(|it| it.language), Some("sv"));
        assert!(Phrasebook::find(&"north south").is_none());
    }

    #[test]
    fn a_command_has_a_bearing_if_it_is_a_direction_and_nothing_more() {
        let bearing = |command| english().bearing(command, Some(Bearing::Up));
        assert_eq!(["N", "go to the north."].map(bearing), [Some(Bearing::North); 2]);
        assert_eq!(bearing("again"), Some(Bearing::Up));
        assert_eq!(["look north", "n. e", "go", ""].map(bearing), [None; 4]);
    }

    #[test]
    fn a_simple_command_is_one_order_to_the_character() {
        let commands = ["xyzzy", "UNDO", "n then e", "take it. drop it", "g"];
        assert_eq!(commands.map(|it| english().is_simple(it)), [true, false, false, false, false]);
    }
}
