//! Staying connected for as long as this desktop is paired.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use herald_api::relay::{CLOSE_REPLACED, Problem, STREAM_PATH};
use herald_api::support::OWN_APP;
use herald_api::{Error, Time};
use herald_core::{Input, Key};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder};

use super::api::{Failure, rules};
use super::arrivals::{self, Arrivals};
use super::session::{self, End, Socket};
use super::surroundings::Surroundings;
use super::{Api, Config, phones, replies};
use crate::clock;
use crate::shared::Shared;

const SHORTEST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_mins(5);
const CONNECTING_PATIENCE: Duration = Duration::from_secs(20);
const REFUSAL_ID: &str = "relay-refused";
const LARGEST_FRAME: usize = 4 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Connecting,
    Online,
    Offline {
        trouble: Trouble,
        /// When it was last online, in this run.
        since: Option<Time>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Trouble {
    /// With a sentence.
    Unreached(String),
    /// With any wait that the relay asked for.
    Limited(Duration),
    Refused,
    Replaced,
}

impl Trouble {
    /// A few words, and what to do.
    pub(super) fn explained(&self) -> (&'static str, &str) {
        match self {
            Self::Unreached(reason) => ("Offline", reason),
            Self::Limited(_) => {
                ("Relay offline — limit reached", "Herald will try again when the relay says.")
            }
            Self::Refused => (
                "Relay offline — pairing refused",
                "The relay no longer knows this desktop. Pair it again, and make its keys anew.",
            ),
            Self::Replaced => (
                "Relay offline — connected elsewhere",
                "Another Herald uses this pairing, perhaps from a copy of this one's folder.",
            ),
        }
    }
}

impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Unreached(reason) | Failure::Refused(Problem { message: reason, .. }) => {
                Self::Unreached(reason)
            }
        }
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Unreached(error.sentence())
    }
}

pub(crate) async fn keep_linked(shared: Arc<Shared>) {
    arrivals::show_unheard(&shared).await;
    let mut configs = shared.relay.config.subscribe();
    // It outlives each connection, so that a notification is never being taken in twice at once.
    let mut arrivals = Arrivals::default();
    loop {
        let config = configs.borrow_and_update().clone();
        tokio::select! {
            () = stay_connected(&config, &mut arrivals, &shared), if config.pairing.is_some() => {}
            never = replies::keep_sending(None, &shared), if config.pairing.is_none() => match never {},
            _ = configs.wait_for(|new| !new.has_same_link(&config)) => {}
        }
    }
}

async fn stay_connected(config: &Config, arrivals: &mut Arrivals, shared: &Arc<Shared>) {
    let mut surroundings = Surroundings::watch();
    let (mut wait, mut since, mut has_warned) = (SHORTEST_WAIT, None, false);
    loop {
        let trouble = match connect(config, shared).await {
            Err(trouble) => trouble,
            Ok((socket, api)) => {
                let end = tokio::select! {
                    end = session::run(socket, arrivals, &mut surroundings, shared) => end,
                    never = replies::keep_sending(Some(&api), shared) => match never {},
                    never = phones::keep_in_step(&api, shared) => match never {},
                };
                if *shared.relay.state.borrow() == State::Online {
                    (since, has_warned) = (Some(clock::now().wall), false);
                    // Each new connection would only bring again what cannot be saved.
                    wait = if matches!(end, End::Unsaved(_)) { wait } else { SHORTEST_WAIT };
                }
                trouble_after(end)
            }
        };
        let (least, most) = match trouble {
            Trouble::Replaced => (LONGEST_WAIT, LONGEST_WAIT),
            Trouble::Limited(asked) => (asked.max(SHORTEST_WAIT), asked.max(wait)),
            _ => (SHORTEST_WAIT, wait),
        };
        if trouble == Trouble::Refused && !std::mem::replace(&mut has_warned, true) {
            shared.warn_the_person(
                REFUSAL_ID,
                "Cloud agents cannot reach you",
                trouble.explained().1.to_owned(),
            );
        }
        set_state(shared, State::Offline { trouble, since });
        wait = (2 * wait).min(LONGEST_WAIT);
        let stirred = async {
            sleep(least).await;
            surroundings.changed().await;
        };
        tokio::select! {
            _ = timeout(most, stirred) => {}
            () = shared.relay.impatience.notified() => set_state(shared, State::Connecting),
        }
    }
}

fn trouble_after(end: End) -> Trouble {
    match end {
        End::Closed(Some(CLOSE_REPLACED)) => Trouble::Replaced,
        End::Closed(_) => Trouble::Unreached("The connection to the relay has ended.".to_owned()),
        End::Silent => Trouble::Unreached("The relay has stopped answering.".to_owned()),
        End::Unsaved(error) => error.into(),
    }
}

pub(super) fn set_state(shared: &Shared, state: State) {
    if shared.relay.state.send_replace(state.clone()) == state {
        return;
    }
    if state != State::Online {
        phones::note_listed(None, shared);
    }
    match &state {
        State::Connecting => {}
        State::Online => {
            tracing::info!("connected to the relay");
            shared.engine.tell(Input::Dismiss(Key { app: OWN_APP.into(), id: REFUSAL_ID.into() }));
        }
        State::Offline { trouble, .. } => tracing::info!("relay: {}", trouble.explained().1),
    }
    shared.dashboard.changes.announce();
}

async fn connect(config: &Config, shared: &Shared) -> Result<(Socket, Api), Trouble> {
    let api = Api::as_desktop_of(config, shared).await?;
    let too_slow = |_| Trouble::Unreached("The relay did not answer in time.".to_owned());
    let socket = timeout(CONNECTING_PATIENCE, open(&api)).await.map_err(too_slow)??;
    Ok((socket, api))
}

async fn open(api: &Api) -> Result<Socket, Trouble> {
    let unreached = |error: &dyn std::error::Error| Trouble::Unreached(error.to_string());
    let url = api.url(STREAM_PATH)?;
    let stream = herald_net::connect(&url, &rules()).await.map_err(|it| unreached(&it))?;
    let address = url.as_str().replacen("http", "ws", 1).parse().map_err(|it| unreached(&it))?;
    let request =
        ClientRequestBuilder::new(address).with_header("User-Agent", herald_net::USER_AGENT);
    let request =
        api.headers().iter().fold(request, |it, (name, value)| it.with_header(name, value));
    let config = WebSocketConfig::default()
        .read_buffer_size(4 << 10)
        .max_message_size(Some(LARGEST_FRAME))
        .max_frame_size(Some(LARGEST_FRAME));
    match tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await {
        Ok((socket, _)) => Ok(socket),
        Err(tungstenite::Error::Http(response)) => {
            let asked = response.headers().get("Retry-After").and_then(|it| it.to_str().ok());
            let asked = asked.and_then(|it| herald_net::parse_retry_after(it, SystemTime::now()));
            Err(refusal(response.status().as_u16(), asked))
        }
        Err(error) => Err(unreached(&error)),
    }
}

fn refusal(status: u16, asked: Option<Duration>) -> Trouble {
    match (status, asked) {
        (401, _) => Trouble::Refused,
        (429, _) | (_, Some(_)) => Trouble::Limited(asked.unwrap_or_default()),
        (426, _) => Trouble::Unreached(
            "A proxy in front of the relay does not pass WebSockets on. See the hosting guide."
                .to_owned(),
        ),
        _ => Trouble::Unreached(format!("The relay's address answered with status {status}.")),
    }
}
