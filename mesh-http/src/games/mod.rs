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
    api.versioned(games, "Games")
        .post(
            "startGame",
            "/api/games/{name}",
            "Start a game on the GeoJSON or TopoJSON map that is the body",
            new_game::start,
        )
        .answers(&[StatusCode::CREATED])
        .get("getGame", "/api/games/{name}", "A game's state after a turn, and its history", saved::show)
        .post(
            "playTurn",
            "/api/games/{name}/turn",
            "Give orders, and let the model decide the turn",
            saved::turn,
        )
        .conditional()
        .post("applyTurn", "/api/games/{name}/apply", "Play a turn whose result is the body", saved::apply)
        .conditional();
    api.on(games, "Games")
        .get("listGames", "/api/games", "The games", saved::list)
        .delete(
            "cancelTurn",
            "/api/games/{name}/turn",
            "Cancel the pending turn, or forget one that failed",
            saved::cancel,
        )
        .post("undoTurn", "/api/games/{name}/undo", "Take back the last turn", saved::undo)
        .conditional()
        .put("setScenario", "/api/games/{name}/scenario", "Replace a game's scenario", saved::scenario)
        .get(
            "getRegions",
            "/api/games/{name}/regions",
            "The name, country, neighbours and anchor of each region",
            saved::regions,
        )
        .get(
            "exportGame",
            "/api/games/{name}/export",
            "A game's regions and markers as GeoJSON",
            saved::export,
        )
        .get("getModel", "/api/model", "The model that decides turns", saved::model)
        .events("watchGames", "/api/game-events", "The list of games, whenever it changes", |games| {
            saved::listed(games).ok()
        });
}

/// The routes that need no file.
pub(crate) fn stateless_routes(api: &mut Api) {
    api.on(&Arc::new(()), "Markers")
        .post(
            "makeCentroids",
            "/api/centroids",
            "The keys and anchors of the GeoJSON or TopoJSON map that is the body",
            anchors::make,
        )
        .post(
            "listNations",
            "/api/nations",
            "The nations that a game on the map that is the body would have",
            new_game::nations,
        )
        .post(
            "applyTurnToState",
            "/api/markers/apply",
            "The state after a turn. Nothing is saved",
            engine::apply,
        )
        .post("makePrompt", "/api/markers/prompt", "The prompt for a state's next turn", engine::prompt)
        .get("getTurnSchema", "/api/markers/schema", "The JSON Schema of a turn result", engine::schema)
        .get(
            "getMarkerLegend",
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
