//! Expressions and statements.

use pretty::DocAllocator;

use super::Printed::{Atom, Compound};
use super::{Doc, INDENT, Printed, Printer};
use crate::source::{IdRange, Span, limits};
use crate::syntax::ast::{ChainElement, Expr, ExprId, ExprKind, Field, Stmt, StmtKind};

impl<'a> Printer<'a> {
    pub(super) fn print_expr(&self, expr: ExprId) -> Printed<'a> {
        limits::ensure_sufficient_stack(|| self.print_expr_kind(expr))
    }

    fn print_bare_expr(&self, expr: ExprId) -> Doc<'a> {
        self.print_expr(expr).into_bare()
    }

    fn print_atomic_expr(&self, expr: ExprId) -> Doc<'a> {
        self.print_expr(expr).into_atom()
    }

    fn print_expr_kind(&self, expr: ExprId) -> Printed<'a> {
        let Expr { kind, span } = self.ast[expr];
        match kind {
            ExprKind::Var(name) | ExprKind::Con(name) | ExprKind::Implicit(name) => {
                self.with_arguments(self.print_name(name), span)
            }
            ExprKind::Literal(_) => self.add_annotation(self.print_verbatim(span), span),
            ExprKind::Hole => Atom(self.print_text("_")),
            ExprKind::Apply(function, arguments) => {
                let arguments =
                    self.ast[arguments].iter().map(|&argument| self.print_atomic_expr(argument));
                Compound(self.print_application(self.print_bare_expr(function), arguments))
            }
            ExprKind::TypeArgument(ty) => {
                Atom(self.print_text("@") + self.print_type(ty).into_atom())
            }
            ExprKind::Chain(elements) => {
                let element = |element: &ChainElement<ExprId>| match *element {
                    ChainElement::Operand(operand) => self.print_bare_expr(operand),
                    ChainElement::Operator(operator) => self.print_infix_operator(operator),
                    ChainElement::Minus(_) => self.print_text("-"),
                };
                Compound(self.docs.intersperse(self.ast[elements].iter().map(element), " "))
            }
            ExprKind::Infix { left, operator, right } if self.has_arguments(operator) => {
                Compound(self.print_application(
                    self.print_bare_expr(operator),
                    [self.print_atomic_expr(left), self.print_atomic_expr(right)],
                ))
            }
            ExprKind::Infix { .. } => Compound(self.print_operator_chain(expr)),
            ExprKind::Negate(operand) => {
                Compound(self.print_text("-") + self.print_bare_expr(operand))
            }
            ExprKind::Paren(inner) => Atom(self.print_atomic_expr(inner)),
            ExprKind::LeftSection { operand, operator } => Atom(
                (self.print_bare_expr(operand) + " " + self.print_infix_operator(operator))
                    .parens(),
            ),
            ExprKind::RightSection { operator, operand } => Atom(
                (self.print_infix_operator(operator) + " " + self.print_bare_expr(operand))
                    .parens(),
            ),
            ExprKind::Tuple(components) => {
                let component = |component: &Option<ExprId>| {
                    component.map_or(self.docs.nil(), |component| self.print_bare_expr(component))
                };
                let parts = self.ast[components].iter().map(component);
                Atom(match self.ast[components].contains(&None) {
                    true => self.docs.intersperse(parts, ",").align().parens(),
                    false => self.join_with_commas(parts).parens(),
                })
            }
            ExprKind::List(elements) => Atom(
                self.join_with_commas(
                    self.ast[elements].iter().map(|&element| self.print_bare_expr(element)),
                )
                .brackets(),
            ),
            ExprKind::Range { from, then, to } => {
                let start = self.join_with_commas(
                    [from].into_iter().chain(then).map(|element| self.print_bare_expr(element)),
                );
                let range =
                    start + " .." + to.map(|to| self.print_text(" ") + self.print_bare_expr(to));
                self.with_arguments(range.brackets(), span)
            }
            ExprKind::Comprehension { body, branches } => {
                let branch = |&branch: &IdRange<Stmt>| {
                    self.docs.line() + "| " + self.print_qualifiers(branch)
                };
                let branches = self.docs.concat(self.ast[branches].iter().map(branch));
                Atom((self.print_bare_expr(body) + branches).align().group().brackets())
            }
            ExprKind::Lambda(patterns, body) => {
                let patterns = self.ast[patterns]
                    .iter()
                    .map(|&pattern| self.print_pattern(pattern).into_atom());
                let patterns = self.docs.intersperse(patterns, " ");
                // A backslash would form one operator with the sign of a lazy or strict pattern.
                let gap = self
                    .text
                    .get(span.start as usize + 1..)
                    .is_some_and(|text| text.trim_start_matches(' ').starts_with(['~', '!']));
                Compound(
                    self.print_text(if gap { "\\ " } else { "\\" })
                        + patterns
                        + " ->"
                        + self.print_right_side(body),
                )
            }
            ExprKind::LambdaCase(clauses) | ExprKind::LambdaCases(clauses) => Compound(
                self.print_text(if matches!(kind, ExprKind::LambdaCase(_)) {
                    "\\case"
                } else {
                    "\\cases"
                }) + self.indent_lines(
                    self.ast[clauses].iter().map(|&clause| self.print_clause(clause)),
                ),
            ),
            ExprKind::Case(scrutinee, clauses) => {
                let head =
                    self.print_text("case ") + self.print_bare_expr(scrutinee).align() + " of";
                Compound(
                    head + self.indent_lines(
                        self.ast[clauses].iter().map(|&clause| self.print_clause(clause)),
                    ),
                )
            }
            ExprKind::If { condition, then, otherwise } => {
                let branch =
                    |word, expr| self.print_text(word) + self.print_bare_expr(expr).nest(INDENT);
                Compound(self.print_application(
                    branch("if ", condition),
                    [branch("then ", then), branch("else ", otherwise)],
                ))
            }
            ExprKind::MultiIf(alternatives) => Compound(
                self.print_text("if")
                    + self.indent_lines(
                        self.ast[alternatives]
                            .iter()
                            .map(|&guarded| self.print_guarded(guarded, "->")),
                    ),
            ),
            ExprKind::Let(block, body) => {
                let bindings = self.print_text("let ") + self.print_block(block).align();
                // In a `do` block, an `in` right under its `let` would start a statement.
                let body = (self.docs.line() + "in " + self.print_bare_expr(body).align()).nest(1);
                Compound((bindings + body).align().group())
            }
            ExprKind::Do(statements) => {
                let keyword = self
                    .with_arguments(self.print_text("do"), Span { end: span.start + 2, ..span });
                Compound(
                    keyword.into_bare()
                        + self.indent_lines(
                            self.ast[statements]
                                .iter()
                                .map(|&statement| self.print_statement(statement)),
                        ),
                )
            }
            ExprKind::FlavouredDo { qualifier, is_recursive, statements } => {
                let qualifier =
                    qualifier.map(|module| self.print_text(&self.symbols[module]) + ".");
                let keyword = self.docs.nil() + qualifier + if is_recursive { "mdo" } else { "do" };
                Compound(
                    keyword
                        + self.indent_lines(
                            self.ast[statements]
                                .iter()
                                .map(|&statement| self.print_statement(statement)),
                        ),
                )
            }
            ExprKind::GetField(record, field) => {
                Atom(self.print_atomic_expr(record) + "." + self.print_name(field))
            }
            ExprKind::Static(inner) => {
                Compound(self.print_text("static ") + self.print_atomic_expr(inner))
            }
            ExprKind::EmbeddedType(_) => Compound(self.print_verbatim(span)),
            ExprKind::Projection(_)
            | ExprKind::Label(_)
            | ExprKind::UnboxedTuple(_)
            | ExprKind::UnboxedSum(_)
            | ExprKind::Quote(_)
            | ExprKind::Splice(_) => Atom(self.print_verbatim(span)),
            ExprKind::Construct { con, fields, wildcard } => {
                let con = self.with_arguments(self.print_name(con), self.ast[con].span).into_atom();
                Compound(con + " " + self.print_field_bindings(fields, wildcard))
            }
            ExprKind::Update { record, fields } => Compound(
                self.print_atomic_expr(record) + " " + self.print_field_bindings(fields, None),
            ),
            ExprKind::Annotated(inner, ty) => {
                Compound(self.print_bare_expr(inner) + " :: " + self.print_type(ty).into_bare())
            }
        }
    }

    fn print_field_bindings(
        &self,
        fields: IdRange<Field<ExprId>>,
        wildcard: Option<Span>,
    ) -> Doc<'a> {
        self.print_fields(
            self.ast[fields].iter().map(|field| (field.name, self.print_bare_expr(field.value))),
            wildcard,
        )
    }

    fn has_arguments(&self, operator: ExprId) -> bool {
        !self.overrides.arguments(self.ast[operator].span).is_empty()
    }

    fn with_arguments(&self, head: Doc<'a>, span: Span) -> Printed<'a> {
        let arguments = self.overrides.arguments(span);
        if arguments.is_empty() {
            return Atom(head);
        }
        Compound(self.print_application(
            head,
            arguments.into_iter().map(|argument| self.print_text(argument)),
        ))
    }

    fn print_infix_operator(&self, operator: ExprId) -> Doc<'a> {
        match self.ast[operator].kind {
            ExprKind::Var(name) | ExprKind::Con(name) if !self.has_arguments(operator) => {
                self.print_operator(name)
            }
            _ => self.print_bare_expr(operator).enclose("`", "`"),
        }
    }

    /// Prints nested infix applications at one indentation level.
    fn print_operator_chain(&self, expr: ExprId) -> Doc<'a> {
        let gap = || if self.ends_in_block(expr) { self.print_text(" ") } else { self.docs.line() };
        let (gap, mut doc, mut pending) = (gap(), self.docs.nil(), vec![(None, expr)]);
        while let Some((before, next)) = pending.pop() {
            match self.ast[next].kind {
                ExprKind::Infix { left, operator, right } if !self.has_arguments(operator) => {
                    pending.extend([(Some(operator), right), (before, left)]);
                }
                _ => {
                    let operator = before.map(|operator| {
                        (gap.clone() + self.print_infix_operator(operator) + " ").nest(INDENT)
                    });
                    doc = doc + operator + self.print_bare_expr(next);
                }
            }
        }
        doc.group()
    }

    /// Returns whether `expr` ends in a layout block, whose keyword should stay on the current line.
    fn ends_in_block(&self, mut expr: ExprId) -> bool {
        loop {
            expr = match self.ast[expr].kind {
                ExprKind::Do(_)
                | ExprKind::Case(..)
                | ExprKind::LambdaCase(_)
                | ExprKind::LambdaCases(_)
                | ExprKind::FlavouredDo { .. }
                | ExprKind::MultiIf(_) => return true,
                ExprKind::Infix { operator, right, .. } if !self.has_arguments(operator) => right,
                ExprKind::Lambda(_, body) => body,
                _ => return false,
            }
        }
    }

    /// Prints the expression after an `=` or an arrow, with the preceding space.
    pub(super) fn print_right_side(&self, expr: ExprId) -> Doc<'a> {
        match self.ends_in_block(expr) {
            true => self.print_text(" ") + self.print_bare_expr(expr),
            false => (self.docs.line() + self.print_bare_expr(expr)).nest(INDENT).group(),
        }
    }

    pub(super) fn print_qualifiers(&self, statements: IdRange<Stmt>) -> Doc<'a> {
        self.join_with_commas(
            self.ast[statements].iter().map(|&statement| self.print_statement(statement)),
        )
    }

    pub(super) fn print_statement(&self, statement: Stmt) -> Doc<'a> {
        match statement.kind {
            StmtKind::Bind(pattern, source) => {
                self.print_pattern(pattern).into_bare() + " <-" + self.print_right_side(source)
            }
            StmtKind::Let(block) => self.print_text("let ") + self.print_block(block).align(),
            StmtKind::Expr(expr) => self.print_bare_expr(expr),
            StmtKind::Transform { .. } => self.print_verbatim(statement.span),
            StmtKind::Rec(statements) => {
                self.print_text("rec ")
                    + self
                        .join_lines(
                            self.ast[statements].iter().map(|&inner| self.print_statement(inner)),
                        )
                        .align()
            }
        }
    }
}
