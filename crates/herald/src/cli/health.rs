//! `herald health`.

use std::time::{Duration, Instant};

use herald_api::GetHealth;
use herald_client::Client;

use crate::failure::Failure;
use crate::output::print_json;

const RETRY_PAUSE: Duration = Duration::from_millis(25);

pub(super) async fn run(client: &Client, patience: Duration) -> Result<(), Failure> {
    let began = Instant::now();
    loop {
        match client.call_json(&GetHealth::default()).await {
            Err(error) if error.is_transient() && began.elapsed() < patience => {
                tokio::time::sleep(RETRY_PAUSE).await
            }
            health => return print_json(&health?),
        }
    }
}
