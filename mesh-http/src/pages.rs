//! The files of the `web` folder, which the binary holds.

use axum::{
    Router,
    extract::OriginalUri,
    http::{Method, StatusCode, Uri, header},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};

use crate::api::{Answer, Api, Call, Refusal};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

/// Adds the pages to the routes. Each page is a folder of `web`, and `/` leads to the first.
pub(crate) fn routes(mut api: Api, pages: Vec<&'static str>) -> Router {
    let first = pages.first().copied();
    api.on(&pages.into(), "Server").get("listPages", "/api/pages", "The pages that are served", list);
    let home = move |OriginalUri(uri): OriginalUri| async move {
        // Relative, so that it holds wherever the router is mounted.
        let here = uri.path().rsplit('/').next().filter(|last| !last.is_empty());
        let here = here.map(|last| format!("{last}/")).unwrap_or_default();
        first.map(|page| Redirect::temporary(&format!("./{here}{page}/"))).ok_or_else(|| no_route(&uri))
    };
    let wrong_method = |method: Method| async move {
        Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format_args!("this route does not take {method}"))
    };
    api.finish().route("/", get(home)).method_not_allowed_fallback(wrong_method).fallback(file)
}

fn list(pages: &Vec<&'static str>, _: Call) -> Result<Answer<Vec<&'static str>>, Refusal> {
    Answer::json(pages)
}

async fn file(method: Method, uri: Uri) -> Result<Response, Refusal> {
    let path = uri.path().trim_start_matches('/');
    let name = if path.ends_with('/') { format!("{path}index.html") } else { path.to_owned() };
    if !matches!(method, Method::GET | Method::HEAD) || path.contains("..") {
        return Err(no_route(&uri));
    }
    match Web::get(&name) {
        Some(file) => {
            Ok(([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data.clone()).into_response())
        }
        None if Web::get(&format!("{path}/index.html")).is_some() => {
            Ok(Redirect::temporary(&format!("./{path}/")).into_response())
        }
        None => Err(no_route(&uri)),
    }
}

fn no_route(uri: &Uri) -> Refusal {
    let error = format!("there is no route {}; /api/openapi.json lists them", uri.path());
    Refusal::new(StatusCode::NOT_FOUND, error)
}
