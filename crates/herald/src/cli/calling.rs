//! Calling the daemon from a command, and printing what it says.

use std::io::{self, IsTerminal};

use herald_api::Operation;
use herald_client::Client;
use tokio::runtime::{self, Runtime};

use crate::failure::Failure;
use crate::output::{print, print_json};

/// Runs on the calling thread alone.
pub(crate) fn runtime() -> io::Result<Runtime> {
    runtime::Builder::new_current_thread().enable_all().build()
}

pub(super) fn reply_to<O: Operation>(client: &Client, request: &O) -> Result<O::Reply, Failure> {
    Ok(runtime()?.block_on(client.call(request))?)
}

/// Prints the reply as JSON.
pub(super) fn call(client: &Client, mut request: impl Operation) -> Result<(), Failure> {
    herald_client::resolve_paths(&mut request);
    print_json(&runtime()?.block_on(client.call_json(&request))?)
}

/// Prints the reply as `describe` puts it on a terminal, and as JSON anywhere else.
pub(super) fn list<O: Operation>(
    client: &Client,
    mut request: O,
    describe: impl FnOnce(O::Reply) -> String,
) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        return call(client, request);
    }
    herald_client::resolve_paths(&mut request);
    print(describe(reply_to(client, &request)?))
}
