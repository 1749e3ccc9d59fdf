//! Installing a bundle's animations without disturbing those that the app has.

use std::collections::BTreeMap;

use herald_api::manifest::Manifest;
use herald_api::template::{Source, Template};
use herald_api::{Error, TemplateImported};

use super::export::left_behind;
use super::{Bundle, animations_of, names_like, stem_of};
use crate::assets::{AssetFolder, animation_file, check_animation, format_of};

/// Points the template at the installed files, and lists them in `report` as it goes, so that the
/// caller can take them out again if anything fails.
pub(crate) fn unpack(
    bundle: Bundle,
    template: &mut Template,
    manifest: Option<&Manifest>,
    folder: &AssetFolder,
    report: &mut TemplateImported,
) -> Result<(), Error> {
    // The manifest would install its own file over any other of such a name.
    let is_declared = |file: &str| manifest.is_some_and(|it| it.asset(stem_of(file)).is_some());
    let mut installed_as = BTreeMap::new();
    for (packed, bytes) in bundle.animations {
        let Some(format) = format_of(&packed) else { continue };
        if let Err(reason) = check_animation(format, &packed, &bytes) {
            report.warnings.push(format!("An animation is not installed: {reason}"));
            continue;
        }
        let suits = |file: &String| folder.holds(file, &bytes).unwrap_or(!is_declared(file));
        let file = names_like(format, stem_of(&packed)).find(suits).unwrap_or_default();
        let was_there = folder.store(&file, &bytes)?;
        let list = if was_there { &mut report.reused_assets } else { &mut report.installed_assets };
        list.push(file.clone());
        installed_as.insert(packed, file);
    }

    for (format, cell) in animations_of(template) {
        let (name, is_there) = match cell.source(format) {
            Some(Source::Asset(_, id)) => {
                let packed = animation_file(format, &id);
                if let Some(file) = installed_as.get(&packed).filter(|file| **file != packed) {
                    cell.asset = Some(stem_of(file).to_owned());
                }
                let is_there = installed_as.contains_key(&packed)
                    || folder.asset(format, &id, manifest).is_ok();
                (packed, is_there)
            }
            Some(Source::Path(_, path)) => match installed_as.get(path.trim()) {
                Some(file) => (cell.path.insert(file.clone()).clone(), true),
                None => (path.clone(), folder.file(format, &path).is_ok()),
            },
            _ => continue,
        };
        if !is_there && !report.missing_assets.contains(&name) {
            report.missing_assets.push(name);
        }
    }
    report.warnings.extend(left_behind(template));
    Ok(())
}
