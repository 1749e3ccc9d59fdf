mod bodies;
mod choosing;
mod naming;
mod reading;
mod requests;
mod schemas;

use herald_api::{Error, RenderedRequest};
use serde_json::{Value, json};

use super::{Draft, Plan, plan};
use crate::recipe::Values;
use crate::secrets::Secrets;
use crate::{definition, names, params};

/// A document with one server, and whatever `parts` add or replace.
fn document(parts: Value) -> Value {
    let mut document = json!({"openapi": "3.1.0", "servers": [{"url": "https://example.com"}]});
    document.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
    document
}

/// Checks that each draft is legal, and that a dry run foretells the result.
fn import_bytes(bytes: &[u8], mut request: Value) -> Result<Plan, Error> {
    let run = |request: &Value| {
        plan(bytes, &serde_json::from_value(request.clone()).unwrap(), &|name| name == "taken")
    };
    let real = run(&request)?;
    for Draft { name, definition, secrets } in &real.drafts {
        names::check_tool(name).unwrap();
        let secrets: Vec<_> = secrets.iter().map(String::as_str).collect();
        definition::admit(&mut definition.clone(), &secrets).unwrap();
    }
    request["dryRun"] = true.into();
    let dry = run(&request).unwrap();
    assert_eq!(dry.drafts, []);
    assert_eq!(dry.report.skipped, real.report.skipped);
    assert!(real.report.operations.iter().all(|it| dry.report.operations.contains(it)));
    Ok(real)
}

fn import(parts: Value, request: Value) -> Result<Plan, Error> {
    import_bytes(document(parts).to_string().as_bytes(), request)
}

/// The draft of a document's only operation, or why it was skipped.
fn only_draft(parts: Value) -> Result<Draft, String> {
    let mut plan = import(parts, json!({})).unwrap();
    plan.drafts.pop().ok_or_else(|| plan.report.skipped.remove(0).reason)
}

fn post(operation: Value) -> Result<Draft, String> {
    only_draft(json!({"paths": {"/a": {"post": operation}}}))
}

fn taking(schema: Value) -> Value {
    json!({"requestBody": {"content": {"application/json": {"schema": schema}}}})
}

fn tool_names(plan: &Plan) -> Vec<&str> {
    plan.drafts.iter().map(|it| it.name.as_str()).collect()
}

fn param_names(draft: &Draft) -> Vec<&str> {
    draft.definition.params.iter().map(|it| it.name.as_str()).collect()
}

/// Each secret's value is its name in capitals.
fn render(draft: &Draft, arguments: Value) -> RenderedRequest {
    let names: Vec<_> = draft.secrets.iter().map(String::as_str).collect();
    let recipe = definition::admit(&mut draft.definition.clone(), &names).unwrap();
    let arguments = params::check(&draft.definition.params, arguments.as_object().unwrap());
    let secrets: Secrets = draft.secrets.iter().map(|it| (it.clone(), it.to_uppercase())).collect();
    recipe.render(Values { arguments: &arguments.unwrap(), secrets: Some(&secrets) }).unwrap()
}

fn headers(request: &RenderedRequest) -> Vec<String> {
    request.headers.iter().map(|it| format!("{}: {}", it.name, it.value)).collect()
}
