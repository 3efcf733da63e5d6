//! Converts flat operator chains to trees, by the fixities of the operators.

use smallvec::SmallVec;

use super::{Res, Resolver, ScopeErrorKind, UncheckedReason};
use crate::source::{Id, IdRange, Span};
use crate::syntax::Extension;
use crate::syntax::ast::{
    ArenaNode, Associativity, Ast, ChainElement, Expr, ExprId, ExprKind, Fixity, NameId, Pat,
    PatId, PatKind, TypeExpr, TypeExprId, TypeExprKind,
};

const MINUS: Fixity = Fixity { associativity: Associativity::Left, precedence: 6 };

/// A kind of node that can be joined by operators.
pub(super) trait InfixNode: ArenaNode + Copy {
    fn get_operator_name(self) -> Option<NameId>;
    fn join(ast: &mut Ast, left: Id<Self>, operator: Id<Self>, right: Id<Self>) -> Self;
    fn negate(ast: &Ast, _sign: Span, operand: Id<Self>) -> Self {
        ast[operand]
    }
}

impl InfixNode for Expr {
    fn get_operator_name(self) -> Option<NameId> {
        let (ExprKind::Var(name) | ExprKind::Con(name)) = self.kind else { return None };
        Some(name)
    }

    fn join(ast: &mut Ast, left: ExprId, operator: ExprId, right: ExprId) -> Self {
        Self {
            kind: ExprKind::Infix { left, operator, right },
            span: ast[left].span.to(ast[right].span),
        }
    }

    fn negate(ast: &Ast, sign: Span, operand: ExprId) -> Self {
        Self { kind: ExprKind::Negate(operand), span: sign.to(ast[operand].span) }
    }
}

impl InfixNode for Pat {
    fn get_operator_name(self) -> Option<NameId> {
        let PatKind::Con(name, _) = self.kind else { return None };
        Some(name)
    }

    fn join(ast: &mut Ast, left: PatId, operator: PatId, right: PatId) -> Self {
        let operands = ast.add_all([left, right]);
        let name = ast[operator].get_operator_name();
        let kind = name.map_or(PatKind::Wildcard, |name| PatKind::Con(name, operands));
        Self { kind, span: ast[left].span.to(ast[right].span) }
    }
}

impl InfixNode for TypeExpr {
    fn get_operator_name(self) -> Option<NameId> {
        let (TypeExprKind::Var(name) | TypeExprKind::Con(name) | TypeExprKind::Promoted(name)) =
            self.kind
        else {
            return None;
        };
        Some(name)
    }

    fn join(ast: &mut Ast, left: TypeExprId, operator: TypeExprId, right: TypeExprId) -> Self {
        let kind = TypeExprKind::Apply(operator, ast.add_all([left, right]));
        Self { kind, span: ast[left].span.to(ast[right].span) }
    }
}

/// An operator whose right operand is not complete yet.
#[derive(Clone, Copy)]
enum PendingOperator<T> {
    Infix { left: Id<T>, operator: Id<T>, fixity: Fixity },
    Minus(Span),
}

impl<T: InfixNode> PendingOperator<T> {
    fn get_fixity(self) -> Fixity {
        match self {
            Self::Infix { fixity, .. } => fixity,
            Self::Minus(_) => MINUS,
        }
    }

    fn complete(self, ast: &mut Ast, right: Id<T>) -> Id<T> {
        let node = match self {
            Self::Infix { left, operator, .. } => T::join(ast, left, operator, right),
            Self::Minus(sign) => T::negate(ast, sign, right),
        };
        ast.add(node)
    }
}

/// Returns which of two adjacent operators takes the operand between them; `None` if neither can.
fn compare_fixities(left: Fixity, right: Fixity) -> Associativity {
    match left.precedence.cmp(&right.precedence) {
        std::cmp::Ordering::Greater => Associativity::Left,
        std::cmp::Ordering::Less => Associativity::Right,
        std::cmp::Ordering::Equal if left.associativity == right.associativity => {
            left.associativity
        }
        std::cmp::Ordering::Equal => Associativity::None,
    }
}

/// Returns whether `inner`, on this `side` of `outer`, takes the operand between them.
fn binds_tighter(inner: Fixity, outer: Fixity, side: Associativity) -> bool {
    side == if side == Associativity::Left {
        compare_fixities(inner, outer)
    } else {
        compare_fixities(outer, inner)
    }
}

