//! A URL, in which no argument can choose the host or leave its segment of the path.

use herald_api::{Error, limits};
use percent_encoding::percent_decode_str;
use url::Url;

use super::output::{Output, Place, Values};
use super::pairs::Pairs;
use super::placeholder::{self, Piece, Scope, slots};
use crate::secrets::Secrets;
use crate::{Arguments, Refusal};

const FIELD: &str = "url";

#[derive(Debug)]
pub(super) struct Address {
    /// All before the path. One secret may stand for all of it, and hold a path and a query too.
    front: Vec<Piece>,
    segments: Vec<Vec<Piece>>,
    query: Pairs,
}

/// A placeholder holds none of the characters that divide a URL, so a template divides as one does.
pub(crate) fn front_of(url: &str) -> &str {
    const ENDS: [char; 3] = ['/', '?', '#'];
    let scheme = url.find("://").filter(|&at| !url[..at].contains(ENDS)).map_or(0, |at| at + 3);
    &url[..url[scheme..].find(ENDS).map_or(url.len(), |at| scheme + at)]
}

impl Address {
    pub(super) fn parse(url: &str, scope: Scope) -> Result<Self, Error> {
        if url.len() > limits::TOOL_URL {
            return Err(Error::too_large(FIELD, limits::TOOL_URL));
        }
        if url.contains(|it: char| it.is_control() || it == '\\') {
            return Err(Error::invalid(FIELD, "remove its line breaks, tabs and backslashes"));
        }
        let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
        placeholder::forbid(fragment, FIELD, "the fragment, which is never sent")?;
        let (front, rest) = url.split_at(front_of(url).len());
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));

        let front = scope.pieces(front, FIELD)?;
        if let Some(slot) = slots(&front).find(|slot| !slot.is_secret) {
            let reason =
                format!("the argument {} cannot choose the scheme, host or port", slot.name);
            return Err(Error::invalid(FIELD, reason).with_hint("Put it after a / or a ?."));
        }
        let segments = path.split('/').skip(1).map(|segment| scope.pieces(segment, FIELD));
        let segments: Vec<_> = segments.collect::<Result<_, _>>()?;
        if let Some(slot) = segments.iter().flat_map(|it| slots(it)).find(|slot| slot.is_optional) {
            let reason = format!("{} is in the path, so it needs a value in every call", slot.name);
            return Err(Error::invalid(FIELD, reason).with_hint("Require it, or give a default."));
        }
        Ok(Self { front, segments, query: Pairs::parse(query, scope, FIELD)? })
    }

    pub(super) fn secrets_in_front(&self) -> impl Iterator<Item = &str> {
        slots(&self.front).map(|slot| slot.name.as_str())
    }

    /// `None` while a secret that it needs is unset. An error never quotes a secret.
    pub(super) fn origin(&self, secrets: &Secrets) -> Result<Option<String>, Error> {
        if self.secrets_in_front().any(|name| secrets.get(name).is_none()) {
            return Ok(None);
        }
        let values = Values { arguments: &Arguments::new(), secrets: Some(secrets) };
        let mut output = Output::new(values, "URL", limits::TOOL_URL);
        let url = output.fill(&self.front, Place::Verbatim).ok().map(|()| Url::parse(&output.text));
        let has_userinfo =
            self.front.iter().any(|it| matches!(it, Piece::Text(text) if text.contains('@')));
        let text = &output.text;
        // Or else the start of that secret would be taken for the host.
        if has_userinfo && (front_of(text) != text || text.contains('\\')) {
            let remedy = "write / ? # and \\ as %2F %3F %23 and %5C in a secret that goes before @";
            return Err(Error::invalid("secrets", remedy));
        }
        match url {
            Some(Ok(url)) if matches!(url.scheme(), "http" | "https") => {
                Ok(Some(url.origin().ascii_serialization()))
            }
            _ => Err(match &self.front[..] {
                [Piece::Slot(secret)] => {
                    let field = format!("secrets.{}", secret.name);
                    Error::invalid(&field, "expected a whole address, starting with https://")
                }
                _ => Error::invalid(FIELD, "expected https:// or http://, and then a host"),
            }),
        }
    }

    pub(super) fn write(&self, output: &mut Output) -> Result<(), Refusal> {
        output.fill(&self.front, Place::Verbatim)?;
        for segment in &self.segments {
            output.push("/")?;
            let start = output.text.len();
            output.fill(segment, Place::Path)?;
            if let Some(slot) = slots(segment).next()
                && leads_elsewhere(&output.text[start..])
            {
                let reason =
                    format!("'{}' is in the path, and cannot be empty, . or ..", slot.name);
                return Err(Refusal::arguments(reason));
            }
        }
        let lead = if output.text.contains('?') { "&" } else { "?" };
        self.query.write(output, lead)
    }
}

/// Many servers unescape a path before they resolve it, so `a%2F..` counts as `a/..` does.
fn leads_elsewhere(segment: &str) -> bool {
    let segment = percent_decode_str(segment).decode_utf8_lossy();
    matches!(&*segment, "" | ".") || segment.split(['/', '\\']).any(|step| step == "..")
}
