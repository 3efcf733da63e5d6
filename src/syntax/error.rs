//! Syntax errors, their messages and their repairs.

use super::{Extension, UnknownExtension};
use crate::source::{Edit, Span};

#[derive(Clone, Debug)]
pub struct SyntaxError {
    pub span: Span,
    pub kind: SyntaxErrorKind,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum SyntaxErrorKind {
    #[error("`{found}` is not expected here; {expected} should come next")]
    Unexpected { found: String, expected: &'static str },
    /// The span is that of the last token before the gap.
    #[error("this ends too early: {0} should come next")]
    Incomplete(&'static str),
    #[error("this `{0}` is never closed")]
    Unclosed(&'static str),
    #[error("{0}")]
    Rule(&'static str),
    /// An error of the C preprocessor.
    #[error("{0}")]
    Cpp(String),
    #[error("{what} needs the extension {}", .extension.name())]
    Extension { what: &'static str, extension: Extension },
    #[error(transparent)]
    UnknownExtension(UnknownExtension),
    #[error("single quotes hold exactly one character; a string needs double quotes")]
    LongCharacter(String),
    #[error("the character U+{:04X} cannot stand here", u32::from(*.0))]
    Character(char),
    /// `text` contains `character`, a typographic substitute for an ASCII character.
    #[error("this is {} (U+{:04X}), {}", find_lookalike(*.character).map_or("", |entry| entry.0), u32::from(*.character), describe_replacement(*.character))]
    Lookalike { character: char, text: String },
}

/// Returns the name of `character` and its ASCII equivalent, if it is a typographic substitute.
pub fn find_lookalike(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '“' | '”' | '„' => ("a curly double quote", "\""),
        '‘' | '’' => ("a curly single quote", "'"),
        '–' => ("an en dash", "-"),
        '—' => ("an em dash", "--"),
        '−' => ("a typographic minus", "-"),
        '‐' | '‑' => ("a typographic hyphen", "-"),
        '…' => ("an ellipsis", ".."),
        '\u{a0}' | '\u{202f}' => ("a no-break space", " "),
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => ("an invisible character", ""),
        _ => return None,
    })
}

fn describe_replacement(character: char) -> String {
    match find_lookalike(character).map_or("", |entry| entry.1) {
        "" => "which Haskell does not allow".to_owned(),
        " " => "not a plain space".to_owned(),
        plain => format!("not a plain `{plain}`"),
    }
}

/// A change that may remove a syntax error.
#[derive(Clone, Debug)]
pub enum Repair {
    Enable(Extension),
    Replace { title: String, edit: Edit },
}

impl SyntaxError {
    /// Returns the error for `text`, which is at `span`, if it contains a typographic substitute.
    pub fn from_lookalike(span: Span, text: &str) -> Option<Self> {
        let character = text.chars().find(|&character| find_lookalike(character).is_some())?;
        Some(Self { span, kind: SyntaxErrorKind::Lookalike { character, text: text.to_owned() } })
    }

    pub fn repair(&self) -> Option<Repair> {
        let (title, text) = match &self.kind {
            SyntaxErrorKind::Extension { extension, .. } => {
                return Some(Repair::Enable(*extension));
            }
            SyntaxErrorKind::UnknownExtension(unknown) => {
                let name = unknown.find_closest()?;
                (format!("Write `{name}`"), name.to_owned())
            }
            SyntaxErrorKind::LongCharacter(inside) => {
                ("Use double quotes".to_owned(), format!("\"{inside}\""))
            }
            SyntaxErrorKind::Lookalike { text, .. } => {
                let plain = |character| {
                    find_lookalike(character)
                        .map_or_else(|| character.to_string(), |character| character.1.to_owned())
                };
                ("Use the plain characters".to_owned(), text.chars().map(plain).collect())
            }
            _ => return None,
        };
        Some(Repair::Replace { title, edit: Edit::new(self.span, text) })
    }
}
