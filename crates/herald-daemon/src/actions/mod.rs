//! Carries out what a press or a follow-up sets off.

pub(crate) mod opener;
