//! Apps as the person knows them: by name and icon.

use std::collections::HashMap;

use herald_api::person::{AppFace, GetPicture, ListAppFaces};
use herald_api::{AppId, Error};
use maud::{Markup, html};
use serde_json::json;

use crate::button::route;
use crate::visit::Visit;

/// The stylesheet has as many colours, and then a grey.
pub(crate) const HUES: usize = 7;

pub(crate) fn hue_of(app: &AppId) -> usize {
    app.as_str().bytes().map(usize::from).sum::<usize>() % HUES
}

pub(crate) struct Faces {
    /// By name.
    pub(crate) all: Vec<AppFace>,
    positions: HashMap<AppId, usize>,
}

impl Faces {
    pub(crate) async fn load(visit: &Visit<'_>) -> Result<Self, Error> {
        let all = visit.call(ListAppFaces {}).await?.apps;
        let positions = all.iter().enumerate().map(|(at, face)| (face.app.clone(), at)).collect();
        Ok(Self { all, positions })
    }

    pub(crate) fn get(&self, app: &AppId) -> Option<&AppFace> {
        self.positions.get(app).map(|&at| &self.all[at])
    }

    pub(crate) fn name<'a>(&'a self, app: &'a AppId) -> &'a str {
        self.get(app).map_or(app.as_str(), |face| &face.name)
    }

    /// Its icon or, without one, its initial.
    pub(crate) fn icon(&self, app: &AppId) -> Markup {
        let initial = self.name(app).chars().find(|it| it.is_alphanumeric()).unwrap_or('•');
        html! {
            @if let Some(version) = self.get(app).and_then(|face| face.icon.as_ref()) {
                img.app-icon alt="" data-picture=(route::<GetPicture>())
                    data-body=(json!({"app": app})) data-version=(version);
            } @else {
                span.app-icon data-hue=(hue_of(app)) data-initial=(initial.to_uppercase()) {}
            }
        }
    }
}
