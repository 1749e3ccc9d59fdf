//! The template format.

/// A banner's design.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {}
