//! Strings that are interned for the life of the process, and that all checks and threads share.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};

use internment::Intern;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A pointer-sized string. Equality compares pointers. The hash and the order depend only on the
/// text, so that they are the same in every run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InternedString(Intern<Entry>);

#[derive(PartialEq, Eq)]
struct Entry {
    text: Box<str>,
    hash: u64,
}

thread_local! {
    /// The strings that this thread has interned. The shared table has a single lock.
    static THREAD_CACHE: RefCell<FxHashMap<&'static str, InternedString>> = RefCell::default();
}

impl InternedString {
    #[inline]
    pub fn as_str(&self) -> &'static str {
        &self.0.as_ref().text
    }
}

impl From<String> for InternedString {
    fn from(text: String) -> Self {
        Self::from(text.as_str())
    }
}

impl From<&str> for InternedString {
    fn from(text: &str) -> Self {
        THREAD_CACHE.with_borrow_mut(|cache| {
            cache.get(text).copied().unwrap_or_else(|| {
                let interned = Self(Intern::from_ref(text));
                cache.insert(interned.as_str(), interned);
                interned
            })
        })
    }
}

impl Default for InternedString {
    fn default() -> Self {
        Self::from("")
    }
}

impl std::ops::Deref for InternedString {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Hash for InternedString {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl Ord for InternedString {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.as_str().cmp(other.as_str()) }
    }
}

impl PartialOrd for InternedString {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<&str> for InternedString {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for InternedString {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), out)
    }
}

impl fmt::Debug for InternedString {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), out)
    }
}

impl From<&str> for Entry {
    fn from(text: &str) -> Self {
        Self { text: text.into(), hash: FxBuildHasher.hash_one(text) }
    }
}

/// The shared table finds an entry by its text.
impl Borrow<str> for Entry {
    fn borrow(&self) -> &str {
        &self.text
    }
}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
