//! `.heraldtemplate` files: a zip of `template.json`, `bundle.json` and `assets/`.
//!
//! Everything here blocks.

mod export;
mod import;
mod zip;

use std::collections::BTreeMap;

use herald_api::operation::decode;
use herald_api::template::{Animation, AnimationFormat, Component, Template};
use herald_api::{Document, Error, Time, limits};
use serde_json::json;

pub(crate) use self::export::pack;
pub(crate) use self::import::unpack;
pub(crate) use self::zip::LARGEST;
use self::zip::{Zip, too_large, unreadable};
use crate::{assets, store};

const FORMAT: &str = "heraldtemplate";
const VERSION: u32 = 1;
const TEMPLATE_FILE: &str = "template.json";
const LABEL_FILE: &str = "bundle.json";
const ASSETS_FOLDER: &str = "assets/";
const LARGEST_DOCUMENT: usize = 2 << 20;

/// By plain file name.
type Animations = BTreeMap<String, Vec<u8>>;

pub(crate) struct Bundle {
    /// Not yet validated.
    pub(crate) template: Document,
    pub(crate) animations: Animations,
}

impl Bundle {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Error> {
        let archive = zip::open(bytes)?;
        let zip = Zip::index(&archive)?;
        let root = root_of(&zip).ok_or_else(|| unreadable(format!("it has no {TEMPLATE_FILE}")))?;
        let document = |name: &str| {
            let parse = |json: Vec<u8>| {
                decode::object(&json).map_err(|error| unreadable(format!("{name} is {error}")))
            };
            zip.read(&format!("{root}{name}"), LARGEST_DOCUMENT)?.map(parse).transpose()
        };
        document(LABEL_FILE)?.iter().try_for_each(check_label)?;
        let template = document(TEMPLATE_FILE)?.unwrap_or_default();

        let folder = format!("{root}{ASSETS_FOLDER}");
        let files = zip.names().filter_map(|name| name.strip_prefix(&folder));
        let is_animation = |file: &&str| {
            !file.contains('/') && !file.starts_with('.') && assets::format_of(file).is_some()
        };
        let files: Vec<_> = files.filter(is_animation).collect();
        check_count(files.len())?;
        let read = |file: &str| {
            let bytes = zip.read(&format!("{folder}{file}"), limits::ASSET_FILE)?;
            Ok((file.to_owned(), bytes.unwrap_or_default()))
        };
        Ok(Self {
            template,
            animations: files.into_iter().map(read).collect::<Result<_, Error>>()?,
        })
    }
}

/// The top, or the one folder that holds everything, as when a person zips that folder.
fn root_of<'a>(zip: &'a Zip) -> Option<&'a str> {
    let is_root = |folder: &&str| match folder.strip_suffix('/') {
        Some(name) => name != "__MACOSX" && !name.contains('/'),
        None => folder.is_empty(),
    };
    let roots = zip.names().filter_map(|name| name.strip_suffix(TEMPLATE_FILE)).filter(is_root);
    roots.min_by_key(|root| root.len())
}

fn check_label(label: &Document) -> Result<(), Error> {
    if label.get("format").is_some_and(|format| format != FORMAT) {
        return Err(unreadable(format!("the format in {LABEL_FILE} is not {FORMAT}")));
    }
    if label.get("version").is_some_and(|version| version.as_f64() != Some(VERSION.into())) {
        return Err(unreadable(format!("its version is not {VERSION}"))
            .with_hint("A later release of Herald may read it."));
    }
    Ok(())
}

fn check_count(animations: usize) -> Result<(), Error> {
    let most = limits::ANIMATIONS_PER_APP;
    if animations > most {
        return Err(too_large(format!("it has more than {most} animations")));
    }
    Ok(())
}

fn write(template: &Template, animations: &Animations, now: Time) -> Result<Vec<u8>, Error> {
    let label = json!({
        "format": FORMAT,
        "version": VERSION,
        "app": template.app,
        "name": template.name,
        "createdAt": now,
        "assets": animations.keys().collect::<Vec<_>>(),
    });
    let documents = [(TEMPLATE_FILE, template.document()), (LABEL_FILE, label)];
    let documents = documents.map(|(name, document)| (name, format!("{document:#}\n")));
    let documents = documents.iter().map(|(name, json)| (name.to_string(), json.as_bytes()));
    let animations =
        animations.iter().map(|(file, bytes)| (format!("{ASSETS_FOLDER}{file}"), &bytes[..]));
    zip::write(documents.chain(animations)).map_err(store::could_not_save)
}

fn animations_of(
    template: &mut Template,
) -> impl Iterator<Item = (AnimationFormat, &mut Animation)> {
    template.cells.iter_mut().filter_map(|cell| match &mut cell.component {
        Component::Rive(rive) => Some((AnimationFormat::Rive, &mut rive.animation)),
        Component::Lottie(animation) => Some((AnimationFormat::Lottie, animation)),
        _ => None,
    })
}

/// The name of the file that a path leads to, without its ending.
fn stem_of(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// `<stem>`, then `<stem>-2` and upward, with the format's ending.
fn names_like(format: AnimationFormat, stem: &str) -> impl Iterator<Item = String> {
    let stem = assets::safe_name(stem);
    let numbered = (1..).map(move |n| if n == 1 { stem.clone() } else { format!("{stem}-{n}") });
    numbered.map(move |stem| format!("{stem}.{}", assets::extension(format)))
}
