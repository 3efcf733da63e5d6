//! Record construction, update and selection, and the fields of record patterns.

use super::{Kind, ParseFailure, ParseResult, Parser};
use crate::source::{IdRange, Span};
use crate::syntax::Extension;
use crate::syntax::ast::{ArenaNode, Expr, ExprId, ExprKind, Field, Name, NameId};

impl Parser<'_> {
    /// Parses `(.a.b)`.
    pub(super) fn parse_projection(&mut self) -> ParseResult<ExprKind> {
        let open = self.advance();
        self.advance();
        let fields = self.parse_separated(Kind::TightDot, Self::parse_variable_binder)?;
        self.expect_closer(open, Kind::CloseParen)?;
        Ok(ExprKind::Projection(self.ast.add_all(fields)))
    }

    /// Requires TraditionalRecordSyntax for the `{` that is next.
    pub(super) fn require_record_syntax(&mut self) {
        self.require_extension(
            Extension::TraditionalRecordSyntax,
            self.peek_token().span,
            "record syntax",
        );
    }

    /// Parses an atom with its record braces and field selections.
    pub(super) fn parse_compound_atom(&mut self) -> ParseResult<ExprId> {
        let start = self.peek_token().span;
        let mut atom = self.parse_primary_expr()?;
        while matches!(self.next, Kind::OpenBrace | Kind::TightDot) {
            if let Some(field) = self.parse_optional(Kind::TightDot, Self::parse_variable_binder)? {
                atom = self.add_expr(ExprKind::GetField(atom, field), start);
                continue;
            }
            let (fields, wildcard) = self.parse_fields(Self::parse_expr, |this, name| {
                this.ast.add(Expr { kind: ExprKind::Var(name), span: this.ast[name].span })
            })?;
            let kind = match self.ast[atom].kind {
                ExprKind::Con(con) => ExprKind::Construct { con, fields, wildcard },
                _ if fields.is_empty() || wildcard.is_some() => {
                    return Err(ParseFailure::Rule(
                        "a record update must name the fields that it changes",
                        self.span_from(start),
                    ));
                }
                _ => ExprKind::Update { record: atom, fields },
            };
            atom = self.add_expr(kind, start);
        }
        Ok(atom)
    }

    /// Parses `{ name = value, pun, .. }`, and returns the fields and the span of the `..`.
    pub(super) fn parse_fields<T>(
        &mut self,
        value: fn(&mut Self) -> ParseResult<T>,
        pun: fn(&mut Self, NameId) -> T,
    ) -> ParseResult<(IdRange<Field<T>>, Option<Span>)>
    where
        Field<T>: ArenaNode,
    {
        self.require_record_syntax();
        let mut wildcard = None;
        let fields = self.parse_braced(|this| {
            this.parse_comma_list(Kind::CloseBrace, |this| {
                if let Some(dots) = this.eat_span(Kind::Dots) {
                    this.require_extension(Extension::RecordWildCards, dots, "`..` in a record");
                    wildcard = Some(dots);
                    return if this.next == Kind::Comma {
                        this.fail_expected("`}`")
                    } else {
                        Ok(None)
                    };
                }
                let name = this.parse_variable()?;
                if this.next == Kind::TightDot {
                    return this.fail_unsupported(
                        Extension::OverloadedRecordUpdate,
                        "a nested field update",
                    );
                }
                let value = this.parse_optional(Kind::Equals, value)?.unwrap_or_else(|| {
                    this.require_extension(
                        Extension::NamedFieldPuns,
                        this.ast[name].span,
                        "a field without `=`",
                    );
                    let variable = this.ast.add(Name { qualifier: None, ..this.ast[name] });
                    pun(this, variable)
                });
                Ok(Some(Field { name, value }))
            })
        })?;
        Ok((ArenaNode::get_arena_mut(self.ast).add_all(fields.into_iter().flatten()), wildcard))
    }
}
