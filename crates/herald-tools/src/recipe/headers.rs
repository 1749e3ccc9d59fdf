//! Headers, to which no value can add a line.

use herald_api::{Error, ToolHeader, limits};

use super::output::{Output, Place, Values};
use super::placeholder::{self, Piece, Scope, slots};
use crate::Refusal;

#[derive(Debug)]
pub(super) struct Headers(Vec<(String, Vec<Piece>)>);

/// Why a tool cannot send a header of this name.
pub(crate) fn fault_in_header_name(name: &str) -> Option<String> {
    let is_token = |it: char| it.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(it);
    if name.is_empty() || name.len() > limits::LABEL || !name.chars().all(is_token) {
        return Some("expected a header's name, such as X-Api-Key".to_owned());
    }
    herald_net::is_framing_header(name).then(|| format!("Herald sets {name} itself"))
}

impl Headers {
    pub(super) fn parse(headers: &[ToolHeader], scope: Scope) -> Result<Self, Error> {
        if headers.len() > limits::TOOL_HEADERS {
            let remedy = format!("give at most {}", limits::TOOL_HEADERS);
            return Err(Error::invalid("headers", remedy));
        }
        let parse = |(index, ToolHeader { name, value, .. }): (usize, &ToolHeader)| {
            let [of_name, of_value] = ["name", "value"].map(|it| format!("headers[{index}].{it}"));
            placeholder::forbid(name, &of_name, "a name, only in a value")?;
            if let Some(fault) = fault_in_header_name(name) {
                return Err(Error::invalid(&of_name, fault));
            }
            if value.len() > limits::TOOL_HEADER {
                return Err(Error::too_large(&of_value, limits::TOOL_HEADER));
            }
            if value.contains(char::is_control) {
                return Err(Error::invalid(&of_value, "expected one line of text"));
            }
            Ok((name.clone(), scope.pieces(value, &of_value)?))
        };
        headers.iter().enumerate().map(parse).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn render(&self, values: Values) -> Result<Vec<ToolHeader>, Refusal> {
        let mut headers = Vec::new();
        for (name, pieces) in &self.0 {
            let mut output = Output::new(values, "header", limits::TOOL_HEADER);
            if output.is_absent(pieces) {
                continue;
            }
            output.fill(pieces, Place::Verbatim)?;
            if output.text.contains(char::is_control) {
                let sources: Vec<_> = slots(pieces).map(|slot| slot.name.as_str()).collect();
                return Err(Refusal::arguments(format!(
                    "'{}' goes in a header, so it cannot hold a line break or control character",
                    sources.join("' or '")
                )));
            }
            headers.push(ToolHeader::new(name, output.text));
        }
        Ok(headers)
    }
}
