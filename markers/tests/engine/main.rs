//! The engine, the reply reader and the prompt.

mod applying;
mod arbitrary;
mod damage;
mod fixture;
mod places;
mod placing;
mod prompts;
mod replies;
mod states;
