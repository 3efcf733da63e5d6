//! Declarations that start with `type`, and type and data families with their instances.

use super::type_binder::DeclarationHead;
use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::{IdRange, Span};
use crate::syntax::Extension;
use crate::syntax::ast::{
    DataInstance, DeclKind, Family, FamilyEquation, Role, TypeBinder, TypeExprId,
};

impl Parser<'_> {
    /// Parses a top-level declaration that starts with `type`.
    pub(super) fn parse_type_declaration(&mut self) -> ParseResult<DeclKind> {
        let start = self.advance();
        if matches!(self.next, Kind::Data | Kind::Newtype) {
            return self.parse_type_data(start);
        }
        if self.eat_contextual_keyword("family").is_some() {
            self.require_families(start);
            let head = self.parse_declaration_head()?;
            let mut family = self.parse_family_result(head, false)?;
            family.equations = self.parse_optional(Kind::Where, Self::parse_closed_equations)?;
            return Ok(DeclKind::Family(self.ast.add(family)));
        }
        if self.eat(Kind::Instance) {
            return self.parse_type_instance(start);
        }
        if let Some(keyword) = self.eat_contextual_keyword("role") {
            self.require_extension(Extension::RoleAnnotations, keyword, "a role annotation");
            let name = self.parse_prefix_name(
                |kind| !matches!(kind, Kind::Var | Kind::QualifiedVar),
                "a type",
            )?;
            let roles = self.parse_while(
                |this| matches!(this.next, Kind::Var | Kind::Underscore),
                Self::parse_role,
            )?;
            return Ok(DeclKind::RoleAnnotation(name, self.ast.add_all(roles)));
        }
        let (name, binders) = self.parse_declaration_head()?;
        if let Some(colons) = binders.is_empty().then(|| self.eat_span(Kind::Colons)).flatten() {
            self.require_extension(
                Extension::StandaloneKindSignatures,
                colons,
                "a kind signature of its own",
            );
            return Ok(DeclKind::KindSignature(name, self.parse_kinded_type()?));
        }
        self.expect(Kind::Equals, "`=`")?;
        Ok(DeclKind::Synonym { name, binders, body: self.parse_kinded_type()? })
    }

    fn parse_role(&mut self) -> ParseResult<Option<Role>> {
        Ok(match (self.peek_text(), self.advance()) {
            ("nominal", _) => Some(Role::Nominal),
            ("representational", _) => Some(Role::Representational),
            ("phantom", _) => Some(Role::Phantom),
            ("_", _) => None,
            (_, span) => {
                return Err(ParseFailure::Rule(
                    "a role is `nominal`, `representational`, `phantom` or `_`",
                    span,
                ));
            }
        })
    }

    /// Requires TypeFamilies for the keywords from `start` to the last consumed token.
    fn require_families(&mut self, start: Span) {
        self.require_extension(Extension::TypeFamilies, self.span_from(start), "a type family");
    }

    /// Parses the result signature and the injectivity annotation of the family with this `head`.
    fn parse_family_result(
        &mut self,
        (name, binders): DeclarationHead,
        is_data: bool,
    ) -> ParseResult<Family> {
        let mut family = Family {
            is_data,
            name,
            binders,
            result_variable: None,
            result_kind: self.parse_kind_annotation()?,
            injectivity: None,
            equations: None,
        };
        if is_data || family.result_kind.is_some() {
            return Ok(family);
        }
        if let Some(result) = self.parse_optional(Kind::Equals, Self::parse_type_atom)? {
            self.require_extension(
                Extension::TypeFamilyDependencies,
                self.ast[result].span,
                "a result variable",
            );
            let TypeBinder { name, kind, .. } = self.convert_to_binder(result)?;
            (family.result_variable, family.result_kind) = (Some(name), kind);
            family.injectivity = self.parse_optional(Kind::Bar, Self::parse_dependency)?;
            if family
                .injectivity
                .is_some_and(|dependency| dependency.from.len() != 1 || dependency.to.is_empty())
            {
                return Err(ParseFailure::Rule(
                    "an injectivity annotation has the form `result -> a b`",
                    self.span_from(self.ast[result].span),
                ));
            }
        }
        Ok(family)
    }

    fn parse_closed_equations(&mut self) -> ParseResult<IdRange<FamilyEquation>> {
        let mut equations = ShortVec::new();
        // An `hs-boot` file writes `..` for the equations.
        if !(self.is_boot && self.eat(Kind::Dots)) {
            self.parse_block(|this| {
                this.parse_family_equation().map(|equation| equations.push(equation))
            })?;
        }
        Ok(self.ast.add_all(equations))
    }

    fn parse_instance_binders(&mut self) -> ParseResult<Option<IdRange<TypeBinder>>> {
        let binders = self.parse_forall()?;
        self.reject_inferred_binders(binders.unwrap_or_default());
        Ok(binders)
    }

    /// Parses the left side of a family instance.
    fn parse_instance_head(&mut self) -> ParseResult<TypeExprId> {
        let error_count = self.errors.len();
        let head = self.parse_type_chain()?;
        let (family, _) = self.split_application(head)?;
        self.remove_operator_error(family, error_count);
        Ok(head)
    }

    fn parse_family_equation(&mut self) -> ParseResult<FamilyEquation> {
        let start = self.peek_token().span;
        let (binders, left) = (self.parse_instance_binders()?, self.parse_instance_head()?);
        self.expect(Kind::Equals, "`=`")?;
        Ok(FamilyEquation {
            binders,
            left,
            right: self.parse_kinded_type()?,
            span: self.span_from(start),
        })
    }

    fn parse_type_instance(&mut self, start: Span) -> ParseResult<DeclKind> {
        self.require_families(start);
        let equation = self.parse_family_equation()?;
        Ok(DeclKind::TypeInstance(self.ast.add(equation)))
    }

    /// Parses a data family after its keywords, which start at `start`.
    pub(super) fn parse_data_family(&mut self, start: Span) -> ParseResult<DeclKind> {
        self.require_families(start);
        let head = self.parse_declaration_head()?;
        let family = self.parse_family_result(head, true)?;
        Ok(DeclKind::Family(self.ast.add(family)))
    }

    /// Parses a data instance after its keywords, which start at `start`.
    pub(super) fn parse_data_instance(
        &mut self,
        start: Span,
        is_newtype: bool,
    ) -> ParseResult<DeclKind> {
        self.require_families(start);
        let (binders, context) =
            (self.parse_instance_binders()?, self.parse_datatype_context(start));
        let head = self.parse_instance_head()?;
        let (name, _) = self.split_application(head)?;
        let data = self.parse_data_body(start, is_newtype, context, (name, IdRange::EMPTY))?;
        let data = self.ast.add(data);
        Ok(DeclKind::DataInstance(self.ast.add(DataInstance { binders, head, data })))
    }

    /// Parses an associated family or its default, in a class.
    pub(super) fn parse_associated_family(&mut self) -> ParseResult<DeclKind> {
        let (keyword, start) = (self.next, self.advance());
        let is_explicit = self.eat_contextual_keyword("family").is_some();
        match keyword {
            Kind::Data => return self.parse_data_family(start),
            Kind::Newtype => {
                return Err(ParseFailure::Rule(
                    "an associated data family is declared with `data`",
                    start,
                ));
            }
            _ => {}
        }
        // `type F a = r` is a default, unless an injectivity annotation follows.
        let is_default = !is_explicit
            && (self.eat(Kind::Instance)
                || self.find_outermost_ahead(&[Kind::Equals, Kind::Semicolon])
                    == Some(Kind::Equals)
                    && self.find_outermost_ahead(&[Kind::Bar, Kind::Semicolon]) != Some(Kind::Bar));
        if is_default {
            return self.parse_type_instance(start);
        }
        self.require_families(start);
        let head = self.parse_declaration_head()?;
        let family = self.parse_family_result(head, false)?;
        Ok(DeclKind::Family(self.ast.add(family)))
    }

    /// Parses the instance of an associated family, in a class instance.
    pub(super) fn parse_associated_instance(&mut self) -> ParseResult<DeclKind> {
        let (keyword, start) = (self.next, self.advance());
        self.eat(Kind::Instance);
        match keyword {
            Kind::Type => self.parse_type_instance(start),
            _ => self.parse_data_instance(start, keyword == Kind::Newtype),
        }
    }
}
