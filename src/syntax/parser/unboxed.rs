//! Unboxed tuples and sums, in types, expressions and patterns.

use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::Span;
use crate::syntax::Extension;
use crate::syntax::ast::SumAlternative;

/// The contents of `(# … #)`.
pub(super) struct Unboxed<T> {
    /// `None` where nothing is written between two separators.
    pub components: ShortVec<Option<T>>,
    /// Whether the separators are bars rather than commas.
    pub is_sum: bool,
}

impl<T: Copy> Unboxed<T> {
    /// Returns the only alternative that is written in the sum at `span`.
    pub fn get_alternative(&self, span: Span) -> ParseResult<SumAlternative<T>> {
        let mut written =
            (0..).zip(&self.components).filter_map(|(index, value)| Some((index, (*value)?)));
        match (written.next(), written.next()) {
            (Some((index, value)), None) => {
                Ok(SumAlternative { index, arity: self.components.len() as u32, value })
            }
            _ => {
                Err(ParseFailure::Rule("an unboxed sum has exactly one value among its bars", span))
            }
        }
    }
}

impl Parser<'_> {
    pub(super) fn parse_unboxed<T>(
        &mut self,
        parse_component: fn(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Unboxed<T>> {
        let open = self.advance();
        let mut components = ShortVec::new();
        let mut separator = None;
        while self.next != Kind::CloseUnboxed || separator.is_some() {
            let is_missing = matches!(self.next, Kind::Comma | Kind::Bar | Kind::CloseUnboxed);
            components.push((!is_missing).then(|| parse_component(self)).transpose()?);
            if !matches!(self.next, Kind::Comma | Kind::Bar)
                || *separator.get_or_insert(self.next) != self.next
            {
                break;
            }
            self.advance();
        }
        let span = self.expect_tuple_closer(open, Kind::CloseUnboxed, components.len())?;
        let is_sum = separator == Some(Kind::Bar);
        if is_sum && !self.has_extension(Extension::UnboxedTuples) {
            self.require_extension(Extension::UnboxedSums, span, "an unboxed sum");
        }
        Ok(Unboxed { components, is_sum })
    }
}
