//! Shows cards.
