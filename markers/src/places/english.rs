//! What the matching knows of English: words that tell no place apart, abbreviations and adjectives.

/// Words of grammar and of giving orders, which a region, a key or a set of initials may happen to spell.
const COMMON: &str = "a after all also am an and any are arm army as at be build but by can car city de del do each \
    el fleet for fort from get go has have he her here him his hold i if in into is it its la le let make march \
    me men more move my near next no not now of off on one or our out over send she so take than that them then \
    they this to two up upon us wait war was we when will with you";

/// Words that many names share, or that say only what sort of place it is.
const GENERIC: &str = "arab area autonomous bank base bay cape capital central centre center coast commonwealth county \
    democratic district duchy east eastern empire federal federated federation glacier grand great green holy \
    islamic island islands isle ivory kingdom lake land lands lower man middle minor nation naval new north \
    northern ocean outlying part people peoples plurinational port principality province realm region republic \
    river saint san santa sea see south southern sovereign state states strip territories territory union united \
    upper west western";

const ADJECTIVE_ENDINGS: [&str; 14] =
    ["", "n", "an", "ian", "ean", "ese", "lese", "nese", "ish", "i", "ic", "ine", "er", "vian"];
const NAME_ENDINGS: [&str; 18] = [
    "", "a", "e", "i", "o", "y", "s", "ia", "ey", "al", "on", "as", "us", "ium", "ain", "land", "stan",
    "istan",
];

/// The adjectives that those endings do not give, each with the noun that it stands for.
const IRREGULAR: [(&str, &str); 18] = [
    ("cypriot", "cyprus"),
    ("dane", "denmark"),
    ("danish", "denmark"),
    ("dutch", "netherlands"),
    ("filipino", "philippines"),
    ("finn", "finland"),
    ("finnish", "finland"),
    ("french", "france"),
    ("greek", "greece"),
    ("irish", "ireland"),
    ("norwegian", "norway"),
    ("polish", "poland"),
    ("portuguese", "portugal"),
    ("spanish", "spain"),
    ("swede", "sweden"),
    ("swedish", "sweden"),
    ("swiss", "switzerland"),
    ("welsh", "wales"),
];

pub(super) fn is_common(word: &str) -> bool {
    COMMON.split(' ').any(|common| common == word)
}

pub(super) fn is_distinctive(word: &str) -> bool {
    !is_common(word) && !GENERIC.split(' ').any(|generic| generic == word)
}

pub(super) fn in_full(abbreviation: &str) -> Option<&'static str> {
    Some(match abbreviation {
        "n" => "north",
        "e" => "east",
        "s" => "south",
        "w" => "west",
        "st" => "saint",
        "rep" => "republic",
        "dem" => "democratic",
        _ => return None,
    })
}

pub(super) fn irregular_noun(word: &str) -> Option<&'static str> {
    let is_said = |adjective: &str| word == adjective || word.strip_suffix('s') == Some(adjective);
    IRREGULAR.iter().find(|(adjective, _)| is_said(adjective)).map(|(_, noun)| *noun)
}

/// As `British` is in `British Virgin Islands`, where it does not say which place is meant.
pub(super) fn looks_like_adjective(word: &str) -> bool {
    ["an", "ish", "ese"].iter().any(|ending| word.ends_with(ending)) || irregular_noun(word).is_some()
}

/// If a word is a name's adjective or its people, the length of the stem that they share.
///
/// `Nigerian` shares more with `Nigeria` than with `Niger`.
pub(super) fn shared_stem(word: &str, name: &str) -> Option<usize> {
    let forms = [Some(word), word.strip_suffix('s')].into_iter().flatten();
    let stems = forms.flat_map(|form| {
        // Three letters are a stem only before a long ending, as in `Libyan`, and not in `ice` or `cubs`.
        let stems = ADJECTIVE_ENDINGS.iter().filter_map(move |ending| form.strip_suffix(ending));
        stems.filter(move |stem| stem.len() > 3 || (stem.len() == 3 && form.len() >= 6))
    });
    let is_shared =
        |stem: &&str| name.strip_prefix(stem).is_some_and(|ending| NAME_ENDINGS.contains(&ending));
    stems.filter(is_shared).map(str::len).max()
}
