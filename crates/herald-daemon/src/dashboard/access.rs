//! Sign-in codes, which live in memory and work once, and the credentials that they are traded for.

use std::collections::HashMap;
use std::io;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use herald_api::person::CODE_MINUTES;
use herald_system::locking::lock;
use sha2::{Digest as _, Sha256};

use crate::folder::random_secret;
use crate::store::Digest;

/// Secrets are looked up by their digests, so the time that takes says nothing about them.
pub(crate) struct Access(Mutex<Secrets>);

struct Secrets {
    codes: HashMap<Digest, (CodeUse, Instant)>,
    browsers: HashMap<Digest, i64>,
}

/// How a code will reach its browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CodeUse {
    /// On a terminal or a page.
    Shown,
    /// As a program's argument, which other users can read. They must not be able to use it.
    Exposed,
    /// In a file that is as private as the owner key, where it may wait for any time.
    Filed,
}

impl Access {
    pub(crate) fn new(browsers: HashMap<Digest, i64>) -> Self {
        Self(Mutex::new(Secrets { codes: HashMap::new(), browsers }))
    }

    pub(crate) fn digest(secret: &str) -> Digest {
        Sha256::digest(secret).into()
    }

    pub(crate) fn mint(&self, purpose: CodeUse) -> io::Result<String> {
        let (code, now) = (random_secret()?, Instant::now());
        self.codes_at(now).codes.insert(Self::digest(&code), (purpose, now));
        Ok(code)
    }

    /// Uses the code up, unless it is refused.
    pub(crate) fn redeem(&self, code: &str, now: Instant, is_this_user: impl Fn() -> bool) -> bool {
        let (digest, mut secrets) = (Self::digest(code), self.codes_at(now));
        let is_allowed = |&(purpose, _): &_| purpose != CodeUse::Exposed || is_this_user();
        secrets.codes.get(&digest).is_some_and(is_allowed)
            && secrets.codes.remove(&digest).is_some()
    }

    /// The id of the browser that holds this credential.
    pub(crate) fn browser(&self, credential: &str) -> Option<i64> {
        self.secrets().browsers.get(&Self::digest(credential)).copied()
    }

    pub(crate) fn admit(&self, digest: Digest, id: i64) {
        self.secrets().browsers.insert(digest, id);
    }

    pub(crate) fn revoke(&self, id: i64) {
        self.secrets().browsers.retain(|_, kept| *kept != id);
    }

    fn codes_at(&self, now: Instant) -> MutexGuard<'_, Secrets> {
        let (mut secrets, lifetime) = (self.secrets(), Duration::from_secs(CODE_MINUTES * 60));
        secrets.codes.retain(|_, (purpose, at)| *purpose == CodeUse::Filed || now - *at < lifetime);
        secrets
    }

    fn secrets(&self) -> MutexGuard<'_, Secrets> {
        lock(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_works_once_and_only_one_in_a_file_outlasts_its_minutes() {
        let access = Access::new(HashMap::new());
        let [first, second, filed] =
            [CodeUse::Shown, CodeUse::Shown, CodeUse::Filed].map(|it| access.mint(it).unwrap());
        let after = |minutes: u64| Instant::now() + Duration::from_secs(minutes * 60);
        let redeem = |code: &str, minutes| access.redeem(code, after(minutes), || false);
        assert_eq!([redeem(&first, 9), redeem(&first, 9)], [true, false]);
        assert_eq!([redeem(&second, 10), redeem(&filed, 9999)], [false, true]);
    }

    #[test]
    fn another_user_can_neither_use_an_exposed_code_nor_spoil_it() {
        let access = Access::new(HashMap::new());
        let code = access.mint(CodeUse::Exposed).unwrap();
        let redeem = |is_this_user| access.redeem(&code, Instant::now(), move || is_this_user);
        assert_eq!([redeem(false), redeem(true)], [false, true]);
    }
}
