//! Reads `Retry-After`.

use std::time::{Duration, SystemTime};

/// Short enough to be added to any instant.
const LONGEST: Duration = Duration::from_hours(365 * 24);

pub fn parse(value: &str, now: SystemTime) -> Option<Duration> {
    let wait = match value.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok()?,
        Err(_) => httpdate::parse_http_date(value).ok()?.duration_since(now).unwrap_or_default(),
    };
    Some(wait.min(LONGEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_seconds_or_a_date() {
        let now = httpdate::parse_http_date("Tue, 09 Mar 2027 08:00:00 GMT").unwrap();
        for (value, seconds) in [
            ("7", Some(7.0)),
            ("0.25", Some(0.25)),
            ("Tue, 09 Mar 2027 08:01:30 GMT", Some(90.0)),
            ("Tue, 09 Mar 2027 07:00:00 GMT", Some(0.0)),
            ("18000000000000000000", Some(LONGEST.as_secs_f64())),
            ("-1", None),
            ("NaN", None),
            ("inf", None),
            ("soon", None),
            ("", None),
        ] {
            assert_eq!(parse(value, now).map(|wait| wait.as_secs_f64()), seconds, "{value}");
        }
    }
}
