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
    let request = O::json_schema(schemas).to_value();
    let (reply, error) = (schemas.subschema_for::<O::Reply>(), schemas.subschema_for::<Error>());
    let mut operation = json!({
        "operationId": O::schema_name(),
        "description": request["description"],
        "responses": {
            "200": {"description": "Success.", "content": {media_type: {"schema": reply}}},
            "default": {"description": "Failure.", "content": {JSON: {"schema": error}}},
        },
    });
    if spec.access == Access::Anyone {
        operation["security"] = json!([]);
    }
    if spec.method.has_body() {
        operation["requestBody"] = json!({
            "required": request.get("required").is_some(),
            "content": {JSON: {"schema": schemas.subschema_for::<O>()}},
        });
    } else {
        operation["parameters"] = parameters(&request, spec.path_field().map(|(_, field)| field));
    }
    paths[spec.path][spec.method.as_str().to_lowercase()] = operation;
}

fn parameters(request: &Value, path_field: Option<&str>) -> Value {
    let required = request["required"].as_array().map_or(&[][..], Vec::as_slice);
    let fields = request["properties"].as_object().into_iter().flatten();
    let parameter = |(name, schema): (&String, &Value)| {
        let place = if path_field == Some(name) { "path" } else { "query" };
        let is_required = required.contains(&json!(name));
        json!({"name": name, "in": place, "required": is_required, "schema": schema})
    };
    fields.map(parameter).collect()
}
