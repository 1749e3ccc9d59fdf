//! MCP resources: the authoring guide, and each manifest and template.

use herald_api::rpc::{Code, Fault, text_param};
use herald_api::{GetManifest, GetTemplate, ListManifests, ListTemplates, template};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::call::Call;
use crate::omissions::omit_long_strings;
use crate::pretty;

const SCHEME: &str = "herald://";
const GUIDE: &str = "herald://docs/components";
const JSON: &str = "application/json";
const MARKDOWN: &str = "text/markdown";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(crate) fn need_daemon(method: &str) -> bool {
    matches!(method, "resources/list" | "resources/read")
}

pub(crate) async fn answer(method: &str, params: &Value, call: &Call<'_>) -> Result<Value, Fault> {
    match method {
        "resources/list" => Ok(list(call).await),
        _ => read(text_param(params, "uri")?, call).await,
    }
}

pub(crate) fn patterns() -> Value {
    json!({"resourceTemplates": [
        {
            "uriTemplate": "herald://manifests/{app}",
            "name": "manifest",
            "description": "The fields, actions and assets that an app declares.",
            "mimeType": JSON,
        },
        {
            "uriTemplate": "herald://templates/{app}/{name}",
            "name": "template",
            "description": "A saved or built-in template.",
            "mimeType": JSON,
        },
    ]})
}

/// With the daemon down, the guide alone.
async fn list(call: &Call<'_>) -> Value {
    let guide = json!({
        "uri": GUIDE,
        "name": "components",
        "description": "How to write a template.",
        "mimeType": MARKDOWN,
    });
    let manifests = call.client().call(&ListManifests::default()).await.unwrap_or_default();
    let templates = call.client().call(&ListTemplates::default()).await.unwrap_or_default();
    let manifests = manifests.items.iter().map(|it| entry("manifests", &[&it["app"]]));
    let templates = templates.items.iter().map(|it| entry("templates", &[&it["app"], &it["name"]]));
    let all: Value = [guide].into_iter().chain(manifests).chain(templates).collect();
    json!({"resources": all})
}

fn entry(kind: &str, parts: &[&Value]) -> Value {
    let parts: Vec<_> =
        [kind].into_iter().chain(parts.iter().filter_map(|it| it.as_str())).collect();
    let escaped: Vec<_> =
        parts.iter().map(|it| utf8_percent_encode(it, RESERVED).to_string()).collect();
    json!({"uri": format!("{SCHEME}{}", escaped.join("/")), "name": parts.join("/"), "mimeType": JSON})
}

async fn read(uri: &str, call: &Call<'_>) -> Result<Value, Fault> {
    let contents = |kind, text| json!({"contents": [{"uri": uri, "mimeType": kind, "text": text}]});
    let parts = uri.strip_prefix(SCHEME).unwrap_or_default().split('/');
    let parts: Vec<_> = parts.map(|part| percent_decode_str(part).decode_utf8_lossy()).collect();
    let found = match parts.iter().map(|part| &**part).collect::<Vec<_>>()[..] {
        _ if uri == GUIDE => return Ok(contents(MARKDOWN, template::guide())),
        [.., ""] | [_, "", _] => Ok(None),
        ["manifests", app] => call.find(GetManifest::new(app)).await.map(|mut manifest| {
            manifest.iter_mut().for_each(omit_long_strings);
            manifest
        }),
        ["templates", app, name] => call.find(GetTemplate::new(app, name)).await,
        _ => Ok(None),
    };
    match found {
        Ok(Some(document)) => Ok(contents(JSON, pretty::text(&document))),
        Ok(None) => Err(Fault(Code::UnknownResource, format!("No resource at {uri}."))),
        Err(failure) => Err(Fault(Code::Internal, failure.into_message())),
    }
}
