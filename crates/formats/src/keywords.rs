//! The French for the keywords of an adventure's source.

/// Each may be written without its accents, so both spellings are here.
const FRENCH: &[(&str, &str)] = &[
    ("adventure", "aventure"),
    ("author", "auteur autrice"),
    ("language", "langue"),
    ("classroom", "classe"),
    ("yes", "oui"),
    ("no", "non"),
    ("undo", "annuler"),
    ("result", "résultat resultat"),
    ("object", "objet"),
    ("flag", "drapeau"),
    ("counter", "compteur"),
    ("room", "lieu pièce piece salle"),
    ("everywhere", "partout"),
    ("screen", "écran ecran"),
    ("picture", "image"),
    ("exit", "sortie"),
    ("button", "bouton"),
    ("on", "sur"),
    ("when", "quand"),
    ("start", "début debut"),
    ("if", "si"),
    ("else", "sinon"),
    ("not", "pas non"),
    ("and", "et"),
    ("or", "ou"),
    ("carrying", "avec"),
    ("not carrying", "sans"),
    ("one", "une"),
    ("time", "fois"),
    ("in", "sur"),
    ("take", "prendre"),
    ("drop", "poser"),
    ("set", "mettre"),
    ("clear", "effacer"),
    ("add", "ajouter"),
    ("subtract", "retirer"),
    ("to", "à a au aux vers dans en chez"),
    ("from", "de du des à a au aux"),
    ("go", "aller"),
    ("show", "montrer"),
    ("win", "gagner"),
    ("lose", "perdre"),
    ("north", "nord"),
    ("south", "sud"),
    ("east", "est"),
    ("west", "ouest"),
    ("up", "haut"),
    ("down", "bas"),
    ("out", "dehors"),
    ("first name", "prénom prenom"),
    ("surname", "nom"),
];

/// Whether the word, in lower case, may stand before a name. `l` is followed by an apostrophe.
pub fn is_article(word: &str) -> bool {
    "the a an some le la les l un une des du".split(' ').any(|it| it == word)
}

/// The English keyword, and then the French ones.
pub fn spellings(keyword: &str) -> impl Iterator<Item = &str> {
    let french = FRENCH.iter().find(|it| it.0 == keyword);
    [keyword].into_iter().chain(french.into_iter().flat_map(|it| it.1.split(' ')))
}

/// In any letter case.
pub fn is_french_for(word: &str, keyword: &str) -> bool {
    spellings(keyword).skip(1).any(|it| word.chars().flat_map(char::to_lowercase).eq(it.chars()))
}
