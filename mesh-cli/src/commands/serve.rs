//! `mesh serve`

use std::{
    io::Write,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use markers::llm::Settings;
use mesh_http::{App, Origin, ServeError};
use serde::Serialize;

use crate::{
    args::{Globals, WorldArg},
    outcome::{Failure, Outcome, Status},
    output::{self, FAINT, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  mesh serve world.json --open
  mesh serve --games games.db --open
  mesh serve --demo
  mesh serve world.json --allow-origin http://localhost:5173
  MESH_TOKEN=$(openssl rand -hex 16) mesh serve --host 0.0.0.0";

/// Serve the grid editor, the World page of games, and the HTTP API
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Serve {
    #[command(flatten)]
    world: WorldArg,
    /// Serve this file of games, and a world only if one is named. MESH_LLM_URL and MESH_LLM_MODEL set the model
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// Serve scratch copies of the example world and game, which are deleted at the end
    #[arg(long, conflicts_with_all = ["world_file", "games"])]
    demo: bool,
    /// The port, or 0 for any free one
    #[arg(long, default_value_t = 1367)]
    port: u16,
    /// The address to listen on. One that other machines can reach needs a token
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// What every request must send [default: $MESH_TOKEN]
    #[arg(long)]
    token: Option<String>,
    /// Let the pages of this origin use the API. It may be repeated. null, for a page opened as a file, needs a token
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,
    /// Open the editor in a browser
    #[arg(long)]
    open: bool,
}

fn address(text: &str) -> Result<IpAddr, std::net::AddrParseError> {
    if text == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { text.parse() }
}

fn tell_of_refusal(origin: &Origin) {
    let (page, token) = match origin.is_null() {
        true => ("a file or a sandbox", " and a token"),
        false => (origin.as_str(), ""),
    };
    // A closed standard error must not cost the page its answer.
    let _ = writeln!(
        std::io::stderr(),
        "Refused a page from {page}. If it is yours, serve with --allow-origin {origin}{token}."
    );
}

#[derive(Serialize)]
struct Serving {
    url: String,
    world: Option<String>,
}

impl Serve {
    fn app(&self, globals: &Globals) -> Result<App, Failure> {
        let world = || App::new().world_with(self.world.path(globals), globals.read_options());
        let model = || {
            Settings::from_env()
                .and_then(Settings::into_model)
                .map_err(|error| Failure::new(Status::BadInput, error))
        };
        Ok(match &self.games {
            Some(path) => {
                let app = if self.world.is_given(globals) { world()? } else { App::new() };
                app.model(model()?).games(path).map_err(|error| Failure::bad_file(path, error))?
            }
            None if self.demo => App::demo()?.model(model()?),
            None => world()?,
        })
    }

    pub fn run(self, globals: &Globals) -> Outcome {
        let app = globals.exits.into_iter().fold(self.app(globals)?, App::exits);
        let app =
            self.allow_origin.into_iter().fold(app, App::allow_origin).on_refused_origin(tell_of_refusal);
        let world = app.world_path().map(|path| path.display().to_string());
        let token = self.token.or_else(|| std::env::var("MESH_TOKEN").ok()).unwrap_or_default();
        let server = app.token(token).listen(SocketAddr::new(self.host, self.port))?;
        let serving = Serving { url: server.url(), world };
        output::show(globals.json, &serving, |out| {
            out.text(format_args!("Serving {} at ", serving.world.as_deref().unwrap_or("the games")))?;
            out.styled(STRONG, &serving.url)?.end_line()?;
            out.styled(FAINT, "Each edit is saved at once. Ctrl-C stops.")?.end_line()
        })?;
        if self.open && open::that_detached(&serving.url).is_err() {
            anstream::eprintln!("No browser could be started, so open the address yourself.");
        }
        server.run()?;
        Ok(Status::Success)
    }
}

impl From<ServeError> for Failure {
    fn from(error: ServeError) -> Self {
        let advice = match error {
            ServeError::World(error) => return error.into(),
            ServeError::NeedsToken(_) | ServeError::NullOriginNeedsToken => {
                "; set MESH_TOKEN or give --token"
            }
            ServeError::CannotListen(..) => "; choose another with --port",
            _ => "",
        };
        Self::new(Status::BadInput, format_args!("{error}{advice}"))
    }
}
