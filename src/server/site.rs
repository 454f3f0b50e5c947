//! The pages: the web build, if there is one, and the pocket page, which is inside the program.

use std::path::PathBuf;

use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{Html, Response};
use axum::routing::get;
use tower_http::services::ServeDir;

use crate::online::protocol;

const POCKET_PAGE: &str = include_str!("../../web/pocket/pocket.html");
const POCKET_SCRIPT: &str = include_str!("../../web/pocket/pocket.js");
const NO_SITE: &str = include_str!("../../web/pocket/no-site.html");
/// Were a name ever taken for markup, it could still run nothing.
const POCKET_POLICY: &str =
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; connect-src 'self' ws: wss:";

/// `site` beside the program, where a release puts it, or else the web build of the source that is being run.
pub fn usual_site() -> Option<PathBuf> {
    let beside = std::env::current_exe().ok().map(|program| program.with_file_name("site"));
    beside.into_iter().chain(["web/dist".into()]).find(|folder: &PathBuf| folder.join("index.html").is_file())
}

pub(super) fn router(site: Option<PathBuf>) -> Router {
    let page = POCKET_PAGE.replace("{version}", &protocol::version());
    let pocket = Router::new()
        .route("/room/{code}", get(([(header::CONTENT_SECURITY_POLICY, POCKET_POLICY)], Html(page))))
        .route("/room/pocket.js", get(([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], POCKET_SCRIPT)));
    let pages = match site {
        Some(folder) => pocket.fallback_service(ServeDir::new(folder)),
        None => pocket.fallback((StatusCode::NOT_FOUND, Html(NO_SITE))),
    };
    pages.layer(map_response(with_usual_headers))
}

/// A page is asked for again each time, since it must be of the server's version.
async fn with_usual_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
