//! Pauses between attempts to reach a display or a bus that has gone.

use std::time::Duration;

const FIRST: Duration = Duration::from_secs(1);
const LONGEST: Duration = Duration::from_secs(60);

/// How long to wait once so many attempts have failed.
pub(crate) fn pause_after(failures: u32) -> Duration {
    FIRST.saturating_mul(2_u32.saturating_pow(failures)).min(LONGEST)
}

#[cfg(test)]
mod tests {
    use super::pause_after;

    #[test]
    fn pauses_double_up_to_a_minute() {
        assert_eq!([0, 1, 5, 6, u32::MAX].map(|it| pause_after(it).as_secs()), [1, 2, 32, 60, 60]);
    }
}
