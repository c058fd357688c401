//! A grid of characters to draw on.

use unicode_width::UnicodeWidthChar;

use super::{Ink, Span};
use crate::{Cell, Side};

/// The line for each set of sides, where north is 1, east 2, south 4 and west 8.
const LINES: [&str; 2] = [" │─└││┌├─┘─┴┐┤┬┼", " ┃━┗┃┃┏┣━┛━┻┓┫┳╋"];

pub(super) const SEA: char = '░';

/// Stands in the column that a wide character spills into.
const SPILL: char = '\0';

#[derive(Clone, Copy)]
struct Square {
    mark: Option<char>,
    sides: u8,
    ink: Ink,
    /// Whether it holds text or a landmark, which nothing may cover.
    kept: bool,
}

/// What a new mark may hide.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Cover {
    Nothing,
    Lines,
    Marks,
}

pub(super) struct Paper {
    size: Cell,
    squares: Vec<Square>,
}

/// Text with one character for each column, and none that could disturb a terminal.
pub(super) fn columns(text: &str) -> Vec<char> {
    let of = |c: char| match c.width() {
        None => vec!['?'],
        Some(_) if matches!(c, '\u{2028}' | '\u{2029}') => vec!['?'],
        Some(0) => Vec::new(),
        Some(width) => [c].into_iter().chain(std::iter::repeat_n(SPILL, width - 1)).collect(),
    };
    text.chars().take(1_000).flat_map(of).collect()
}

/// The columns of a text, cut with an ellipsis if there are more than `most`.
pub(super) fn cut(text: &str, most: usize) -> Vec<char> {
    let mut text = columns(text);
    if text.len() > most {
        let end = (0..most).rfind(|at| text[*at] != SPILL).unwrap_or(0);
        text.truncate(end);
        text.push('…');
    }
    text
}

impl Paper {
    pub fn new(size: Cell) -> Self {
        Self {
            size,
            squares: vec![
                Square { mark: None, sides: 0, ink: Ink::Frame, kept: false };
                (size.r * size.c) as usize
            ],
        }
    }

    fn index(&self, at: Cell) -> Option<usize> {
        ((0..self.size.r).contains(&at.r) && (0..self.size.c).contains(&at.c))
            .then(|| (at.r * self.size.c + at.c) as usize)
    }

    /// A line between two squares of one row or column. What is off the paper is left out.
    pub fn line(&mut self, from: Cell, side: Side, to: Cell, ink: Ink) {
        let length = side.along(to - from);
        for step in 0..=length {
            let Some(index) = self.index(from + side.offset(step)) else { continue };
            let square = &mut self.squares[index];
            square.sides |=
                u8::from(step < length) << side as u8 | u8::from(step > 0) << side.opposite() as u8;
            if square.mark.is_none() {
                square.ink = square.ink.max(ink);
            }
        }
    }

    /// Marks a square, unless a mark that matters more is there.
    pub fn mark(&mut self, at: Cell, mark: char, ink: Ink) {
        let square = self.index(at).map(|index| &mut self.squares[index]);
        if let Some(square) =
            square.filter(|square| !square.kept && (square.mark.is_none() || square.ink < ink))
        {
            (square.mark, square.ink) = (Some(mark), ink);
        }
    }

    /// Whether a square is on the paper and holds no more than may be covered. A route never may.
    pub fn is_free(&self, at: Cell, cover: Cover) -> bool {
        self.index(at).map(|index| self.squares[index]).is_some_and(|square| match square {
            Square { kept: true, .. } | Square { ink: Ink::Focus, .. } => false,
            Square { mark: Some(_), .. } => cover >= Cover::Marks,
            Square { sides, .. } => sides == 0 || cover >= Cover::Lines,
        })
    }

    /// Writes text or a landmark, over anything but another.
    pub fn write(&mut self, at: Cell, text: &[char], ink: Ink) {
        for (mark, column) in text.iter().zip(0..) {
            let index = self.index(at + Cell::new(0, column));
            if let Some(square) =
                index.map(|index| &mut self.squares[index]).filter(|square| !square.kept || square.ink < ink)
            {
                *square = Square { mark: Some(*mark), ink, kept: true, ..*square };
            }
        }
    }

    /// Shades the blank squares that are sea, and says whether there were any. It comes after all else.
    pub fn shade(&mut self, is_sea: impl Fn(Cell) -> bool) -> bool {
        let mut shaded = false;
        for (square, index) in self.squares.iter_mut().zip(0..) {
            if square.mark.is_none()
                && square.sides == 0
                && is_sea(Cell::new(index / self.size.c, index % self.size.c))
            {
                (square.mark, square.ink, shaded) = (Some(SEA), Ink::Sea, true);
            }
        }
        shaded
    }

    pub fn into_lines(self) -> Vec<Vec<Span>> {
        let line = |row: &[Square]| {
            let shown = |square: &Square| {
                square
                    .mark
                    .or_else(|| LINES[usize::from(square.ink == Ink::Focus)].chars().nth(square.sides.into()))
                    .unwrap_or(' ')
            };
            let end = row.iter().rposition(|square| shown(square) != ' ').map_or(0, |last| last + 1);
            let runs = row[..end].chunk_by(|a, b| a.ink == b.ink);
            runs.map(|run| Span {
                ink: run[0].ink,
                text: run.iter().map(shown).filter(|c| *c != SPILL).collect(),
            })
            .collect()
        };
        self.squares.chunks(self.size.c as usize).map(line).collect()
    }
}

/// Phrases two spaces apart, in as many lines as the width needs.
pub(super) fn flow(phrases: impl IntoIterator<Item = (Ink, String)>, width: usize) -> Vec<Vec<Span>> {
    let (mut lines, mut used) = (Vec::<Vec<Span>>::new(), width);
    for (ink, text) in phrases {
        let length = text.chars().count() + 2;
        match lines.last_mut().filter(|_| used + length <= width) {
            Some(line) => {
                line.push(Span { ink, text: format!("  {text}") });
                used += length;
            }
            None => {
                lines.push(vec![Span { ink, text }]);
                used = length - 2;
            }
        }
    }
    lines
}
