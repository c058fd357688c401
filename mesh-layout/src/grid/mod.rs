//! Geometry on the grid, which knows nothing of worlds.

mod cells;
mod rect;
mod shelves;
mod vacancies;

pub(crate) use cells::{between, link_lengths, scaled};
pub(crate) use rect::Rect;
pub(crate) use shelves::Shelves;
pub(crate) use vacancies::{Search, Vacancies};
