//! Gathering what a template plays into a bundle.

use std::collections::BTreeSet;

use herald_api::action::ActionKind;
use herald_api::manifest::Manifest;
use herald_api::template::{OwnAction, Source, Template};
use herald_api::{Error, Time};

use super::zip::{LARGEST, too_large};
use super::{Animations, animations_of, check_count, names_like, stem_of, write};
use crate::assets::{AssetFolder, animation_file};

pub(crate) struct Packed {
    pub(crate) bytes: Vec<u8>,
    pub(crate) assets: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn pack(
    mut template: Template,
    manifest: Option<&Manifest>,
    folder: &AssetFolder,
    now: Time,
) -> Result<Packed, Error> {
    let (mut packed, mut warnings) = (Animations::new(), Vec::new());
    let mut cells: Vec<_> = animations_of(&mut template).collect();
    // An asset's name is fixed by its id, so assets choose first.
    cells.sort_by_key(|(format, cell)| matches!(cell.source(*format), Some(Source::Path(..))));
    for (format, cell) in cells {
        let found = match cell.source(format) {
            Some(Source::Asset(_, id)) => {
                let file = animation_file(format, &id);
                let bytes =
                    folder.file(format, &file).or_else(|_| folder.asset(format, &id, manifest));
                bytes.map(|bytes| (file, bytes))
            }
            Some(Source::Path(_, path)) => folder.file(format, &path).map(|bytes| {
                let suits = |name: &String| packed.get(name).is_none_or(|other| *other == bytes);
                cell.path = names_like(format, stem_of(&path)).find(suits);
                (cell.path.clone().unwrap_or_default(), bytes)
            }),
            _ => continue,
        };
        match found {
            Ok((file, bytes)) => _ = packed.insert(file, bytes),
            Err(reason) => warnings.push(format!("An animation is not packed: {reason}")),
        }
        check_count(packed.len())?;
        // The template and its label take far less than the megabytes left over.
        if packed.values().map(Vec::len).sum::<usize>() > LARGEST - (4 << 20) {
            return Err(too_large(format!(
                "its animations come to over {} MB",
                (LARGEST >> 20) - 4
            )));
        }
    }
    warnings.extend(left_behind(&template));
    warnings.sort();
    warnings.dedup();
    let bytes = write(&template, &packed, now)?;
    Ok(Packed { bytes, assets: packed.into_keys().collect(), warnings })
}

/// A warning for each script and Shortcut that the template runs.
pub(super) fn left_behind(template: &Template) -> BTreeSet<String> {
    let warning = |OwnAction { action, .. }| {
        let (what, name) = match action.kind {
            ActionKind::Script => ("script", action.script?),
            ActionKind::Shortcut => ("Shortcut", action.shortcut?),
            _ => return None,
        };
        Some(format!("The template runs the {what} “{name}”, which a bundle does not carry"))
    };
    template.own_actions().filter_map(warning).collect()
}
