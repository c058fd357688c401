//! Running an app on a socket of its own.

use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener},
    pin::pin,
    time::Duration,
};

use axum::{Extension, Router, serve::Listener};
use futures_util::future::{self, Either};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};

use crate::{App, Origin, ServeError, api::BodyTimeout};

/// How long a client may take over a request's headers, and over each part of its body.
const PATIENCE: Duration = Duration::from_secs(10);

/// How long edits that are under way get to finish.
const GRACE: Duration = Duration::from_secs(2);

/// An app that holds its socket. Connections wait until it [runs](Self::run).
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    token: Option<String>,
    router: Router,
}

impl App {
    /// Takes a socket. Port 0 is any free one.
    ///
    /// # Errors
    /// If there is no token and the address is not on loopback or the origin `null` is allowed, or if the system
    /// refuses the address.
    pub fn listen(self, address: SocketAddr) -> Result<Server, ServeError> {
        let token = self.access.token.clone();
        if token.is_none() && !address.ip().to_canonical().is_loopback() {
            return Err(ServeError::NeedsToken(address));
        }
        if token.is_none() && self.access.origins.iter().any(Origin::is_null) {
            return Err(ServeError::NullOriginNeedsToken);
        }
        let listener =
            TcpListener::bind(address).map_err(|error| ServeError::CannotListen(address, error))?;
        listener.set_nonblocking(true)?;
        Ok(Server { address: listener.local_addr()?, listener, token, router: self.router() })
    }
}

impl Server {
    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What to open in a browser on this machine. It holds the token, if there is one.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let query =
            self.token.as_ref().and_then(|token| serde_urlencoded::to_string([("token", token)]).ok());
        format!("http://{address}/{}", query.map(|query| format!("?{query}")).unwrap_or_default())
    }

    /// Serves until the process is interrupted or told to end. It makes its own runtime, so async code should
    /// use [`App::router`].
    ///
    /// # Errors
    /// If the system refuses a thread or the socket.
    pub fn run(self) -> Result<(), ServeError> {
        let runtime = tokio::runtime::Runtime::new()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            match future::select(pin!(serve(listener, self.router)), pin!(told_to_end())).await {
                Either::Left((result, _)) | Either::Right((result, _)) => result,
            }
        });
        runtime.shutdown_timeout(GRACE);
        Ok(served?)
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}

/// `axum::serve` sets no timer, and so would wait for ever for the rest of a request's headers.
async fn serve(mut listener: tokio::net::TcpListener, router: Router) -> std::io::Result<()> {
    let router = router.layer(Extension(BodyTimeout(PATIENCE)));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        let _ = stream.set_nodelay(true);
        tokio::spawn(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone())));
    }
}

#[cfg(unix)]
async fn told_to_end() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    future::select(pin!(interrupt.recv()), pin!(terminate.recv())).await;
    Ok(())
}

#[cfg(not(unix))]
async fn told_to_end() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
