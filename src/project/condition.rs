//! The conditions of `if` sections, evaluated for this platform, a compiler and a flag assignment.

use rustc_hash::FxHashMap;

use super::cursor::{Cursor, ParseResult};
use super::version::{Version, VersionRange};

/// The values of flags, by lower-case name.
pub(super) type FlagAssignment = FxHashMap<String, bool>;

pub(super) struct ConditionContext<'a> {
    pub compiler: &'a Version,
    pub flags: FlagAssignment,
}

impl ConditionContext<'_> {
    pub fn evaluate(&self, condition: &str) -> ParseResult<bool> {
        Cursor::parse_all(condition, |cursor| self.evaluate_disjunction(cursor))
    }

    fn evaluate_disjunction(&self, cursor: &mut Cursor) -> ParseResult<bool> {
        let (mut disjunction, mut conjunction) = (false, true);
        loop {
            let mut is_negated = false;
            while cursor.eat("!") {
                is_negated = !is_negated;
            }
            conjunction &= self.evaluate_atom(cursor)? != is_negated;
            if !cursor.eat("&&") {
                disjunction |= std::mem::replace(&mut conjunction, true);
                if !cursor.eat("||") {
                    return Ok(disjunction);
                }
            }
        }
    }

    fn evaluate_atom(&self, cursor: &mut Cursor) -> ParseResult<bool> {
        if cursor.eat("(") {
            return cursor.parse_parenthesized(|cursor| self.evaluate_disjunction(cursor));
        }
        let function = cursor.parse_name()?.to_lowercase();
        if let Ok(value) = function.parse() {
            return Ok(value);
        }
        cursor.expect("(")?;
        let argument = cursor.parse_name()?.to_lowercase();
        let value = match function.as_str() {
            "os" => normalize_platform_name(&argument) == std::env::consts::OS,
            "arch" => normalize_platform_name(&argument) == std::env::consts::ARCH,
            "impl" => {
                VersionRange::parse_optional(cursor)?.contains(self.compiler) && argument == "ghc"
            }
            "flag" => *(self.flags.get(&argument))
                .ok_or_else(|| format!("the flag `{argument}` is not declared"))?,
            _ => return Err(format!("`{function}` is not `os`, `arch`, `impl` or `flag`")),
        };
        cursor.expect(")").map(|()| value)
    }
}

/// Converts cabal's name of an operating system or an architecture to Rust's.
fn normalize_platform_name(name: &str) -> &str {
    match name {
        "mingw32" | "win32" | "cygwin32" => "windows",
        "osx" | "darwin" => "macos",
        "solaris2" => "solaris",
        "i386" | "i486" | "i586" | "i686" => "x86",
        "amd64" => "x86_64",
        "arm64" => "aarch64",
        "ppc" => "powerpc",
        "ppc64" | "ppc64le" | "powerpc64le" => "powerpc64",
        _ => name,
    }
}
