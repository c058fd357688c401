//! What to serve, and to whom.

use std::{path::Path, sync::Arc};

use axum::{Extension, Router, middleware};
use markers::{
    Model, Stub,
    game::{GameError, GameHost},
    store::Store,
};
use mesh_core::{ExitRule, formats::ReadOptions, store};
use tempfile::TempDir;

use crate::{
    Origin, ServeError,
    access::{self, Access},
    api::Api,
    compat, games, pages,
    world::{self, WorldFile},
};

const DEMO_WORLD: &[u8] = include_bytes!("../demo/archipelago.json");

/// What to serve, and to whom.
///
/// Without a [token](Self::token) it answers only requests whose `Host` is this machine. A request whose
/// `Origin` is another site is refused, unless that site is [allowed](Self::allow_origin).
#[derive(Default)]
pub struct App {
    world: Option<WorldFile>,
    exits: Option<ExitRule>,
    games: Option<Store>,
    model: Option<Box<dyn Model>>,
    pub(crate) access: Access,
    scratch: Option<Arc<TempDir>>,
}

impl App {
    /// An app that serves nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// An app that serves scratch copies of the examples. They are deleted when it and its router are dropped.
    ///
    /// # Errors
    /// If the copies cannot be written.
    pub fn demo() -> Result<Self, ServeError> {
        let scratch = tempfile::Builder::new().prefix("mesh-demo-").tempdir()?;
        let world = scratch.path().join("archipelago.json");
        store::create(&world, DEMO_WORLD)?;
        Self { games: Some(games::demo()?), scratch: Some(scratch.into()), ..Self::new() }.world(world)
    }

    /// Serves the world at `path`, with the grid editor.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn world(self, path: impl AsRef<Path>) -> Result<Self, ServeError> {
        self.world_with(path, ReadOptions::default())
    }

    /// As [`Self::world`], with options for every reading of it.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn world_with(self, path: impl AsRef<Path>, options: ReadOptions) -> Result<Self, ServeError> {
        Ok(Self { world: Some(WorldFile::open(path.as_ref(), options)?), ..self })
    }

    /// Checks and edits the world under this rule for exits, and leaves the rule in its file as it is.
    pub fn exits(self, exits: ExitRule) -> Self {
        Self { exits: Some(exits), ..self }
    }

    /// Serves the games at `path`, with the World page. The file is made if there is none.
    ///
    /// # Errors
    /// If it cannot be made, or holds something else.
    pub fn games(self, path: impl AsRef<Path>) -> Result<Self, ServeError> {
        Ok(Self { games: Some(Store::open_or_create(path.as_ref()).map_err(GameError::from)?), ..self })
    }

    /// Sets the model that decides the turns of games. The default is the offline [`Stub`].
    pub fn model(self, model: Box<dyn Model>) -> Self {
        Self { model: Some(model), ..self }
    }

    /// The file of the world that is served.
    pub fn world_path(&self) -> Option<&Path> {
        self.world.as_ref().map(WorldFile::path)
    }

    /// Asks every request for this token, as `Authorization: Bearer TOKEN` or once as `?token=TOKEN`. An empty
    /// token is none.
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.access.token = Some(token.into()).filter(|token| !token.is_empty());
        self
    }

    /// Also answers to this host name with no token, for a program that checks its users by its own means.
    pub fn allow_host(mut self, name: impl Into<String>) -> Self {
        self.access.hosts.push(name.into());
        self
    }

    /// Lets the pages of this origin call every route and read the replies. They still need the token, if there
    /// is one, and without one the origin `null` stays refused.
    ///
    /// ```
    /// let app = mesh_http::App::new().allow_origin("http://localhost:5173".parse()?);
    /// # Ok::<(), mesh_http::OriginError>(())
    /// ```
    pub fn allow_origin(mut self, origin: Origin) -> Self {
        self.access.origins.push(origin);
        self
    }

    /// Calls `tell` once for each of the first 16 origins that are refused. A browser hides the reason from the
    /// page, so its author may have no other way to learn it.
    pub fn on_refused_origin(mut self, tell: impl Fn(&Origin) + Send + Sync + 'static) -> Self {
        self.access.on_refused = Some(Box::new(tell));
        self
    }

    /// The routes and the pages. They need a tokio runtime, which need have no timer.
    pub fn router(self) -> Router {
        let mut api = Api::new();
        let mut pages = Vec::new();
        if let Some(file) = &self.world.map(|file| Arc::new(file.under(self.exits))) {
            world::routes(&mut api, file);
            compat::routes(&mut api, file);
            pages.push("grid");
        }
        if let Some(store) = self.games {
            games::routes(&mut api, &GameHost::new(store, self.model.unwrap_or(Box::new(Stub))).into());
            pages.push("world");
        }
        games::stateless_routes(&mut api);
        pages::routes(api, pages)
            .layer(middleware::from_fn_with_state(Arc::new(self.access), access::guard))
            .layer(Extension(self.scratch))
    }
}

impl std::fmt::Debug for App {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("App").field("world", &self.world_path()).finish_non_exhaustive()
    }
}
