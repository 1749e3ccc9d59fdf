//! Draft tools from an OpenAPI 3 document. Nothing here reads a file or fetches an address.
//!
//! An operation is first outlined, which settles whether it can be a tool, and is all that a dry
//! run does. Describing its parameters comes second, and leaves out what does not fit.

mod body;
mod broken_refs;
mod choosing;
mod describing;
mod document;
mod field;
mod gatherer;
mod naming;
mod node;
mod operations;
mod outline;
mod parameters;
mod parsing;
mod schema;
mod security;
mod server;
mod shape;
mod template;
#[cfg(test)]
mod tests;

use herald_api::{Error, ImportOpenApi, OpenApiImported, SkippedOperation, ToolDefinition, limits};

use self::choosing::Choice;
use self::document::Document;
use self::operations::Listing;
use self::outline::Outliner;

const USUAL_MOST_OPERATIONS: usize = 25;
const MOST_WARNINGS: usize = 100;

#[derive(Debug, PartialEq)]
pub struct Plan {
    /// All but `created` and `unset_secrets`.
    pub report: OpenApiImported,
    /// None in a dry run.
    pub drafts: Vec<Draft>,
}

#[derive(Debug, PartialEq)]
pub struct Draft {
    pub name: String,
    pub definition: ToolDefinition,
    /// The names of its secrets, all unset.
    pub secrets: Vec<String>,
}

/// Why an operation, or a part of one, cannot be imported.
type Reason = String;

/// `document` is JSON or YAML. `is_taken` says that a tool of that name exists.
pub fn plan(
    document: &[u8],
    request: &ImportOpenApi,
    is_taken: &dyn Fn(&str) -> bool,
) -> Result<Plan, Error> {
    let root = parsing::parse(document)?;
    let document = Document::new(&root, document.len())?;
    let Listing { operations, unreadable, warnings } =
        Listing::of(&document, request.prefix.as_deref())?;
    let choice = Choice::new(request, &operations)?;
    let mut outliner = Outliner::new(&document, request)?;
    let is_dry_run = request.dry_run == Some(true);
    let most = request.max_operations.unwrap_or(USUAL_MOST_OPERATIONS);

    let mut report = OpenApiImported::default();
    report.warnings = warnings;
    report.warnings.extend(choice.warning(&operations));
    if choice.is_default() {
        report.skipped = unreadable;
    }
    let (mut outlines, mut count) = (Vec::new(), 0);
    for operation in operations.iter().filter(|it| is_dry_run || choice.includes(it)) {
        let outline = outliner.outline(operation);
        document.check_effort()?;
        report.operations.push(operation.entry(outline.as_ref().err()));
        if !choice.includes(operation) {
            continue;
        }
        count += usize::from(outline.is_ok());
        let mut skip = |reason| report.skipped.push(SkippedOperation::new(&operation.id, reason));
        match outline {
            Err(reason) => skip(reason),
            Ok(_) if is_taken(&operation.name) => {
                skip(format!("a tool named {} already exists", operation.name));
            }
            Ok(outline) if count <= most => outlines.push((operation, outline)),
            Ok(_) => {}
        }
    }
    if count > most {
        let refusal = too_many(count, most);
        if !is_dry_run {
            return Err(refusal);
        }
        report.warnings.insert(0, refusal.message);
    }

    let mut drafts = Vec::new();
    for (operation, outline) in outlines {
        report.warnings.extend(outline.warnings.iter().map(|it| format!("{}: {it}", operation.id)));
        if !is_dry_run {
            drafts.push(outline.into_draft(&operation.name)?);
        }
    }
    if let more @ 1.. = report.warnings.len().saturating_sub(MOST_WARNINGS) {
        report.warnings.truncate(MOST_WARNINGS);
        report.warnings.push(format!("and {more} more"));
    }
    Ok(Plan { report, drafts })
}

fn too_many(count: usize, most: usize) -> Error {
    let message = format!("{count} operations are chosen, and maxOperations is {most}");
    Error::worded("maxOperations", message).with_hint(format!(
        "List them with dryRun, then choose some with operations or tags, or raise maxOperations \
         (up to {}).",
        limits::TOOLS
    ))
}

/// At most so many bytes of `text`.
fn cut(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
