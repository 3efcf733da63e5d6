//! Finds the names that a declaration which did not parse may define.

use super::{Kind, Parser};
use crate::source::IdRange;
use crate::syntax::Extension;
use crate::syntax::ast::{DeclId, DeclKind, NameId, OpaqueForm};
use crate::syntax::lexer::Token;

/// Returns the tokens that are outside all brackets, with their indices.
fn iter_outermost(tokens: &[Token]) -> impl Iterator<Item = (usize, Kind)> {
    let mut depth = 0_u32;
    tokens.iter().enumerate().filter_map(move |(index, token)| {
        let outside = depth == 0;
        depth = (depth + u32::from(token.kind.opens_bracket()))
            .saturating_sub(token.kind.closes_bracket().into());
        outside.then_some((index, token.kind))
    })
}

pub(super) fn find_outermost(tokens: &[Token], kinds: &[Kind]) -> Option<usize> {
    iter_outermost(tokens).find(|entry| kinds.contains(&entry.1)).map(|entry| entry.0)
}

impl Parser<'_> {
    fn collect_names(
        &mut self,
        tokens: &[Token],
        is_selected: impl Fn(usize, Kind) -> bool,
    ) -> IdRange<NameId> {
        let tokens =
            tokens.iter().enumerate().filter(|(index, token)| is_selected(*index, token.kind));
        let names: Vec<_> = tokens.map(|(_, &token)| self.intern_name(token)).collect();
        self.ast.add_all(names)
    }

    /// Returns the form of the declaration in `tokens`, and the values and types that it may define.
    pub(super) fn scan_declared_names(
        &mut self,
        tokens: &[Token],
        unsupported: bool,
    ) -> (OpaqueForm, IdRange<NameId>, IdRange<NameId>) {
        use Kind::*;
        let get_kind = |index: usize| tokens.get(index).map_or(End, |token| token.kind);
        let has_signature = |index: usize| match get_kind(index) {
            Var => matches!(get_kind(index + 1), Colons | Comma),
            Symbol => {
                get_kind(index + 1) == CloseParen && matches!(get_kind(index + 2), Colons | Comma)
            }
            _ => false,
        };
        let head = find_outermost(tokens, &[Equals, Bar, Where, Colons]).unwrap_or(tokens.len());
        let synonym =
            self.has_extension(Extension::PatternSynonyms) && self.get_text(tokens[0]) == "pattern";
        match get_kind(0) {
            Import => (OpaqueForm::Anything, IdRange::EMPTY, IdRange::EMPTY),
            OpenPragma | Default | Infix => (OpaqueForm::Binding, IdRange::EMPTY, IdRange::EMPTY),
            Instance | Deriving => {
                let has_data = tokens.iter().any(|token| matches!(token.kind, Data | Newtype))
                    && get_kind(0) == Instance;
                let form = if has_data { OpaqueForm::Anything } else { OpaqueForm::Instance };
                (
                    form,
                    IdRange::EMPTY,
                    self.collect_names(&tokens[..head], |_, kind| kind.is_constructor()),
                )
            }
            Data | Newtype | Type | Class => {
                let after = find_outermost(&tokens[..head], &[DoubleArrow]).unwrap_or(0);
                let infix = find_outermost(&tokens[after..head], &[Symbol, ConSymbol])
                    .map(|index| after + index);
                let own = infix
                    .or((after..head)
                        .find(|&index| matches!(get_kind(index), Con | Symbol | ConSymbol)))
                    .filter(|_| get_kind(1) != Instance);
                let associated = |index: usize| {
                    index > head
                        && matches!(get_kind(index - 1), Type | Data | Var)
                        && matches!(
                            get_kind(index - 1 - usize::from(get_kind(index - 1) == Var)),
                            Type | Data
                        )
                };
                let types = self.collect_names(tokens, |index, kind| {
                    Some(index) == own || kind == Con && get_kind(0) == Class && associated(index)
                });
                let data = matches!(get_kind(0), Data | Newtype);
                let values = self.collect_names(tokens, |index, kind| {
                    index > head
                        && get_kind(0) != Type
                        && (has_signature(index) || data && matches!(kind, Con | ConSymbol))
                });
                (OpaqueForm::Type, values, types)
            }
            _ if synonym => (
                OpaqueForm::Type,
                self.collect_names(&tokens[..head], |index, kind| {
                    matches!(kind, Con | ConSymbol)
                        || index > 0 && kind == Var && get_kind(2) == OpenBrace
                }),
                IdRange::EMPTY,
            ),
            _ if get_kind(head) == Colons && get_kind(0) != Foreign => (
                OpaqueForm::Signature,
                self.collect_names(&tokens[..=head], |index, _| has_signature(index)),
                IdRange::EMPTY,
            ),
            _ if unsupported && head == tokens.len() => {
                (OpaqueForm::Anything, IdRange::EMPTY, IdRange::EMPTY)
            }
            first => {
                let operator = find_outermost(&tokens[..head], &[Symbol, Backquote])
                    .filter(|_| head < tokens.len());
                let own = match first {
                    Foreign => head.checked_sub(1),
                    _ if let Some(index) = operator => {
                        Some(index + usize::from(get_kind(index) == Backquote))
                    }
                    Var => Some(0),
                    Let => Some(1),
                    OpenParen if get_kind(1) == Symbol => Some(1),
                    _ => None,
                };
                let values = self.collect_names(&tokens[..head], |index, kind| {
                    own.map_or(kind == Var, |own| own == index && matches!(kind, Var | Symbol))
                });
                (OpaqueForm::Binding, values, IdRange::EMPTY)
            }
        }
    }

    /// Merges the equations of a function into the opaque node of an adjacent one that did not parse.
    pub(super) fn merge_opaque_equations(&mut self, mut decls: Vec<DeclId>) -> Vec<DeclId> {
        let ast = &mut *self.ast;
        decls.dedup_by(|&mut later, &mut earlier| {
            let [(one, first), (other, second)] =
                [earlier, later].map(|decl| match ast[decl].kind {
                    DeclKind::Function { name, .. } => (Some(ast[name].symbol), None),
                    DeclKind::Opaque(opaque) if ast[opaque].form == OpaqueForm::Binding => (
                        ast[ast[opaque].values].first().map(|&name| ast[name].symbol),
                        Some(opaque),
                    ),
                    _ => (None, None),
                });
            let Some(opaque) = first.or(second).filter(|_| one.is_some() && one == other) else {
                return false;
            };
            (ast[earlier].kind, ast[earlier].span) =
                (DeclKind::Opaque(opaque), ast[earlier].span.to(ast[later].span));
            true
        });
        decls
    }
}
