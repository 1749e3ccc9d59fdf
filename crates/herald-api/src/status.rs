//! Calls that concern the daemon itself.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Banner;
use crate::operation::Request;

/// Says whether Herald is running. It needs no token.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetHealth {}

impl Request for GetHealth {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Health {
    pub ok: bool,
    pub pid: u32,
    pub version: String,
}

impl Health {
    pub fn new(pid: u32, version: impl Into<String>) -> Self {
        Self { ok: true, pid, version: version.into() }
    }
}

/// Lists what is on screen, newest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListBanners {}

impl Request for ListBanners {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Banners {
    pub banners: Vec<Banner>,
    /// Live banners that are not on screen.
    pub hidden: usize,
}

impl Banners {
    pub fn new(banners: Vec<Banner>, hidden: usize) -> Self {
        Self { banners, hidden }
    }
}

/// Opens Quick send in the person's browser, at most once a second. It signs no browser in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Compose {}

impl Request for Compose {}

/// Describes this API in OpenAPI 3.1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetOpenApi {}

impl Request for GetOpenApi {}
