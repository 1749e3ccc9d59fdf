//! `herald relay serve` and `herald relay operator-token`.

use std::env;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use clap::Args;
use herald_api::relay::Origin;
use herald_api::support::shell_word;
use herald_relay::{IpNet, Options, Server, Storage};
use tracing::Level;

use crate::cli::connection::Connection;
use crate::cli::runtime;
use crate::failure::Failure;
use crate::output::print;
use crate::{logging, signals};

#[derive(Args)]
#[command(
    after_help = "Secrets and limits come from the environment, such as RELAY_SECRET, PAIRING_SECRET \
    and MAX_DEVICES. docs/hosting-a-relay.md lists them."
)]
pub(in crate::cli) struct Serve {
    /// The address to listen on; port 0 takes any free one
    #[arg(
        long,
        env = "HERALD_RELAY_LISTEN",
        value_name = "IP:PORT",
        default_value = "127.0.0.1:8787"
    )]
    listen: SocketAddr,
    #[command(flatten)]
    store: Store,
    /// The https address by which it is reached [default: whichever each request names]
    #[arg(long, env = "HERALD_RELAY_PUBLIC_URL", value_name = "URL")]
    public_url: Option<Origin>,
    /// Believe the X-Forwarded-For of this address or network; may be repeated
    #[arg(long, env = "HERALD_RELAY_TRUSTED_PROXY", value_name = "IP[/BITS]")]
    #[arg(value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Let any desktop pair, with no secret
    #[arg(long)]
    open_pairing: bool,
}

#[derive(Args)]
pub(in crate::cli) struct Store {
    /// The folder for its SQLite database and secrets [default: relay, in the support folder]
    #[arg(long, env = "HERALD_RELAY_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Use PostgreSQL instead, which any number of nodes can share
    #[arg(
        long,
        env = "HERALD_RELAY_DATABASE",
        hide_env_values = true,
        value_name = "postgres://…"
    )]
    database: Option<String>,
}

impl Store {
    fn storage(self, connection: &Connection) -> Result<Storage, Failure> {
        match (self.database.filter(|url| !url.is_empty()), self.data_dir) {
            (Some(url), _)
                if url.starts_with("postgres://") || url.starts_with("postgresql://") =>
            {
                Ok(Storage::Postgres(url))
            }
            (Some(_), _) => Err(Failure::usage(
                "--database needs a postgres:// URL; for SQLite, use --data-dir",
            )),
            (None, Some(folder)) => Ok(Storage::Folder(folder)),
            (None, None) => Ok(Storage::Folder(connection.location()?.folder().join("relay"))),
        }
    }

    pub(super) fn issue_operator_token(self, connection: &Connection) -> Result<(), Failure> {
        print(runtime()?.block_on(herald_relay::issue_operator_token(&self.storage(connection)?))?)
    }
}

impl Serve {
    pub(super) fn run(self, connection: &Connection) -> Result<(), Failure> {
        logging::start(Level::INFO);
        let storage = self.store.storage(connection)?;
        let variables = env::vars_os()
            .filter_map(|(name, it)| name.into_string().ok().zip(it.into_string().ok()));
        let options = Options {
            public_url: self.public_url.clone(),
            trusted_proxies: self.trusted_proxy,
            is_pairing_open: self.open_pairing,
            variables: variables.collect(),
            fonts: &herald_render::FONTS,
            ..Options::new(self.listen, storage.clone())
        };
        runtime()?.block_on(async {
            let stop_requested = signals::stop_requested()?;
            let server = Server::open(options).await?;
            // Output that cannot be written is no reason not to serve.
            _ = print(greeting(&server, &storage, self.public_url));
            server.serve(stop_requested).await;
            Ok(())
        })
    }
}

fn greeting(server: &Server, storage: &Storage, public_url: Option<Origin>) -> String {
    let address = server.address();
    let data = match storage {
        Storage::Folder(folder) => folder.display().to_string(),
        Storage::Postgres(_) => "PostgreSQL".to_owned(),
    };
    let secret = match server.pairing_secret() {
        None => String::new(),
        // The operator has it already, and it need not be in a log as well.
        Some(secret) if env::var("PAIRING_SECRET").is_ok_and(|it| it.trim() == secret) => {
            " --secret \"$PAIRING_SECRET\"".to_owned()
        }
        Some(secret) => format!(" --secret {}", shell_word(Path::new(secret))),
    };
    let (url, advice) = match public_url {
        Some(url) => (url.to_string(), ""),
        None => {
            let ip = Some(address.ip())
                .filter(IpAddr::is_loopback)
                .unwrap_or(Ipv4Addr::LOCALHOST.into());
            let advice = "\nFrom another machine it takes HTTPS: put a proxy in front, and give --public-url.";
            (format!("http://{}", SocketAddr::new(ip, address.port())), advice)
        }
    };
    format!(
        "Herald relay {} is listening on http://{address}\n  \
         Data:     {data}\n  \
         Desktops: {}\n\
         To pair a desktop, run this on it:\n  \
         herald relay pair {url}{secret}{advice}",
        herald_api::VERSION,
        server.desktops(),
    )
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = || text.trim().parse::<IpAddr>().map(IpNet::from);
    text.trim()
        .parse()
        .or_else(|_| single())
        .or(Err("expected an address such as 127.0.0.1, or 10.0.0.0/8"))
}
