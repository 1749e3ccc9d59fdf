//! The fields of one operation, and what had to be left out of them.

use herald_api::limits::{self, excerpt};

use super::Reason;
use super::broken_refs::BrokenRefs;
use super::document::Document;
use super::field::Field;
use super::node::Node;
use super::schema::Schema;

pub(super) struct Gatherer<'a, 'b> {
    pub(super) document: &'a Document<'a>,
    pub(super) broken_refs: &'b mut BrokenRefs<'a>,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Gatherer<'a, '_> {
    /// `owner` is a parameter or a media type.
    pub(super) fn schema(&mut self, owner: &'a Node<'a>) -> Result<Schema<'a>, Reason> {
        let node = self.document.resolve(owner)?.at("schema");
        self.broken_refs.check(self.document, node)?;
        Ok(Schema::of(self.document, &[node]))
    }

    pub(super) fn leave_out(
        &mut self,
        name: &str,
        is_required: bool,
        fault: &str,
    ) -> Result<(), Reason> {
        let name = excerpt(name);
        if is_required {
            return Err(format!("the required parameter '{name}' {fault}"));
        }
        self.warnings.push(format!("the parameter '{name}' is left out: it {fault}"));
        Ok(())
    }

    /// Leaves out optional fields, the last first, until at most `most` remain.
    pub(super) fn trim_to(&mut self, most: usize) -> Result<(), Reason> {
        let required = self.fields.iter().filter(|it| it.is_required).count();
        let too_many = || format!("it requires over {} parameters", limits::TOOL_PARAMS);
        let mut room = most.checked_sub(required).ok_or_else(too_many)?;
        let mut has_room = || room.checked_sub(1).map(|left| room = left).is_some();
        let extra: Vec<_> =
            self.fields.extract_if(.., |it| !it.is_required && !has_room()).collect();
        let fault = format!("is past the {} that a tool may have", limits::TOOL_PARAMS);
        extra.iter().try_for_each(|it| self.leave_out(&it.wire_name, false, &fault))
    }
}
