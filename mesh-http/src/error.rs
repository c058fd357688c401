//! Why a server does not start.

use std::{io, net::SocketAddr};

use mesh_core::store::StoreError;

/// Why a server does not start, or stops.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The world cannot be read.
    #[error(transparent)]
    World(#[from] StoreError),
    /// The file of games cannot be used.
    #[error(transparent)]
    Games(#[from] markers::game::GameError),
    /// Other machines could reach the address, and there is no token.
    #[error("other machines can reach {0}, so it needs a token")]
    NeedsToken(SocketAddr),
    /// The origin `null` is allowed, and there is no token.
    #[error("any site can send the origin null, so allowing it needs a token")]
    NullOriginNeedsToken,
    /// The system would not give the address.
    #[error("cannot listen on {0}: {1}")]
    CannotListen(SocketAddr, io::Error),
    /// The system would not give something else, such as a thread or a scratch folder.
    #[error("cannot serve: {0}")]
    System(#[from] io::Error),
}
