//! Classes and instances.

use super::binding::BlockItem;
use super::{Kind, ParseFailure, ParseResult, Parser};
use crate::source::{IdRange, Span};
use crate::syntax::Extension;
use crate::syntax::ast::{
    Block, BlockId, Class, DeclKind, Dependency, NameId, Overlap, TypeExprId, TypeExprKind,
};

impl Parser<'_> {
    pub(super) fn parse_class(&mut self) -> ParseResult<DeclKind> {
        self.advance();
        let context = self.parse_context().unwrap_or_default();
        let (name, binders) = self.parse_declaration_head()?;
        let bar = self.peek_token().span;
        let dependencies = self.parse_optional(Kind::Bar, |this| {
            this.require_extension(
                Extension::FunctionalDependencies,
                bar,
                "a functional dependency",
            );
            this.parse_separated(Kind::Comma, Self::parse_dependency)
        })?;
        let dependencies = self.ast.add_all(dependencies.unwrap_or_default());
        let body = self.parse_members(Self::parse_class_member)?;
        Ok(DeclKind::Class(self.ast.add(Class { context, name, binders, dependencies, body })))
    }

    /// Parses `a b -> c d`.
    pub(super) fn parse_dependency(&mut self) -> ParseResult<Dependency> {
        let from = self.parse_variable_list()?;
        self.expect(Kind::Arrow, "`->`")?;
        Ok(Dependency { from, to: self.parse_variable_list()? })
    }

    fn parse_variable_list(&mut self) -> ParseResult<IdRange<NameId>> {
        let names =
            self.parse_while(|this| this.next == Kind::Var, |this| Ok(this.consume_name()))?;
        Ok(self.ast.add_all(names))
    }

    pub(super) fn parse_instance(&mut self) -> ParseResult<DeclKind> {
        let (overlap, head) = self.parse_instance_declaration_head()?;
        Ok(DeclKind::Instance {
            head,
            overlap,
            body: self.parse_members(Self::parse_instance_member)?,
        })
    }

    pub(super) fn parse_standalone_deriving(&mut self) -> ParseResult<DeclKind> {
        let keyword = self.advance();
        let strategy = self.parse_strategy();
        let strategy = self.parse_via(strategy)?;
        if self.next != Kind::Instance {
            return Err(ParseFailure::Rule(
                "a `deriving` clause belongs to its data type, so it must be indented",
                keyword,
            ));
        }
        self.require_extension(Extension::StandaloneDeriving, keyword, "`deriving instance`");
        let (overlap, head) = self.parse_instance_declaration_head()?;
        Ok(DeclKind::Deriving { head, overlap, strategy })
    }

    /// Parses `instance`, its pragmas and its type.
    fn parse_instance_declaration_head(&mut self) -> ParseResult<(Option<Overlap>, TypeExprId)> {
        self.advance();
        self.skip_attached_warning()?;
        let overlap = match self.peek_pragma_keyword().as_deref() {
            Some("OVERLAPPABLE") => Some(Overlap::Overlappable),
            Some("OVERLAPPING") => Some(Overlap::Overlapping),
            Some("OVERLAPS") => Some(Overlap::Overlaps),
            Some("INCOHERENT") => Some(Overlap::Incoherent),
            _ => None,
        };
        if overlap.is_some() {
            self.parse_pragma_body(|_| Ok(()))?;
        }
        let head = self.parse_specified_type()?;
        let mut inner = head;
        if let TypeExprKind::Forall(_, body) = self.ast[inner].kind {
            inner = body;
        }
        if let TypeExprKind::Qualified(_, body) = self.ast[inner].kind {
            inner = body;
        }
        while let TypeExprKind::Paren(body) = self.ast[inner].kind {
            inner = body;
        }
        match self.ast[inner].kind {
            TypeExprKind::Forall(..)
            | TypeExprKind::VisibleForall(..)
            | TypeExprKind::Qualified(..) => Err(ParseFailure::Rule(
                "an instance head cannot have a nested `forall` or context",
                self.ast[inner].span,
            )),
            _ => Ok((overlap, head)),
        }
    }

    /// Parses the optional `where` block of a class or an instance.
    fn parse_members(
        &mut self,
        parse_member: fn(&mut Self) -> ParseResult<BlockItem>,
    ) -> ParseResult<BlockId> {
        if self.eat(Kind::Where) {
            return self.parse_declaration_block(parse_member);
        }
        let span = Span::at(self.tokens[self.position - 1].span.end);
        Ok(self.ast.add(Block { decls: IdRange::EMPTY, span }))
    }

    fn parse_class_member(&mut self) -> ParseResult<BlockItem> {
        let start = self.peek_token().span;
        match self.next {
            Kind::Type | Kind::Data | Kind::Newtype => {
                self.parse_associated_family().map(BlockItem::Declaration)
            }
            Kind::OpenPragma if self.peek_pragma_keyword().as_deref() == Some("MINIMAL") => {
                self.parse_minimal_pragma()
            }
            Kind::Default => {
                self.advance();
                let BlockItem::Declaration(DeclKind::Signature(names, ty)) =
                    self.parse_declaration()?
                else {
                    return Err(ParseFailure::Rule("only a signature can follow `default`", start));
                };
                self.require_extension(Extension::DefaultSignatures, start, "a default signature");
                if let TypeExprKind::Forall(binders, _) = self.ast[ty].kind {
                    self.reject_inferred_binders(binders);
                }
                Ok(BlockItem::Declaration(DeclKind::DefaultSignature(names, ty)))
            }
            _ => self.parse_method(),
        }
    }

    fn parse_instance_member(&mut self) -> ParseResult<BlockItem> {
        match self.next {
            Kind::Type | Kind::Data | Kind::Newtype => {
                self.parse_associated_instance().map(BlockItem::Declaration)
            }
            Kind::Infix => Err(ParseFailure::Rule(
                "an instance cannot declare a fixity",
                self.peek_token().span,
            )),
            Kind::OpenPragma if self.peek_nth(1) == Kind::Instance => {
                self.parse_pragma_body(|this| {
                    this.advance();
                    Ok(BlockItem::Declaration(DeclKind::SpecialiseInstance(
                        this.parse_specified_type()?,
                    )))
                })
            }
            _ => self.parse_method(),
        }
    }

    fn parse_method(&mut self) -> ParseResult<BlockItem> {
        match self.parse_declaration()? {
            BlockItem::Declaration(DeclKind::Pattern(pattern, _)) => Err(ParseFailure::Rule(
                "a method is defined by its name, not by a pattern",
                self.ast[pattern].span,
            )),
            item => Ok(item),
        }
    }
}
