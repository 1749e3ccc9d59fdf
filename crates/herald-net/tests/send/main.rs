//! `send` against servers on loopback that say exactly what a test tells them to.

mod answers;
mod failures;
mod mock;
mod redirects;
mod requests;
mod tls;
