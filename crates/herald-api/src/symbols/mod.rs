//! The icons that a template can name.
