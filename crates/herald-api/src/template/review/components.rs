//! The rules of single components, and of their symbols.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Object, Reviewer, at, quote, text, typed};
use crate::template::{
    Binding, Color, EffectKind, EffectTrigger, RenderingMode, STANDARD_TOKENS, Symbol,
    SymbolEffect, Text, VariableValue,
};

impl Reviewer<'_> {
    /// `self.tokens` holds the component's own.
    pub(super) fn component_rules(&mut self, kind: &str, object: &mut Object, path: &str) {
        if let Some(alias) = object.remove("actionId") {
            object.entry("actionRef").or_insert(alias);
        }
        let has_action = object.contains_key("actionRef")
            || object.get("action").is_some_and(|it| it.is_object() || it != "");
        match kind {
            "text" => self.text(object, path),
            "button" | "iconButton" if !has_action => {
                self.error(path, format!("{kind} needs an 'action' or an 'actionRef'"));
            }
            "rive" | "lottie" => self.animation(kind, object, path),
            "actions" => self.include(object, &at(path, "include")),
            _ => {}
        }
        if let Some(id) = super::actions::reference(object) {
            self.action_named(id, &at(path, "actionRef"));
        }
        for token in self.tokens.clone() {
            self.token(&token, path);
        }
    }

    fn token(&mut self, name: &str, path: &str) {
        let is_undeclared = self.manifest.is_some_and(|manifest| {
            !STANDARD_TOKENS.contains(&name)
                && !name.starts_with("herald.")
                && manifest.fields.iter().all(|field| field.key != name)
        });
        let problem = match name.strip_prefix("extra.") {
            Some(key) if self.extra.contains(key) => return,
            Some(_) => "has no matching key in the template's extra",
            None if is_undeclared => {
                "is not declared in the manifest (it only resolves if the issuer sends it)"
            }
            None => return,
        };
        self.warn(path, format!("token {{{}}} {problem}", quote(name)));
    }

    fn text(&mut self, object: &Object, path: &str) {
        let has_lines = object.get("lines").is_some_and(|it| it != &Value::Array(Vec::new()));
        if !has_lines && text(object, "binding").is_none() {
            self.missing(&at(path, "binding"), "binding is required (or give lines)");
        }
        let Some(text) = typed::<Text>(object) else { return };
        self.tokens.extend(text.tokens());
        for (key, fault) in text.markup_faults() {
            self.warn(&at(path, key), format!("rich text: {fault}"));
        }
    }

    fn animation(&mut self, kind: &str, object: &Object, path: &str) {
        let Some(id) = text(object, "asset") else {
            if text(object, "path").is_none() {
                self.error(path, format!("{kind} needs an 'asset' or a 'path'"));
            }
            return;
        };
        let Some(manifest) = self.manifest else { return };
        let Some(asset) = manifest.assets.iter().find(|asset| asset.id == id) else {
            let message = format!("the manifest declares no asset '{}'", quote(id));
            return self.warn(&at(path, "asset"), message);
        };
        let inputs = asset.inputs.as_deref().unwrap_or_default();
        let bound = object.get("inputBindings").and_then(Value::as_object);
        for name in bound.into_iter().flat_map(Object::keys) {
            if !inputs.is_empty() && !inputs.contains(name) {
                let message = format!("asset '{id}' lists no input '{}'", quote(name));
                self.warn(&at(&at(path, "inputBindings"), name), message);
            }
        }
    }

    fn include(&mut self, object: &Object, path: &str) {
        let mut seen = BTreeSet::new();
        for id in super::actions::included(object) {
            if seen.insert(id) {
                self.action_named(id, path);
            } else {
                self.warn(path, format!("action '{}' is listed twice", quote(id)));
            }
        }
    }

    fn action_named(&mut self, id: &str, path: &str) {
        let is_unknown = self.manifest.is_some_and(|it| it.actions.iter().all(|it| it.id != id));
        if is_unknown && id != "snooze" && !self.own_actions.contains(id) {
            let id = quote(id);
            self.warn(path, format!("neither the manifest nor an add rule defines action '{id}'"));
        }
    }

    pub(super) fn symbol(&mut self, object: &Object, path: &str) {
        let Some(symbol) = typed::<Symbol>(object) else { return };
        let name = symbol.name.as_str().trim();
        let is_of_rule = path.starts_with("actionRules") && path.ends_with("].symbol");
        if name.is_empty() && !is_of_rule {
            self.error(&at(path, "name"), "name is required");
        }
        if !name.is_empty() && is_literal(&symbol.name) && !crate::symbols::is_known(name) {
            let message = format!("unknown symbol '{}'; search the list for another", quote(name));
            self.warn(&at(path, "name"), message);
        }
        for (key, message) in doubts_about(&symbol) {
            self.warn(&format!("{path}.{key}"), message);
        }
    }
}

fn is_literal(binding: &Binding) -> bool {
    binding.tokens().next().is_none()
}

fn doubts_about(symbol: &Symbol) -> Vec<(&'static str, String)> {
    let colors = symbol.colors.as_deref().unwrap_or_default();
    let value = match &symbol.variable_value {
        Some(VariableValue::Number(number)) => *number,
        Some(VariableValue::Bound(it)) if is_literal(it) => it.as_str().parse().unwrap_or(f32::NAN),
        _ => 0.0,
    };
    let is_in = |mode| symbol.rendering_mode == Some(mode);
    let general = [
        (colors.len() > 3, "colors", "only the first 3 colours are used"),
        (is_in(RenderingMode::Palette) && colors.is_empty(), "colors", "palette needs colours"),
        (
            is_in(RenderingMode::Multicolor) && !colors.is_empty(),
            "colors",
            "multicolor ignores colours",
        ),
        (!(0.0..=1.0).contains(&value), "variableValue", "variableValue should be 0 to 1"),
    ];
    let of_effect = symbol.effect.into_iter().flat_map(|it| doubts_about_effect(it, &symbol.name));
    let fixed = (general.into_iter().chain(of_effect))
        .filter(|(applies, ..)| *applies)
        .map(|(_, key, message)| (key, message.to_owned()));
    let miscoloured = (colors.iter())
        .filter(|color| is_literal(color) && Color::parse(color.as_str()).is_none())
        .map(|it| ("colors", format!("'{}' is not a colour, and is skipped", quote(it.as_str()))));
    fixed.chain(miscoloured).collect()
}

#[rustfmt::skip]
fn doubts_about_effect(effect: SymbolEffect, name: &Binding) -> [(bool, &'static str, &'static str); 6] {
    let SymbolEffect { kind, trigger, speed, cumulative, reversing } = effect;
    let is_misplaced = |flag| flag == Some(true) && kind != EffectKind::VariableColor;
    let runs_once = matches!(kind, EffectKind::Appear | EffectKind::Disappear);
    let replaces = kind == EffectKind::Replace;
    [
        (speed.is_some_and(|it| !(0.25..=4.0).contains(&it)), "effect.speed", "speed is clamped to 0.25 to 4"),
        (is_misplaced(cumulative), "effect.cumulative", "only variableColor is cumulative"),
        (is_misplaced(reversing), "effect.reversing", "only variableColor reverses"),
        (runs_once && trigger == Some(EffectTrigger::Repeating), "effect.trigger", "appear and disappear do not repeat"),
        (replaces && trigger != Some(EffectTrigger::OnChange), "effect.trigger", "replace needs the trigger onChange"),
        (replaces && is_literal(name), "effect.kind", "replace needs a token in the symbol's name"),
    ]
}
