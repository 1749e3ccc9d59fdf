//! Forwarding rules.
