//! From bytes to a tree. A caller may name any file, so no error repeats what it holds.

use std::thread;

use herald_api::{Error, ErrorCode, limits};
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::options::{DuplicateKeyPolicy, NonFiniteFloatPolicy};

use super::node::Node;

/// As deep as the JSON parser goes.
const DEEPEST: usize = 128;
const YAML_STACK: usize = 32 << 20;
/// What aliases may add to a document of any size.
const SPARE_NODES: usize = 500_000;
const SPARE_TEXT: usize = 16 << 20;

pub(super) fn parse(bytes: &[u8]) -> Result<Node<'_>, Error> {
    if bytes.len() > limits::OPENAPI_DOCUMENT {
        return Err(Error::too_large("spec", limits::OPENAPI_DOCUMENT));
    }
    // UTF-16 without a byte-order mark passes for UTF-8, but for its zeros.
    let text = str::from_utf8(bytes).ok().filter(|_| !bytes.contains(&0)).ok_or_else(|| {
        refusal("is not UTF-8 text")
            .with_hint("If it is in UTF-16 or another encoding, save it as UTF-8.")
    })?;
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with('{') {
        return yaml(text);
    }
    // YAML may open with a brace too.
    serde_json::from_str(text)
        .or_else(|error| yaml(text).map_err(|_| refusal(&format!("is not valid JSON: {error}"))))
}

/// On a thread of its own, as the parser recurses with frames too large for a usual stack.
fn yaml(text: &str) -> Result<Node<'_>, Error> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(YAML_STACK);
        let parser = builder.spawn_scoped(scope, || yaml_within_budget(text));
        let result = parser.ok().and_then(|it| it.join().ok());
        result.unwrap_or_else(|| Err(Error::new(ErrorCode::Internal, "the YAML parser failed")))
    })
}

fn yaml_within_budget(text: &str) -> Result<Node<'_>, Error> {
    let (nodes, bytes) = (text.len() / 2 + SPARE_NODES, 2 * text.len() + SPARE_TEXT);
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: DEEPEST,
            max_nodes: nodes,
            max_events: 2 * nodes,
            max_aliases: nodes,
            max_anchors: nodes,
            max_merge_keys: nodes,
            max_recorded_anchor_events: 2 * nodes,
            max_recorded_anchor_bytes: bytes,
            max_total_scalar_bytes: bytes,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: 2 * nodes },
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        // An enum of countries holds NO, and one of months holds 01.
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        allow_numeric_underscores: false,
        null_as_string: true,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        use serde_saphyr::Error::{AliasReplayLimitExceeded, MultipleDocuments, UnknownAnchor};
        let mut hint = None;
        let cause = match (error.budget_breach(), error.original_error()) {
            (Some(BudgetBreach::Depth { .. }), _) => "nests too deeply",
            (Some(_), _) | (_, AliasReplayLimitExceeded { .. }) => {
                "grows too large when its YAML aliases are expanded"
            }
            (_, MultipleDocuments { .. }) => "holds more than one YAML document",
            (_, UnknownAnchor { .. }) => "has a YAML alias without an anchor",
            _ => {
                hint = Some("Look there for a tab, wrong indentation, or text that needs quotes.");
                "is neither JSON nor valid YAML"
            }
        };
        let place =
            error.location().map(|at| format!(" (line {}, column {})", at.line(), at.column()));
        let mut refusal = refusal(&format!("{cause}{}", place.unwrap_or_default()));
        refusal.hint = hint.map(str::to_owned);
        refusal
    })
}

pub(super) fn refusal(fault: &str) -> Error {
    Error::worded("spec", format!("the document {fault}"))
}
