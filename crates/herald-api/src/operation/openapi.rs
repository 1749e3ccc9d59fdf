//! The table as an OpenAPI document.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::{Access, Operation, ReplyKind};
use crate::Error;

const JSON: &str = "application/json";

pub fn document() -> Value {
    let settings = SchemaSettings::draft2020_12()
        .with(|it| it.definitions_path = "/components/schemas".into());
    let mut schemas = settings.into_generator();
    let mut paths = json!({});
    macro_rules! describe_all {
        ($($request:ty => $reply:ty, $spec:expr;)*) => {
            $(describe::<$request>(&mut paths, &mut schemas);)*
        };
    }
    crate::operations!(describe_all);
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Herald", "version": crate::VERSION},
        "servers": [{
            "url": "http://127.0.0.1:{port}",
            "variables": {"port": {"default": crate::support::DEFAULT_PORT.to_string()}},
        }],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas.take_definitions(true),
        },
    })
}

fn describe<O: Operation>(paths: &mut Value, schemas: &mut SchemaGenerator) {
    let spec = O::SPEC;
    if !spec.access.is_published() {
        return;
    }
    let media_type = match spec.reply {
        ReplyKind::Json => JSON,
        ReplyKind::EventStream => "text/event-stream",
        ReplyKind::Png => "image/png",
    };
    let mut request = O::json_schema(schemas).to_value();
    let (reply, error) = (schemas.subschema_for::<O::Reply>(), schemas.subschema_for::<Error>());
    let mut operation = json!({
        "operationId": O::schema_name(),
        "description": request["description"],
        "responses": {
            spec.status.to_string():
                {"description": "Success.", "content": {media_type: {"schema": reply}}},
            "default": {"description": "Failure.", "content": {JSON: {"schema": error}}},
        },
    });
    if spec.access == Access::Anyone {
        operation["security"] = json!([]);
    }
    let mut parameters: Vec<_> =
        spec.path_fields().map(|name| take_parameter(&mut request, name, "path")).collect();
    if spec.method.has_body() {
        let is_required = request["required"].get(0).is_some();
        let schema =
            if parameters.is_empty() { json!(schemas.subschema_for::<O>()) } else { request };
        operation["requestBody"] =
            json!({"required": is_required, "content": {JSON: {"schema": schema}}});
    } else {
        let fields = request["properties"].as_object().cloned().unwrap_or_default();
        parameters.extend(fields.keys().map(|name| take_parameter(&mut request, name, "query")));
    }
    if !spec.method.has_body() || !parameters.is_empty() {
        operation["parameters"] = parameters.into();
    }
    paths[spec.path][spec.method.as_str().to_lowercase()] = operation;
}

/// Moves a field out of the request's schema.
fn take_parameter(request: &mut Value, name: &str, place: &str) -> Value {
    let schema = request["properties"].as_object_mut().and_then(|fields| fields.remove(name));
    let required = request.get_mut("required").and_then(Value::as_array_mut);
    let was_required = required.and_then(|all| all.extract_if(.., |it| it == name).next());
    let is_required = place == "path" || was_required.is_some();
    json!({"name": name, "in": place, "required": is_required, "schema": schema})
}
