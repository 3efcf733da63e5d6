//! The top level of a file: its header, its imports and its declarations.

use super::binding::{BlockBuilder, BlockItem};
use super::recovery::Recovery;
use super::{Kind, ParseFailure, ParseResult, Parser};
use crate::syntax::Extension;
use crate::syntax::ast::{DeclKind, Import, Module};

impl Parser<'_> {
    pub(super) fn parse_module(&mut self, recovery: &mut Recovery<'_>) -> Module {
        let (mut module, mut builder) = (Module::default(), BlockBuilder::default());
        if self.next == Kind::Module
            && let Err(failure) = self.parse_header(&mut module)
        {
            self.recover_header(failure, recovery);
        }
        let braces = self.eat_span(Kind::OpenBrace);
        self.indent = if braces.is_some() { 0 } else { self.peek_token().column };
        let mut has_declaration = false;
        loop {
            self.reveal_token();
            match self.next {
                Kind::End => break,
                Kind::CloseBrace if braces.is_some() => break,
                Kind::Semicolon => _ = self.advance(),
                _ if recovery.limit.is_some() => break,
                first => {
                    let (start, at) = (self.peek_token().span, self.position);
                    let result = self.try_parse(|this| {
                        let item = this.parse_module_item(has_declaration, &mut module.imports)?;
                        recovery
                            .find_unsupported(this.span_from(start))
                            .map_or(Ok(item), |feature| Err(ParseFailure::Unsupported(feature)))
                    });
                    has_declaration |= first != Kind::Import && result.is_ok();
                    match result {
                        Ok(item) => self.add_item(&mut builder, item, self.span_from(start)),
                        Err(failure) => {
                            self.recover_declaration(at, failure, recovery, &mut builder)
                        }
                    }
                }
            }
        }
        let ending = braces.map(|open| {
            self.expect_closer(open, Kind::CloseBrace).and_then(|_| {
                if self.peek_token().kind == Kind::End {
                    Ok(())
                } else {
                    self.fail_expected("nothing")
                }
            })
        });
        if let Some(Err(failure)) = ending {
            self.report_failure(failure, self.peek_token().span, recovery);
        }
        self.finish_function(&mut builder);
        module.decls = self.merge_opaque_equations(builder.done.into_vec());
        module
    }

    /// Parses one import or declaration. `has_declaration` is whether a declaration precedes it.
    fn parse_module_item(
        &mut self,
        has_declaration: bool,
        imports: &mut Vec<Import>,
    ) -> ParseResult<BlockItem> {
        let first = self.peek_token();
        if first.first && first.column < self.indent {
            return Err(ParseFailure::Rule(
                "this line starts left of the first declaration; all must start in one column",
                first.span,
            ));
        }
        let (item, import) = match self.next {
            Kind::Import => (BlockItem::Import, Some(self.parse_import()?)),
            _ => (self.parse_top_level()?, None),
        };
        if !matches!(self.next, Kind::Break | Kind::Semicolon)
            && (self.next != Kind::CloseBrace || self.indent > 0)
        {
            return self.fail_expected("the end of the declaration");
        }
        if let Some(import) = import.filter(|_| has_declaration) {
            self.report_rule("imports must come before all declarations", import.span);
        }
        imports.extend(import);
        Ok(item)
    }

    pub(super) fn parse_top_level(&mut self) -> ParseResult<BlockItem> {
        Ok(BlockItem::Declaration(match self.next {
            Kind::Data | Kind::Newtype => self.parse_data_declaration()?,
            Kind::Type => self.parse_type_declaration()?,
            Kind::Class => self.parse_class()?,
            Kind::Instance => self.parse_instance()?,
            Kind::Deriving => self.parse_standalone_deriving()?,
            Kind::Foreign => self.parse_foreign()?,
            Kind::Default => self.parse_default()?,
            Kind::OpenPragma => return self.parse_top_level_pragma(),
            _ if self.at_pattern_keyword() => self.parse_pattern_synonym()?,
            Kind::Let => {
                return Err(ParseFailure::Rule(
                    "a definition in a file has no `let` before it",
                    self.peek_token().span,
                ));
            }
            Kind::Where | Kind::Bar => {
                return Err(ParseFailure::Rule(
                    "this continues the definition above, so it must be indented",
                    self.peek_token().span,
                ));
            }
            _ => return self.parse_declaration_or_splice(),
        }))
    }

    fn parse_default(&mut self) -> ParseResult<DeclKind> {
        self.advance();
        let class =
            matches!(self.next, Kind::Con | Kind::QualifiedCon).then(|| self.consume_name());
        let open = self.expect(Kind::OpenParen, "`(`")?;
        let types = self.parse_comma_list(Kind::CloseParen, Self::parse_kinded_type)?;
        self.expect_closer(open, Kind::CloseParen)?;
        let types = self.ast.add_all(types);
        let Some(class) = class else { return Ok(DeclKind::Default(types)) };
        self.require_extension(
            Extension::NamedDefaults,
            self.ast[class].span,
            "a class in a `default` declaration",
        );
        Ok(DeclKind::NamedDefault(class, types))
    }

    fn parse_header(&mut self, module: &mut Module) -> ParseResult<()> {
        let start = self.advance();
        module.name = Some(self.parse_module_name()?);
        self.skip_attached_warning()?;
        let exports = self.parse_item_list(true)?;
        module.header = Some(start.to(self.expect(Kind::Where, "`where`")?));
        module.exports = exports;
        Ok(())
    }
}
