//! Repairs, judged from the text of the files before and after by an oracle that walks the grid itself.

mod bridges;
mod case;
mod causes;
mod chart;
mod junctions;
mod links;
mod options;
mod planted;
mod promises;
mod property;
mod recipe;
mod refusals;
mod shapes;
mod shortcuts;
mod story;
mod strategies;
