//! The HTTP API and the pages of `mesh serve`.
//!
//! An [`App`] says what to serve. [`App::router`] makes it an [axum] router that another program can mount under
//! any path, and [`App::listen`] runs it on its own.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("world.json");
//! # std::fs::write(&path, r#"{"nodes": {"INN": {}}}"#)?;
//! let maps = mesh_http::App::new().world(&path)?.router();
//! let site: axum::Router = axum::Router::new().nest("/maps", maps);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod api;
mod app;
mod compat;
mod error;
mod games;
mod listen;
mod origin;
mod pages;
mod world;

pub use app::App;
pub use error::ServeError;
pub use listen::Server;
pub use origin::{Origin, OriginError};
