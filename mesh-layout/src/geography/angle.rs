//! Angles as people write them.

/// Latitude or longitude.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Angle {
    /// Degrees north.
    Latitude,
    /// Degrees east.
    Longitude,
}

impl std::fmt::Display for Angle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if *self == Self::Latitude { "latitude" } else { "longitude" })
    }
}

impl Angle {
    pub(super) fn most(self) -> f64 {
        if self == Self::Latitude { 90.0 } else { 180.0 }
    }

    /// The letters of its positive and negative half.
    pub(super) fn halves(self) -> [char; 2] {
        if self == Self::Latitude { ['N', 'S'] } else { ['E', 'W'] }
    }

    pub(super) fn degrees(self, text: &str) -> Option<f64> {
        let narrow = |c: char| {
            if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c }
        };
        let text = String::from_iter(text.chars().map(narrow))
            .to_uppercase()
            .replace(',', ".")
            .replace(['−', '–'], "-");
        // A spreadsheet keeps a number as text by an apostrophe before it.
        let text = text.trim().trim_start_matches('\'');
        let lettered = self.halves().into_iter().zip([1.0, -1.0]).find_map(|(letter, sign)| {
            Some((text.strip_suffix(letter).or(text.strip_prefix(letter))?, sign))
        });
        let (digits, sign) =
            lettered.or_else(|| Some((text.strip_prefix('-')?, -1.0))).unwrap_or((text, 1.0));
        let marks = |c: char| c.is_whitespace() || "°º'′’\"″”:".contains(c);
        let parts: Vec<f64> = digits
            .split(marks)
            .filter(|part| !part.is_empty())
            .map(|part| part.parse().ok())
            .collect::<Option<_>>()?;
        let (_, finer) = parts.split_first()?;
        let sound = parts.iter().all(|part| part.is_finite() && part.is_sign_positive())
            && finer.len() <= 2
            && finer.iter().all(|part| *part < 60.0)
            && parts[..finer.len()].iter().all(|part| part.fract() == 0.0);
        sound.then(|| sign * parts.iter().rev().fold(0.0, |finer, part| part + finer / 60.0))
    }
}
