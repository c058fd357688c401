//! The routes of games and markers, which the World page uses.

mod anchors;
mod demo;
mod engine;
mod new_game;
mod saved;

use std::sync::Arc;

use axum::http::StatusCode;
use markers::{
    game::{GameError, GameHost},
    store::StoreError,
};

pub(crate) use self::demo::demo;
use crate::api::{Api, Refusal};

pub(crate) fn routes(api: &mut Api, games: &Arc<GameHost>) {
    api.on(games, "Games")
        .get("/api/games", "The games", saved::list)
        .post(
            "/api/games/{name}",
            "Start a game on the GeoJSON or TopoJSON map that is the body",
            new_game::start,
        )
        .get("/api/games/{name}", "A game's state after a turn, and its history", saved::show)
        .post("/api/games/{name}/turn", "Give orders, and let the model decide the turn", saved::turn)
        .delete("/api/games/{name}/turn", "Cancel the pending turn, or forget one that failed", saved::cancel)
        .post("/api/games/{name}/undo", "Take back the last turn", saved::undo)
        .put("/api/games/{name}/scenario", "Replace a game's scenario", saved::scenario)
        .get(
            "/api/games/{name}/regions",
            "The name, country, neighbours and anchor of each region",
            saved::regions,
        )
        .post("/api/games/{name}/apply", "Play a turn whose result is the body", saved::apply)
        .get("/api/games/{name}/export", "A game's regions and markers as GeoJSON", saved::export)
        .get("/api/model", "The model that decides turns", saved::model)
        .events("/api/game-events", "The list of games, whenever it changes", |games| {
            saved::listed(games).ok()
        });
}

/// The routes that need no file.
pub(crate) fn stateless_routes(api: &mut Api) {
    api.on(&Arc::new(()), "Markers")
        .post(
            "/api/centroids",
            "The keys and anchors of the GeoJSON or TopoJSON map that is the body",
            anchors::make,
        )
        .post(
            "/api/nations",
            "The nations that a game on the map that is the body would have",
            new_game::nations,
        )
        .post("/api/markers/apply", "The state after a turn. Nothing is saved", engine::apply)
        .post("/api/markers/prompt", "The prompt for a state's next turn", engine::prompt)
        .get("/api/markers/schema", "The JSON Schema of a turn result", engine::schema)
        .get(
            "/api/markers/legend",
            "How each type of marker looks, and why entries are dropped",
            engine::legend,
        );
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Store(error) => error.into(),
            GameError::Model(_) | GameError::Reply { .. } => {
                Self::new(StatusCode::BAD_GATEWAY, format_args!("the game is unchanged: {error}"))
            }
            GameError::Pending | GameError::Cancelled => Self::conflict(error),
            _ => Self::bad_request(error),
        }
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::UnknownGame(_) | StoreError::UnknownTurn { .. } => {
                Self::new(StatusCode::NOT_FOUND, error)
            }
            StoreError::NameTaken(_) | StoreError::NoTurnPlayed(_) | StoreError::Conflict { .. } => {
                Self::conflict(error)
            }
            StoreError::BadName(_) => Self::bad_request(error),
            _ => Self::internal(error),
        }
    }
}
