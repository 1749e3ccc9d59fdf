//! From a response to a result that is bounded, and holds no secret.

use herald_api::{CallOutcome, CallResult, limits};
use herald_net::Incoming;
use serde_json::Value;

use crate::secrets::Redactor;
use crate::{Tool, json};

const MOST_RETURNED: usize = 64 << 10;

pub(super) fn read(incoming: &Incoming, tool: &Tool, redactor: &Redactor) -> CallResult {
    let Incoming { status, content_type, retry_after, body, is_cut } = incoming;
    let is_ok = (200..300).contains(status);
    let mut result =
        CallResult::new(is_ok, if is_ok { CallOutcome::Ok } else { CallOutcome::HttpError });
    result.status = Some(*status);
    result.content_type =
        content_type.as_ref().map(|it| limits::excerpt(&redactor.text(it)).into());
    result.retry_after_seconds = retry_after.map(|wait| wait.as_secs_f64());
    result.error = (!is_ok).then(|| complaint(*status, tool));

    let media_type = content_type.as_deref().unwrap_or_default().to_lowercase();
    if is_binary(body, &media_type) {
        let size = format!("{}{}", if *is_cut { "over " } else { "" }, body.len());
        result.note = Some(format!("The body is {size} bytes of binary data, and is left out."));
    } else if body.is_empty() && *is_cut {
        result.note = Some("The body is in an encoding other than gzip, and is left out.".into());
    } else if !body.is_empty() {
        let (body, is_truncated) = text_or_json(incoming, media_type.contains("json"), redactor);
        (result.body, result.truncated) = (Some(body), is_truncated);
        result.note = is_truncated.then(|| "This is only the start of the body.".to_owned());
    }
    result
}

fn complaint(status: u16, tool: &Tool) -> String {
    let origin = tool.edition.origin.as_deref().unwrap_or_default();
    let redirect = match status {
        300..400 if tool.has_secrets() => ", and a tool with secrets follows no redirect",
        300..400 => ", and a tool follows at most 3 redirects, within its origin",
        _ => "",
    };
    format!("{origin} answered {status}{redirect}")
}

fn is_binary(body: &[u8], media_type: &str) -> bool {
    // A body that was cut may end within a character.
    let is_utf8 = str::from_utf8(body).map_or_else(|it| it.error_len().is_none(), |_| true);
    body.contains(&0) || !(is_utf8 || media_type.starts_with("text/"))
}

/// Redacts before it cuts, and says whether it cut.
fn text_or_json(incoming: &Incoming, is_json: bool, redactor: &Redactor) -> (Value, bool) {
    let text = String::from_utf8_lossy(&incoming.body);
    let json = (is_json && !incoming.is_cut).then(|| json::parse(&text)).flatten();
    let json = json.filter(json::is_exact).map(|json| redactor.json(json));
    let mut text = match &json {
        Some(json) => json.to_string(),
        None if incoming.is_cut => redactor.fragment(&text).into_owned(),
        None => redactor.text(&text).into_owned(),
    };
    if text.len() <= MOST_RETURNED {
        return (json.unwrap_or_else(|| text.into()), incoming.is_cut);
    }
    text.truncate(text.floor_char_boundary(MOST_RETURNED));
    (text.into(), true)
}
