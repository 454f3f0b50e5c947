//! `serried serve`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{Failure, Outcome};

#[derive(Args)]
pub struct Serve {
    /// 0.0.0.0:4650 opens it to the local network
    #[arg(long, default_value = "127.0.0.1:4650", value_name = "ADDRESS")]
    listen: String,
    /// Where the database is kept [default: server, beside the saves]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// The web build [default: site beside the program, or web/dist]
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Copy the database to a new file, and stop. A server may be using it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["listen", "site"])]
    back_up: Option<PathBuf>,
}

#[cfg(feature = "server")]
impl Serve {
    pub fn execute(self, out: &mut impl Write) -> Outcome {
        use std::net::TcpListener;

        use crate::server::{self, Limits, Options, Server};

        let data = self.data.map_or_else(server::usual_data, Ok).map_err(Failure::Usage)?;
        if let Some(copy) = self.back_up {
            return server::back_up(&data, &copy).map_err(Failure::Server);
        }
        if let Some(site) = self.site.as_ref().filter(|site| !site.join("index.html").is_file()) {
            return Err(Failure::Usage(format!("--site: {} has no index.html; web/build makes one", site.display())));
        }
        let listener = TcpListener::bind(&self.listen).map_err(|error| match error.kind() {
            std::io::ErrorKind::InvalidInput => {
                Failure::Usage(format!("--listen: {error}; write it as 127.0.0.1:4650"))
            }
            _ => Failure::Server(format!("cannot listen on {}: {error}", self.listen)),
        })?;
        let site = self.site.or_else(server::usual_site);
        let options = Options { data: data.clone(), site: site.clone(), limits: Limits::default() };
        let server = Server::start(crate::books::SHELF, listener, options).map_err(Failure::Server)?;
        writeln!(out, "Serried is listening on http://{}/", server.address)?;
        let notes = &mut std::io::stderr();
        if let Some(address) = server::local_network_address().filter(|_| server.address.ip().is_unspecified()) {
            _ = writeln!(notes, "On the local network that is http://{address}:{}/", server.address.port());
        }
        _ = writeln!(notes, "Its battles are kept in {}", data.display());
        if site.is_none() {
            let missing =
                "There is no web build here, so browsers can vote but not play. Run web/build, or give --site.";
            _ = writeln!(notes, "{missing}");
        }
        Ok(server.serve_until_interrupted()?)
    }
}

#[cfg(not(feature = "server"))]
impl Serve {
    pub fn execute(self, _: &mut impl Write) -> Outcome {
        Err(Failure::Usage("this build has no server, as it was made without the server feature".into()))
    }
}
