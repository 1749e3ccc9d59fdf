//! Each program is the app `desktop.<name>`.

use std::collections::HashSet;

use herald_api::limits::cut;
use herald_api::{App, AppId, Error, limits, sound};
use herald_core::{Center, Input, Registration};

use super::notice::Notice;
use crate::desktop_notifications::PREFIX;
use crate::handlers::among_neighbours;
use crate::pictures::Kept;
use crate::shared::Shared;

/// For programs that give no name, and for those past the limit.
const OTHERS: &str = "desktop.other";
/// Programs choose their own names, and must not crowd out the rest of Herald's apps.
const MOST: usize = 64;

/// Those that are known to be registered, which spares each notification a question to the engine.
#[derive(Default)]
pub(super) struct Apps(HashSet<AppId>);

impl Apps {
    /// Registers it if it is new.
    pub(super) async fn of(&mut self, notice: &Notice, shared: &Shared) -> Result<AppId, Error> {
        let own = id_for(notice.desktop_entry().or(notice.sender()).unwrap_or_default());
        if self.0.contains(&own) {
            return Ok(own);
        }
        let finding = shared.engine.inspect(|center, _| {
            let has_room = center.profile(&own).is_some() || all(center).len() < MOST;
            let app = if has_room { own } else { OTHERS.into() };
            (center.profile(&app).is_some_and(|it| it.registration.defaults.is_some()), app)
        });
        let (is_registered, app) = finding.await?;
        if !is_registered {
            register(&app, Some(notice).filter(|_| app.as_str() != OTHERS), shared).await?;
        }
        self.0.insert(app.clone());
        Ok(app)
    }

    /// It may have been deleted.
    pub(super) fn doubt(&mut self, app: &AppId) {
        self.0.remove(app);
    }
}

pub(super) fn all(center: &Center) -> Vec<AppId> {
    let ids = center.apps().into_iter().map(|it| it.app);
    ids.filter(is_a_programs).collect()
}

pub(super) fn is_a_programs(app: &AppId) -> bool {
    app.as_str().starts_with(PREFIX)
}

fn id_for(name: &str) -> AppId {
    let name = limits::excerpt(name).to_lowercase();
    let words = name.split(|it: char| !it.is_alphanumeric() && !matches!(it, '.' | '_'));
    let id = PREFIX.to_owned() + &Vec::from_iter(words.filter(|it| !it.is_empty())).join("-");
    if id == PREFIX { OTHERS.into() } else { id[..id.floor_char_boundary(limits::APP_ID)].into() }
}

async fn register(id: &AppId, notice: Option<&Notice>, shared: &Shared) -> Result<(), Error> {
    let name = notice.and_then(Notice::sender).map(|name| cut(name, limits::LABEL));
    let mut app = App::new(id.clone(), name.clone().or(Some("Other programs".to_owned())));
    app.bundle_id = notice.and_then(Notice::desktop_entry).map(|it| cut(it, limits::LABEL));
    // What programs expect of a server. They play their own sounds, or ask for one.
    let defaults = app.defaults.get_or_insert_default();
    (defaults.sound, defaults.persistent) = (Some(sound::NONE.to_owned()), Some(false));

    let names = [app.bundle_id.clone(), name.map(|name| name.to_lowercase())];
    let icon = among_neighbours(move |environment| {
        let find = |name: &String| {
            herald_agents::icon_of(environment, name)
                .or_else(|| herald_agents::icon_named(environment, name))
        };
        Ok(names.iter().flatten().find_map(find))
    });
    let kept = match icon.await.ok().flatten() {
        Some(file) => shared.pictures.keep(id, &file.to_string_lossy()).await.ok().flatten(),
        None => None,
    };
    let registration = Registration { app, icon: kept.as_ref().map(Kept::picture), opens: None };
    shared.engine.apply(Input::Register(Box::new(registration))).await.map(drop)
}
