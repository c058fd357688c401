//! What is wrong with a map's text or geometry, for a program to act on.

use std::fmt;

macro_rules! causes {
    ($($(#[$doc:meta])* $name:ident = $words:literal,)*) => {
        /// What is wrong with a map's text or geometry: see [`MapError::typed_cause`](crate::MapError::typed_cause).
        ///
        /// It displays as the words with which the error's text begins or ends.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Cause {
            $($(#[$doc])* $name,)*
        }

        const WORDS: &[(Cause, &str)] = &[$((Cause::$name, $words),)*];
    };
}

causes! {
    /// The bytes are not text in the expected encoding.
    Encoding = "expected GeoJSON or TopoJSON, saved as UTF-8",
    /// The JSON stops before its end.
    CutShort = "the text ends too soon",
    /// The text is not JSON.
    NotJson = "this is not valid JSON",
    /// Something else stands where a feature or a geometry belongs.
    NotAnObject = "expected a GeoJSON or TopoJSON object",
    /// A member's value is of the wrong type.
    BadMember = "a member has the wrong form",
    /// A position is too short, or holds something other than numbers.
    BadPosition = "expected a position of two or more numbers",
    /// The coordinates are nested too deeply, or not deeply enough, for their type.
    BadNesting = "the coordinates",
    /// A coordinate is too large for any map, or is not a number.
    TooLarge = "is beyond ±1e15",
    /// A geometry has coordinates and no type.
    NoType = "its geometry has no type",
    /// A geometry's type is none of GeoJSON's.
    UnknownType = "is not a type of geometry",
    /// A topology has no arcs.
    NoArcs = "its arcs must be lists of positions",
    /// A topology's transform is malformed.
    BadTransform = "its transform must have a scale and a translate of two numbers each",
    /// A TopoJSON polygon's arcs are malformed.
    BadArcNumbers = "its arcs must be a list of arc numbers for each ring of each polygon",
    /// A TopoJSON polygon names an arc that is not there.
    UnknownArc = "there is no arc",
    /// A topology repeats its arcs so often that they would fill the memory.
    ArcsOverused = "the arcs are used more than",
}

impl Cause {
    pub(crate) fn words(self) -> &'static str {
        WORDS[self as usize].1
    }

    /// The variants of `MapError` can gain no field without breaking patterns, so the text carries the cause.
    /// What it quotes from the map is JSON, which cannot be taken for these words.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let found = WORDS.iter().find(|(_, words)| text.starts_with(words) || text.ends_with(words));
        found.map(|(cause, _)| *cause)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words())
    }
}
