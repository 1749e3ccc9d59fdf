//! Herald's own parsers as targets for a fuzzer. `scripts/fuzz` runs them.

use herald_agents::{Client, HookCall};
use herald_api::fields::{FieldValue, Fields};
use herald_api::operation::decode;
use herald_api::template::{self, Binding, Piece, Text};
use herald_api::{Actor, ActorKind, Error, ImportOpenApi, PutTool, Time};
use herald_tools::{Editor, Keeper, MasterKey, Workspace, openapi};
use serde_json::{Value, json};

/// Takes any bytes without a panic, and says whether they were what it reads.
pub type Parser = fn(&[u8]) -> bool;

/// Each is named as its folder of seeds is.
pub const PARSERS: [(&str, Parser); 8] = [
    ("binding", |input| str::from_utf8(input).is_ok_and(binding)),
    ("rich-text", |input| str::from_utf8(input).is_ok_and(rich_text)),
    ("template", template),
    ("placeholders", |input| str::from_utf8(input).is_ok_and(placeholders)),
    ("ntfy-actions", |input| str::from_utf8(input).is_ok_and(herald_daemon::parsers::ntfy_actions)),
    ("bundle", herald_daemon::parsers::bundle),
    ("openapi", openapi),
    ("hook", hook),
];

/// A value that would be syntax in a template, in JSON, in an address and in a header.
const AWKWARD: &str = "{title} **é** {{key}} \"\\ &=#/?";

fn fields() -> Fields {
    Fields::from([("title".to_owned(), FieldValue::Text(AWKWARD.to_owned()))])
}

fn binding(text: &str) -> bool {
    let as_written = |piece| match piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Token(name) => format!("{{{name}}}"),
    };
    assert_eq!(template::pieces(text).map(as_written).collect::<String>(), text);
    Binding::from(text).fill(&fields()).is_some()
}

fn rich_text(markup: &str) -> bool {
    let text = Text { binding: Some(markup.into()), ..Text::default() };
    if let Some(lines) = text.as_lines() {
        let rewritten = Text { lines: Some(lines), ..Text::default() };
        rewritten.fill(&fields(), true);
        rewritten.as_markup();
    }
    !text.fill(&fields(), false).is_empty() && text.markup_faults().is_empty()
}

fn template(json: &[u8]) -> bool {
    let Ok(document) = decode::object(json) else { return false };
    let Ok(template) = template::review(&document.into(), None).into_template() else {
        return false;
    };
    // What is stored must open again.
    template::review(&template.document(), None).into_template().unwrap();
    true
}

/// The lines are a tool's address, a header's value, its kind of body, and then the body.
fn placeholders(text: &str) -> bool {
    let &[url, header, body_type, body] = &text.splitn(4, '\n').collect::<Vec<_>>()[..] else {
        return false;
    };
    let tool = json!({
        "name": "t", "description": "Does a thing.", "method": "POST", "url": url, "bodyType": body_type,
        "body": body, "headers": [{"name": "A", "value": header}], "secrets": {"key": "secret"},
        "params": [
            {"name": "text", "type": "string", "required": true},
            {"name": "n", "type": "integer"},
            {"name": "list", "type": "array"},
        ],
    });
    let arguments = json!({"text": AWKWARD, "list": [AWKWARD]});
    let rendered = || {
        let now = Time::from_epoch_millis(0)?;
        let request: PutTool = decode::from_value(tool, "").ok()?;
        let workspace = Workspace::new(herald_api::Workspace::new("default", "Default", now));
        let mut editor = Editor::new(workspace, Actor::new(ActorKind::Person), now, &FixedKey);
        let tool = editor.put_tool(&request).ok()?;
        tool.check(arguments.as_object()?, now).ok()?.preview().ok()
    };
    let Some(request) = rendered() else { return false };
    if let Some(body) = request.body.filter(|_| body_type == "json") {
        serde_json::from_str::<Value>(&body).expect("an argument broke the body's JSON");
    }
    true
}

struct FixedKey;

impl Keeper for FixedKey {
    fn find(&self) -> Result<Option<MasterKey>, Error> {
        self.find_or_make().map(Some)
    }

    fn find_or_make(&self) -> Result<MasterKey, Error> {
        Ok(MasterKey([7; 32]))
    }
}

fn openapi(document: &[u8]) -> bool {
    let request: ImportOpenApi = serde_json::from_value(json!({})).unwrap();
    openapi::plan(document, &request, &|_| false).is_ok_and(|plan| !plan.drafts.is_empty())
}

fn hook(input: &[u8]) -> bool {
    let clients = Client::ALL.map(Some).into_iter().chain([None]);
    let calls: Vec<_> = clients.filter_map(|client| HookCall::read(input, client)).collect();
    for call in &calls {
        assert_eq!(call.decide(&[]), None, "a decision that nobody made");
        call.resume(AWKWARD);
    }
    !calls.is_empty()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    /// A seed that is refused would leave the fuzzer at the parser's door.
    #[test]
    fn each_parser_takes_its_seeds_and_refuses_noise() {
        for (name, parse) in PARSERS {
            let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name);
            for seed in fs::read_dir(seeds).unwrap().map(|entry| entry.unwrap().path()) {
                assert!(parse(&fs::read(&seed).unwrap()), "{}", seed.display());
            }
            assert!(!parse(b"\xff{"), "{name}");
        }
    }
}
