//! Taking connections, and finding the address that others can reach.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use super::Shared;
use super::gate::Caller;
use super::limits::PATIENCE;

const FULL: &[u8] = b"HTTP/1.1 429 Too Many Requests\r\ncontent-length: 0\r\nconnection: close\r\n\r\n";
/// After this a connection takes no new request, and has as long again to finish the one that it has. That is enough
/// for the site on a poor line, and an end to one who asks and never reads.
const LONGEST_VISIT: Duration = Duration::from_secs(10 * 60);

/// The other end of a connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

/// Axum's own loop waits for ever for a request, and counts no connections.
pub(super) async fn accept(listener: TcpListener, router: Router, shared: Arc<Shared>) {
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Such as when the system has no files to spare.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let caller = Caller::of(peer.ip(), &HeaderMap::new());
        let Ok(place) = shared.gate.plain_connections.take(caller) else {
            tokio::spawn(async move { stream.writable().await.and_then(|()| stream.try_write(FULL)) });
            continue;
        };
        _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone().layer(Extension(Peer(peer.ip()))));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
        let visit = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
        tokio::spawn(async move {
            let mut visit = std::pin::pin!(visit);
            if tokio::time::timeout(LONGEST_VISIT, visit.as_mut()).await.is_err() {
                visit.as_mut().graceful_shutdown();
                _ = tokio::time::timeout(LONGEST_VISIT, visit).await;
            }
            drop(place);
        });
    }
}

/// This computer's address on the local network. A home router's range is likelier than a container's or a VPN's.
pub fn local_network_address() -> Option<Ipv4Addr> {
    let addresses = if_addrs::get_if_addrs().ok()?.into_iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    addresses.min_by_key(|address| [192, 10, 172].iter().position(|&first| first == address.octets()[0]).unwrap_or(3))
}