impl Resolver<'_> {
    /// Returns `None` if `operator` is unresolved.
    fn get_operator_fixity<T: InfixNode>(&mut self, operator: Id<T>) -> Option<Fixity> {
        self.get_fixity(self.ast[operator].get_operator_name()?)
    }

    fn get_fixity(&mut self, name: NameId) -> Option<Fixity> {
        match self.resolution.targets.get(name) {
            Res::Value(value) => Some(self.env.values[value].fixity),
            Res::Type(con) => Some(self.env.get_ty_con(con).fixity),
            Res::Local(_) => {
                Some(self.locals.find_since(self.ast[name].symbol, 0)?.fixity.unwrap_or_default())
            }
            Res::TypeVariable(_) | Res::Hole => Some(Fixity::default()),
            Res::Unresolved => None,
        }
    }

    fn format_operator<T: InfixNode>(&self, operator: Id<T>) -> (String, Span) {
        let name = self.ast[operator].get_operator_name();
        name.map(|name| (self.format_name_text(name), self.ast[name].span)).unwrap_or_default()
    }

    fn format_pending<T: InfixNode>(&self, pending: PendingOperator<T>) -> String {
        match pending {
            PendingOperator::Infix { operator, .. } => self.format_operator(operator).0,
            PendingOperator::Minus(_) => "-".to_owned(),
        }
    }

    fn report_fixity_error(&mut self, span: Span, kind: ScopeErrorKind) {
        if self.unchecked.is_none() {
            self.report_error(span, kind);
            self.mark_unchecked(span, UncheckedReason::Error);
        }
    }

    /// Replaces `chain`, whose `elements` are resolved, by its tree.
    pub(super) fn resolve_fixities<T: InfixNode>(
        &mut self,
        chain: Id<T>,
        elements: IdRange<ChainElement<Id<T>>>,
    ) where
        ChainElement<Id<T>>: ArenaNode,
    {
        let mut pending = SmallVec::<PendingOperator<T>, 8>::new();
        let mut operand = None;
        for element in elements.ids() {
            match self.ast[element] {
                ChainElement::Operand(node) => operand = Some(node),
                ChainElement::Minus(sign) => {
                    if let Some(&before) = pending.last()
                        && before.get_fixity().precedence >= MINUS.precedence
                    {
                        self.report_fixity_error(
                            sign,
                            ScopeErrorKind::Negation(self.format_pending(before)),
                        );
                    }
                    pending.push(PendingOperator::Minus(sign));
                }
                ChainElement::Operator(operator) => {
                    let Some(mut left) = operand.take() else { continue };
                    let fixity = self.get_operator_fixity(operator).unwrap_or_else(|| {
                        if elements.len() > 3 {
                            self.mark_unchecked(
                                self.format_operator(operator).1,
                                UncheckedReason::Error,
                            );
                        }
                        Fixity::default()
                    });
                    while let Some(&before) = pending.last() {
                        match compare_fixities(before.get_fixity(), fixity) {
                            Associativity::Right => break,
                            Associativity::Left => {}
                            Associativity::None => {
                                let (left, (right, span)) =
                                    (self.format_pending(before), self.format_operator(operator));
                                self.report_fixity_error(
                                    span,
                                    ScopeErrorKind::Precedence { left, right },
                                );
                            }
                        }
                        left = before.complete(self.ast, left);
                        pending.pop();
                    }
                    pending.push(PendingOperator::Infix { left, operator, fixity });
                }
            }
        }
        if let Some(last) = operand {
            let root =
                pending.into_iter().rfold(last, |right, before| before.complete(self.ast, right));
            self.ast[chain] = self.ast[root];
        }
    }

    /// Checks that `operator` would be the root if its section, whose operand stands on `side`,
    /// were completed.
    pub(super) fn check_section(&mut self, operator: ExprId, operand: ExprId, side: Associativity) {
        let (fixity, inner) = match self.ast[operand].kind {
            ExprKind::Infix { operator, .. } => {
                (self.get_operator_fixity(operator), Some(operator))
            }
            ExprKind::Negate(_) if !self.extensions.has(Extension::LexicalNegation) => {
                (Some(MINUS), None)
            }
            _ => return,
        };
        let (Some(fixity), Some(own)) = (fixity, self.get_operator_fixity(operator)) else {
            return;
        };
        if !binds_tighter(fixity, own, side) {
            let inner = inner.map_or_else(|| "-".to_owned(), |inner| self.format_operator(inner).0);
            let (outer, span) = self.format_operator(operator);
            self.report_fixity_error(span, ScopeErrorKind::Section { outer, inner });
        }
    }

    /// Checks that the operator `name`, if it is defined infix, is the root of the left side.
    pub(super) fn check_left_side(&mut self, name: NameId, patterns: IdRange<PatId>) {
        let [left, right, ..] = self.ast[patterns] else { return };
        if self.ast[name].span < self.ast[left].span {
            return;
        }
        for (operand, side) in [(left, Associativity::Left), (right, Associativity::Right)] {
            let Pat { kind: PatKind::Con(inner, fields), span } = self.ast[operand] else {
                continue;
            };
            let infix = self.ast[fields]
                .first()
                .is_some_and(|&first| self.ast[first].span.start == span.start);
            if let (true, Some(fixity), Some(own)) =
                (infix, self.get_fixity(inner), self.get_fixity(name))
                && !binds_tighter(fixity, own, side)
            {
                self.report_fixity_error(
                    span,
                    ScopeErrorKind::Operand {
                        outer: self.format_name_text(name),
                        inner: self.format_name_text(inner),
                    },
                );
            }
        }
    }
}
