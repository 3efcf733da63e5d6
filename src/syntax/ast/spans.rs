//! Rewrites every span of a tree, to map the tree of a preprocessed text to the user's text.

use super::{Ast, AstSnapshot, ChainElement, ExprKind, Module, PatKind};
use crate::source::{Arena, Id, Span};

/// Calls `update` with each node of `arena` from index `start`.
fn update_nodes<T>(arena: &mut Arena<T>, start: usize, update: impl Fn(&mut T)) {
    (start..arena.len()).for_each(|index| update(&mut arena[Id::new(index)]));
}

impl Ast {
    /// Applies `map` to the spans of the nodes that were added since `snapshot`.
    pub fn map_spans(&mut self, snapshot: &AstSnapshot, map: &impl Fn(Span) -> Span) {
        macro_rules! map_node_spans {
            ($($arena:ident)*) => {
                $(update_nodes(&mut self.$arena, snapshot.$arena, |node| node.span = map(node.span));)*
            };
        }
        macro_rules! map_minus_spans {
            ($($arena:ident)*) => {
                $(update_nodes(&mut self.$arena, snapshot.$arena, |element| {
                    if let ChainElement::Minus(span) = element {
                        *span = map(*span);
                    }
                });)*
            };
        }
        map_node_spans!(names exprs pats types decls blocks stmts clauses guarded);
        map_node_spans!(family_equations rules constructors items);
        map_minus_spans!(expr_chain_elements pat_chain_elements type_chain_elements);
        update_nodes(&mut self.exprs, snapshot.exprs, |expr| {
            if let ExprKind::Construct { wildcard, .. } = &mut expr.kind {
                *wildcard = wildcard.map(map);
            }
        });
        update_nodes(&mut self.pats, snapshot.pats, |pat| {
            if let PatKind::Record { wildcard, .. } = &mut pat.kind {
                *wildcard = wildcard.map(map);
            }
        });
    }
}

impl Module {
    /// Applies `map` to the spans of the header and the imports.
    pub fn map_spans(&mut self, map: &impl Fn(Span) -> Span) {
        self.name = self.name.map(|(name, span)| (name, map(span)));
        self.header = self.header.map(map);
        for import in &mut self.imports {
            (import.span, import.module_span) = (map(import.span), map(import.module_span));
        }
    }
}
