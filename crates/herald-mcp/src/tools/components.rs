//! `component_schema`, which needs no daemon.

use herald_api::operation::{Impact, Tool};
use herald_api::{GetComponents, template};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Composite, Outcome, object};
use crate::call::Call;
use crate::failure::Failure;

const SECTIONS: [&str; 6] =
    ["definitions", "components", "bindings", "actions", "examples", "workflow"];

#[derive(Deserialize, JsonSchema)]
pub(super) struct ComponentSchema {
    /// One type of component, such as text, badge or lottie.
    component: Option<String>,
    /// One part of the schema.
    #[schemars(extend("enum" = SECTIONS))]
    section: Option<String>,
}

impl Composite for ComponentSchema {
    const TOOL: Tool = Tool::design(
        "component_schema",
        "Describe the template format",
        Impact::ReadOnly,
        "Read the template format: the grid, every component with its keys and defaults, \
         bindings, actions and examples. Call it before you write a template. The whole is long, \
         so start with section: examples, and then ask for single components.",
    );

    async fn run(self, call: &Call<'_>) -> Outcome {
        let (schema, source) = match call.send(GetComponents::default()).await {
            Ok(schema) => (schema, "herald"),
            Err(_) => (template::schema(), "herald-mcp (built in; Herald did not answer)"),
        };
        let mut part = match (self.component, self.section) {
            (Some(name), _) => component(&schema, &name)?,
            (None, Some(name)) if SECTIONS.contains(&name.as_str()) => {
                json!({"section": name, &name: schema[&name]})
            }
            (None, Some(name)) => return Err(unknown("section", &name, SECTIONS.into())),
            (None, None) => return Ok(schema),
        };
        part["source"] = source.into();
        Ok(part)
    }
}

fn component(schema: &Value, name: &str) -> Outcome {
    let Some(component) = schema["components"].get(name) else {
        let known = schema["components"].as_object().into_iter().flatten();
        return Err(unknown("component", name, known.map(|(name, _)| name.as_str()).collect()));
    };
    // A definition may refer to others in its turn.
    let (mut unused, mut used) = (object(schema["definitions"].clone()), json!({}));
    let mut text = component.to_string();
    let refers_to = |text: &str, name: &str| text.contains(&format!("#/definitions/{name}\""));
    while let Some(name) = unused.keys().find(|name| refers_to(&text, name)).cloned() {
        used[&name] = unused.remove(&name).unwrap_or_default();
        text += &used[&name].to_string();
    }
    Ok(json!({"component": name, "schema": component, "definitions": used}))
}

fn unknown(what: &str, name: &str, known: Vec<&str>) -> Failure {
    Failure::new(format!("Unknown {what} '{name}'. Choose from: {}.", known.join(", ")))
}
