//! Replacements of text.

use super::Span;

/// Replaces the text at `span` by `text`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    /// The replaced span; empty for an insertion.
    pub span: Span,
    /// The replacement.
    pub text: String,
}

impl Edit {
    /// Replaces `span` by `text`.
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    /// The part `within` of `text`, after those of `edits` that lie in it. They must not overlap.
    pub fn apply(edits: &[Edit], text: &str, within: Span) -> String {
        let mut edits: Vec<_> = edits.iter().filter(|edit| within.contains(edit.span)).collect();
        edits.sort_by_key(|edit| edit.span);
        let mut result = String::with_capacity(within.len() as usize + 32);
        let mut copied_end = within.start as usize;
        for edit in edits {
            result.push_str(&text[copied_end..copied_end.max(edit.span.start as usize)]);
            result.push_str(&edit.text);
            copied_end = copied_end.max(edit.span.end as usize);
        }
        result.push_str(&text[copied_end..within.end as usize]);
        result
    }
}
