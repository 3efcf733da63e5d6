//! Declarations, equations and guards.

use pretty::DocAllocator;

use super::{Doc, INDENT, Printer};
use crate::source::{Id, Span, limits};
use crate::syntax::ast::{BlockId, Body, Clause, Decl, DeclId, DeclKind, Guarded};

impl<'a> Printer<'a> {
    pub(super) fn print_declaration(&self, decl: DeclId) -> Doc<'a> {
        let Decl { kind, span } = self.ast[decl];
        limits::ensure_sufficient_stack(|| match kind {
            DeclKind::Function { name, clauses } => {
                let signature = self.overrides.signature(self.ast[name].span);
                let signature = signature.map(|ty| self.print_name(name) + format!(" :: {ty}"));
                self.join_lines(
                    signature
                        .into_iter()
                        .chain(self.ast[clauses].iter().map(|&clause| self.print_clause(clause))),
                )
            }
            DeclKind::Pattern(pattern, body) => {
                self.print_pattern(pattern).into_bare() + self.print_body(body, "=")
            }
            DeclKind::Implicit(name, value) => {
                self.print_name(name) + " =" + self.print_right_side(value)
            }
            DeclKind::Signature(names, ty) => {
                let names = self
                    .docs
                    .intersperse(self.ast[names].iter().map(|&name| self.print_name(name)), ", ");
                names + " :: " + self.print_type(ty).into_bare()
            }
            DeclKind::Class(class) => self.print_with_members(span, self.ast[class].body),
            DeclKind::Instance { body, .. } => self.print_with_members(span, body),
            _ => self.print_verbatim(span),
        })
    }

    /// Prints the head of a class or an instance verbatim, and then its `members`.
    fn print_with_members(&self, span: Span, members: BlockId) -> Doc<'a> {
        let decls = &self.ast[self.ast[members].decls];
        let Some(&first) = decls.first() else { return self.print_verbatim(span) };
        let before = self
            .text
            .get(span.start as usize..self.ast[first].span.start as usize)
            .unwrap_or_default();
        let ends_head = |&(at, word): &(usize, &str)| {
            let is_identifier_character =
                |character: char| character.is_alphanumeric() || "_'".contains(character);
            !before[..at].ends_with(is_identifier_character)
                && !before[at + word.len()..].starts_with(is_identifier_character)
        };
        let head = before
            .match_indices("where")
            .find(ends_head)
            .map_or(before.len(), |(at, word)| at + word.len());
        let head = self.print_verbatim(Span { end: span.start + head as u32, ..span });
        head + self.indent_lines(decls.iter().map(|&decl| self.print_declaration(decl)))
    }

    pub(super) fn print_block(&self, block: BlockId) -> Doc<'a> {
        self.join_lines(
            self.ast[self.ast[block].decls].iter().map(|&decl| self.print_declaration(decl)),
        )
    }

    pub(super) fn print_clause(&self, Clause { name, patterns, body, .. }: Clause) -> Doc<'a> {
        let patterns = self.ast[patterns].iter().map(|&pattern| self.print_pattern(pattern));
        match name {
            Some(name) => {
                let left = self.print_application(
                    self.print_name(name),
                    patterns.map(|pattern| pattern.into_atom().nest(INDENT)),
                );
                left + self.print_body(body, "=")
            }
            None if patterns.len() == 1 => {
                self.docs.concat(patterns.map(super::Printed::into_bare))
                    + self.print_body(body, "->")
            }
            None => {
                self.docs.intersperse(patterns.map(super::Printed::into_atom), " ")
                    + self.print_body(body, "->")
            }
        }
    }

    fn print_body(
        &self,
        Body { alternatives, where_block }: Body,
        separator: &'static str,
    ) -> Doc<'a> {
        let where_block = where_block.filter(|&block| !self.ast[block].decls.is_empty());
        let where_block = where_block.map(|block| {
            self.indent_lines([
                self.print_text("where") + self.indent_lines([self.print_block(block)])
            ])
        });
        let alternatives = match self.ast[alternatives] {
            [only] if only.guards.is_empty() => {
                self.print_text(" ") + separator + self.print_right_side(only.value)
            }
            ref all => {
                self.indent_lines(all.iter().map(|&guarded| self.print_guarded(guarded, separator)))
            }
        };
        alternatives + where_block
    }

    pub(super) fn print_guarded(
        &self,
        Guarded { guards, value, .. }: Guarded,
        separator: &'static str,
    ) -> Doc<'a> {
        self.print_text("| ")
            + self.print_qualifiers(guards)
            + " "
            + separator
            + self.print_right_side(value)
    }

    /// Returns the `=` or `->` that follows the guards of `guarded` in the source.
    pub(super) fn find_separator(&self, guarded: Id<Guarded>) -> &'static str {
        let Guarded { guards, value, span } = self.ast[guarded];
        let start = self.ast[guards].last().map_or(span.start, |last| last.span.end);
        let between = self.text.get(start as usize..self.ast[value].span.start as usize);
        if between.is_some_and(|text| text.trim_start().starts_with('=')) { "=" } else { "->" }
    }
}
