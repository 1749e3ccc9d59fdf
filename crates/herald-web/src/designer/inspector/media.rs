//! Where a picture or an animation comes from.

use herald_api::AssetKind;
use herald_api::manifest::FieldKind;
use maud::{Markup, html};

use crate::button::Button;
use crate::designer::components::reference_to;
use crate::designer::fields;
use crate::designer::form::{Form, pairs};
use crate::designer::parts::{group, hint};
use crate::designer::property::{Choice, Property};

pub(super) fn picture(form: &Form<'_>) -> Markup {
    let (desk, binding) = (form.desk, form.property("binding"));
    let current = binding.value().as_str().unwrap_or("{image}");
    let declared = desk.manifest.iter().flat_map(|manifest| &manifest.fields);
    let declared = declared.filter(|field| field.kind == FieldKind::Image && field.key != "image");
    let declared = declared.map(|it| (format!("Field: {}", it.key), format!("{{{}}}", it.key)));
    let files = desk.assets.iter().filter(|asset| asset.kind == AssetKind::Image);
    let files =
        files.map(|it| (format!("Fixed image: {}", it.file), it.path.display().to_string()));
    let issuers = ("From issuer".to_owned(), "{image}".to_owned());
    let mut sources: Vec<_> = ([issuers].into_iter().chain(declared).chain(files))
        .map(|(name, it)| Choice::new(name, [binding.path.set(it.as_str())], it == current))
        .collect();
    if !sources.iter().any(|source| source.is_chosen) {
        sources.push(Choice::new("As written below", [], true));
    }
    let upload = Button::commanding("Choose a fixed image…", "add-image").with(&binding.path);
    html! {
        (Property::new(desk, form.path.key("source"), "Source")
            .beside(html! { (upload.only_icon("folder-open", "Herald keeps a copy")) })
            .choose(sources))
        (form.only(&["binding"]))
    }
}

pub(super) fn animation(form: &Form<'_>) -> Markup {
    let desk = form.desk;
    let assets = desk.assets.iter().filter(|asset| asset.kind.as_str() == form.record.name);
    let mut choices: Vec<_> = assets
        .map(|asset| {
            let (key, name) = reference_to(asset);
            let [of_asset, of_path] = ["asset", "path"].map(|it| form.path.key(it).removal());
            let changes = [of_asset, of_path, form.path.key(key).set(name)];
            Choice::new(&asset.file, changes, form.value(key) == name)
        })
        .collect();
    let has_asset = !form.value("asset").is_null();
    let is_other = !has_asset && !choices.iter().any(|choice| choice.is_chosen);
    let [of_asset, of_path] = ["asset", "path"].map(|it| form.path.key(it).removal());
    choices.push(Choice::new("A file by its path", [of_asset, of_path], is_other));
    let upload = Button::commanding("Add an animation…", "add-animation").with(&form.path);
    html! {
        (form.property("asset").beside(html! { (upload.only_icon("folder-open", "Herald keeps a copy")) }).choose(choices))
        @if !has_asset { (form.only(&["path"])) }
    }
}

/// Herald does not read Rive files, so its suggestions come from the manifest.
pub(super) fn machine(form: &Form<'_>) -> Markup {
    let desk = form.desk;
    let declared = desk.manifest.as_ref().and_then(|it| it.asset(form.value("asset").as_str()?));
    let inputs = declared.and_then(|asset| asset.inputs.as_deref()).unwrap_or_default();
    let tokens = fields::all(desk).into_iter().map(|field| format!("{{{}}}", field.name));
    let values: Vec<_> =
        ["hover", "pressed"].map(str::to_owned).into_iter().chain(tokens).collect();
    html! {
        (hint("Herald keeps and exports a Rive file with these settings, but draws a placeholder for it. Lottie plays."))
        (form.property("stateMachine").suggesting(declared.and_then(|it| it.state_machine.as_ref())).text())
        (group("Inputs", true, pairs(desk, &form.path.key("inputBindings"), inputs, &values)))
    }
}
