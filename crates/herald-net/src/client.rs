//! What all of Herald's requests have in common.

use reqwest::{Client, ClientBuilder};

pub const USER_AGENT: &str = concat!("Herald/", env!("CARGO_PKG_VERSION"));

pub(crate) fn builder() -> ClientBuilder {
    install_cryptography();
    Client::builder()
        .user_agent(USER_AGENT)
        // A pool would wake an idle Herald to expire its connections.
        .pool_max_idle_per_host(0)
}

pub(crate) fn install_cryptography() {
    // This fails only when a provider is installed already.
    #[expect(deprecated, reason = "the alternative, aws-lc, takes many minutes to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
}
