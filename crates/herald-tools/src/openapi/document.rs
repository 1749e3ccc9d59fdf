//! An OpenAPI 3 document, and the references within it.

use std::cell::Cell;

use herald_api::Error;
use herald_api::limits::{self, excerpt};
use percent_encoding::percent_decode_str;

use super::Reason;
use super::node::Node;
use super::parsing::refusal;

pub(super) const DEEPEST_REFERENCE: usize = 32;
/// Steps that even the smallest document is allowed.
const SPARE_EFFORT: usize = 5_000_000;
const EFFORT_PER_BYTE: usize = 4;
const BYTES_PER_STEP: usize = 64;

pub(super) struct Document<'a> {
    pub(super) root: &'a Node<'a>,
    /// References let every operation repeat a large part, so work is counted against size.
    effort_left: Cell<usize>,
}

impl<'a> Document<'a> {
    pub(super) fn new(root: &'a Node<'a>, bytes: usize) -> Result<Self, Error> {
        match root.at("openapi").text() {
            Some(version) if version.trim().split('.').next() == Some("3") => {
                Ok(Self { root, effort_left: Cell::new(SPARE_EFFORT + EFFORT_PER_BYTE * bytes) })
            }
            Some(_) => Err(refusal("is of an OpenAPI version other than 3.x")),
            None if root.get("swagger").is_some() => {
                Err(refusal("is Swagger 2.0, and Herald reads OpenAPI 3.x")
                    .with_hint("Convert it to OpenAPI 3 first."))
            }
            None => Err(refusal("is not OpenAPI 3.x: it has no openapi field at the top")),
        }
    }

    /// Counts one step, and more if it handles many bytes.
    pub(super) fn spend(&self, bytes: usize) {
        self.effort_left.update(|left| left.saturating_sub(1 + bytes / BYTES_PER_STEP));
    }

    pub(super) fn check_effort(&self) -> Result<(), Error> {
        if self.effort_left.get() > 0 {
            return Ok(());
        }
        Err(refusal("grows too large when its references are followed"))
    }

    /// What `node` refers to, if it has a `$ref`.
    pub(super) fn target(&self, node: &Node) -> Option<Result<&'a Node<'a>, Reason>> {
        let reference = node.at("$ref").as_str()?;
        let fault = |fault| format!("the $ref '{}' {fault}", excerpt(reference));
        Some(match reference.strip_prefix('#') {
            Some(pointer) => self.find(pointer).ok_or_else(|| fault("leads nowhere")),
            None => Err(fault("is external, and Herald fetches nothing")),
        })
    }

    /// `node` itself, or the end of its chain of references.
    pub(super) fn resolve(&self, mut node: &'a Node<'a>) -> Result<&'a Node<'a>, Reason> {
        for _ in 0..=DEEPEST_REFERENCE {
            match self.target(node) {
                Some(target) => node = target?,
                None => return Ok(node),
            }
        }
        Err(format!("a $ref leads back to itself, or through over {DEEPEST_REFERENCE} others"))
    }

    fn find(&self, pointer: &str) -> Option<&'a Node<'a>> {
        if pointer.len() > limits::SHORT_TEXT {
            return None;
        }
        self.spend(pointer.len());
        let pointer = percent_decode_str(pointer).decode_utf8_lossy();
        pointer.strip_prefix('/')?.split('/').try_fold(self.root, |node, step| match node {
            Node::List(items) => items.get(step.parse::<usize>().ok()?),
            _ if step.contains('~') => node.get(&step.replace("~1", "/").replace("~0", "~")),
            _ => node.get(step),
        })
    }
}
