//! Sending notifications on.
