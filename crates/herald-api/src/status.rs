//! Calls that report on the daemon itself.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::operation::Request;
use crate::{AppId, Banner};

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

/// Lists the apps that Herald knows, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ListApps {}

impl Request for ListApps {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Apps {
    pub apps: Vec<App>,
}

impl Apps {
    pub fn new(apps: Vec<App>) -> Self {
        Self { apps }
    }
}

/// A sender.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct App {
    pub app: AppId,
    pub app_name: Option<String>,
}

impl App {
    pub fn new(app: AppId, app_name: Option<String>) -> Self {
        Self { app, app_name }
    }
}

/// Describes this API in OpenAPI 3.1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GetOpenApi {}

impl Request for GetOpenApi {}
