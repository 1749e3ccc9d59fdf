//! Loads the files that a template's cells show, all at once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use herald_api::AppId;
use herald_api::template::{AnimationFormat, Source};
use tokio::task::JoinSet;

use crate::assets;
use crate::fetch;
use crate::pictures::Kept;
use crate::shared::Shared;

/// Where pictures may come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Local,
    Web,
}

/// Gives each source's checked copy, or the reason that its cell shows instead. A picture out of
/// reach is left out. The pictures' own limits bound the time and the memory that this takes.
pub(crate) async fn load(
    shared: &Arc<Shared>,
    app: &AppId,
    sources: BTreeSet<Source>,
    reach: Reach,
) -> BTreeMap<Source, Result<Kept, String>> {
    let is_in_reach = |source: &Source| match source {
        Source::Picture(address) => reach == Reach::Web || !fetch::is_on_the_web(address),
        _ => true,
    };
    let loading = sources.into_iter().filter(is_in_reach).map(|source| {
        let (shared, app) = (shared.clone(), app.clone());
        async move { (source.clone(), load_one(&shared, app, source).await) }
    });
    loading.collect::<JoinSet<_>>().join_all().await.into_iter().collect()
}

async fn load_one(shared: &Shared, app: AppId, source: Source) -> Result<Kept, String> {
    let folder = shared.assets.of(&app);
    match source {
        Source::Picture(address) => shared.pictures.keep_or_explain(&app, &address).await,
        Source::Path(format, path) => {
            shelve(shared, &app, format, move || folder.file(format, &path)).await
        }
        Source::Asset(format, id) => {
            let manifest = shared.manifest(&app).await.map_err(|error| error.message)?;
            shelve(shared, &app, format, move || folder.asset(format, &id, manifest.as_deref()))
                .await
        }
    }
}

async fn shelve(
    shared: &Shared,
    app: &AppId,
    format: AnimationFormat,
    read: impl FnOnce() -> Result<Vec<u8>, String> + Send + 'static,
) -> Result<Kept, String> {
    let read_playable = move || match read()? {
        bytes if format == AnimationFormat::Rive && !bytes.starts_with(b"RIVE") => {
            Err("the file is not a Rive animation".to_owned())
        }
        bytes => Ok(bytes),
    };
    shared.pictures.keep_animation(app, assets::extension(format), read_playable).await
}
