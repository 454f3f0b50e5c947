//! The HTTP interface, as `docs/hosting.md` gives it.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::gate::Caller;
use super::limits::{MOST_BYTES, PATIENCE};
use super::listen::Peer;
use super::venue::Venue;
use super::{Shared, channel};
use crate::online::protocol::{Ask, CampAsk};
use crate::online::{Fault, FaultKind};

type Server = State<Arc<Shared>>;
type Body = Result<Bytes, BytesRejection>;

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/api/battles", post(create))
        .route("/api/battles/{id}", get(report))
        .route("/api/battles/{id}/orders", post(order))
        .route("/api/battles/{id}/requests", post(request))
        .route("/api/battles/{id}/rematch", post(rematch))
        .route("/api/battles/{id}/survivors", post(fight_on))
        .route("/api/battles/{id}/campaign", get(campaign).post(camp))
        .route("/api/battles/{id}/seats", get(seats))
        .route("/api/battles/{id}/record", get(record))
        .route("/api/live/{version}", get(channel::open))
        .route("/api/{*rest}", any(async || FaultKind::NotFound.because("There is no such route.")))
        .layer(middleware::from_fn_with_state(shared.clone(), admit))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(RequestBodyTimeoutLayer::new(PATIENCE))
        .with_state(shared)
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let mut body = json!({"error": self.message});
        if matches!(self.kind, FaultKind::Refused | FaultKind::Forbidden) {
            body["refused"] = json!({"rule": self.rule, "message": self.message});
        }
        (StatusCode::from_u16(self.kind as u16).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), Json(body))
            .into_response()
    }
}

async fn admit(
    State(shared): Server,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Result<impl IntoResponse, Fault> {
    let caller = Caller::of(peer, request.headers());
    shared.gate.check_request(caller)?;
    request.extensions_mut().insert(caller);
    Ok(([(header::CACHE_CONTROL, "no-store")], next.run(request).await))
}

/// Whatever its content type, since `curl -d` names another.
fn read<T: DeserializeOwned>(body: Body) -> Result<T, Fault> {
    let bytes = body.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => FaultKind::TooMuch.because(format!("A request may have {MOST_BYTES} bytes.")),
        _ => FaultKind::Malformed.because(rejection.body_text()),
    })?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    serde_json::from_slice(json).map_err(|error| FaultKind::Malformed.because(format!("That cannot be read: {error}")))
}

fn bearer(headers: &HeaderMap) -> Vec<String> {
    let credentials = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    token.map(|(_, token)| token.trim().to_owned()).into_iter().collect()
}

async fn create(State(shared): Server, Extension(caller): Extension<Caller>, body: Body) -> Result<Response, Fault> {
    let terms = read(body)?;
    shared.gate.check_opening(caller)?;
    Ok((StatusCode::CREATED, Json(shared.hall.create(terms, |_, _| {}).await?)).into_response())
}

fn json_text(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

async fn report(State(shared): Server, Path(id): Path<String>) -> Result<Response, Fault> {
    shared.hall.visit(&id, |venue| Ok(venue.report()?.to_string())).await.map(json_text)
}

async fn record(State(shared): Server, Path(id): Path<String>) -> Result<Response, Fault> {
    shared.hall.visit(&id, |venue| venue.record()).await.map(json_text)
}

async fn seats(State(shared): Server, Path(id): Path<String>, headers: HeaderMap) -> Result<Json<Value>, Fault> {
    let offered = bearer(&headers);
    let listed = shared.hall.visit(&id, move |venue| {
        let mut lineup = json!(venue.bout.lineup());
        lineup["step"] = venue.bout.step().into();
        if venue.tokens.host_is_among(&offered) {
            lineup["invitations"] = json!(venue.invitations());
        }
        Ok(Json(lineup))
    });
    listed.await
}

async fn order(server: Server, Path(id): Path<String>, headers: HeaderMap, body: Body) -> Result<Json<Value>, Fault> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Posted {
        step: usize,
        order: Value,
    }
    ask(server, &id, &headers, read(body).map(|Posted { step, order }| (step, Ask::Order(order)))).await
}

async fn request(server: Server, Path(id): Path<String>, headers: HeaderMap, body: Body) -> Result<Json<Value>, Fault> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Posted {
        step: usize,
        request: Ask<Value>,
    }
    ask(server, &id, &headers, read(body).map(|Posted { step, request }| (step, request))).await
}

/// An unknown battle or token is told of before a mistake in the body.
async fn ask(
    State(shared): Server,
    id: &str,
    headers: &HeaderMap,
    posted: Result<(usize, Ask<Value>), Fault>,
) -> Result<Json<Value>, Fault> {
    let offered = bearer(headers);
    let asked = shared.hall.visit(id, move |venue| {
        venue.tokens.asker(&offered, false)?;
        let (step, ask) = posted?;
        venue.ask(&offered, step, ask)
    });
    Ok(Json(json!({"step": asked.await?})))
}

async fn rematch(
    server: Server,
    caller: Extension<Caller>,
    id: Path<String>,
    headers: HeaderMap,
) -> Result<Json<Value>, Fault> {
    sequel(server, caller, id, &headers, Venue::rematch).await
}

async fn fight_on(
    server: Server,
    caller: Extension<Caller>,
    id: Path<String>,
    headers: HeaderMap,
) -> Result<Json<Value>, Fault> {
    sequel(server, caller, id, &headers, Venue::fight_on).await
}

async fn sequel(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    headers: &HeaderMap,
    open: fn(&mut Venue, &[String]) -> Result<String, Fault>,
) -> Result<Json<Value>, Fault> {
    shared.gate.check_opening(caller)?;
    let offered = bearer(headers);
    Ok(Json(json!({"id": shared.hall.visit(&id, move |venue| open(venue, &offered)).await?})))
}

async fn campaign(State(shared): Server, Path(id): Path<String>) -> Result<Response, Fault> {
    shared.hall.visit(&id, |venue| venue.campaign()).await.map(json_text)
}

async fn camp(
    State(shared): Server,
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Fault> {
    let offered = bearer(&headers);
    let ask = read(body)?;
    if let CampAsk::March(_) = ask {
        shared.gate.check_opening(caller)?;
    }
    shared.hall.visit(&id, move |venue| venue.camp(&offered, ask)).await.map(json_text)
}
