//! Import declarations, and the item lists of imports and exports.

use super::{Kind, ParseFailure, ParseResult, Parser, ShortVec};
use crate::source::{IdRange, Span, Symbol};
use crate::syntax::Extension;
use crate::syntax::ast::{Import, Item, ItemKind, NameId, NamespaceSpecifier};
use crate::syntax::lexer::decode_literal;

impl Parser<'_> {
    pub(super) fn parse_module_name(&mut self) -> ParseResult<(Symbol, Span)> {
        if !matches!(self.next, Kind::Con | Kind::QualifiedCon) {
            return self.fail_expected("a module name, which starts with a capital,");
        }
        Ok((self.symbols.intern(self.peek_text()), self.advance()))
    }

    pub(super) fn parse_import(&mut self) -> ParseResult<Import> {
        let start = self.advance();
        let is_source = self.peek_pragma_keyword().as_deref() == Some("SOURCE");
        if is_source {
            self.parse_pragma_body(|_| Ok(()))?;
        }
        self.skip_import_level();
        if let Some(keyword) = self.eat_contextual_keyword("safe")
            && self.extensions.find_enabled(&[Extension::Safe, Extension::Unsafe]).is_none()
        {
            self.require_extension(Extension::Trustworthy, keyword, "a safe import");
        }
        let mut qualified = self.eat_contextual_keyword("qualified").is_some();
        let package = (self.next == Kind::String)
            .then(|| self.symbols.intern(&decode_literal(self.peek_text())));
        if let Some(span) = self.eat_span(Kind::String) {
            self.require_extension(Extension::PackageImports, span, "a package name in an import");
        }
        let (module, module_span) = self.parse_module_name()?;
        self.skip_import_level();
        if !qualified && let Some(keyword) = self.eat_contextual_keyword("qualified") {
            self.require_extension(
                Extension::ImportQualifiedPost,
                keyword,
                "`qualified` after the module's name",
            );
            qualified = true;
        }
        let alias = self
            .eat_contextual_keyword("as")
            .map(|_| self.parse_module_name())
            .transpose()?
            .map(|(alias, _)| alias);
        let hiding = self.eat_contextual_keyword("hiding").is_some();
        match self.parse_item_list(false)? {
            None if hiding => self.fail_expected("`(`"),
            items => Ok(Import {
                module,
                module_span,
                package,
                is_source,
                qualified,
                alias,
                hiding,
                items,
                span: self.span_from(start),
            }),
        }
    }

    /// Skips the `splice` or `quote` of a level import.
    fn skip_import_level(&mut self) {
        if let Some(keyword) =
            self.eat_contextual_keyword("splice").or_else(|| self.eat_contextual_keyword("quote"))
        {
            self.require_extension(Extension::ExplicitLevelImports, keyword, "a level import");
        }
    }

    /// Parses an import list or an export list, if one is next.
    pub(super) fn parse_item_list(
        &mut self,
        is_export: bool,
    ) -> ParseResult<Option<IdRange<Item>>> {
        let Some(open) = self.eat_span(Kind::OpenParen) else { return Ok(None) };
        let items = self.parse_separated(Kind::Comma, |this| {
            if is_export {
                this.skip_attached_warning()?;
            }
            let start = this.peek_token().span;
            let kind = (!matches!(this.next, Kind::Comma | Kind::CloseParen))
                .then(|| this.parse_item(is_export))
                .transpose()?;
            Ok(kind.map(|kind| Item { kind, span: this.span_from(start) }))
        })?;
        let span = self.expect_closer(open, Kind::CloseParen)?;
        if items.iter().skip_while(|item| item.is_some()).any(Option::is_some) {
            return Err(ParseFailure::Rule("this list has a comma too many", span));
        }
        Ok(Some(self.ast.items.add_all(items.into_iter().flatten())))
    }

    fn parse_item_name(&mut self, is_export: bool) -> ParseResult<NameId> {
        let name = self.parse_prefix_name(|_| true, "a name")?;
        if !is_export && self.ast[name].qualifier.is_some() {
            return Err(ParseFailure::Rule(
                "a name in an import list cannot be qualified",
                self.ast[name].span,
            ));
        }
        Ok(name)
    }

    fn parse_item(&mut self, is_export: bool) -> ParseResult<ItemKind> {
        if is_export && self.eat(Kind::Module) {
            return Ok(ItemKind::Module(self.parse_module_name()?.0));
        }
        if is_export && let Some(keyword) = self.eat_span(Kind::Default) {
            self.require_extension(Extension::NamedDefaults, keyword, "exporting a default");
            return self.parse_item_name(true).map(ItemKind::Default);
        }
        let is_type = if self.at_pattern_keyword() {
            self.advance();
            false
        } else {
            match self.parse_namespace_specifier() {
                Some(namespace) => namespace == NamespaceSpecifier::Type,
                None => self.peek_prefix_name().is_some_and(|(kind, _)| kind.is_constructor()),
            }
        };
        let name = self.parse_item_name(is_export)?;
        if !is_type {
            return Ok(ItemKind::Value(name));
        }
        let (mut all, mut children) = (false, ShortVec::new());
        let open = self.eat_span(Kind::OpenParen);
        if let Some(open) = open {
            self.parse_comma_list(Kind::CloseParen, |this| {
                if this.eat(Kind::Dots) {
                    all = true;
                    return Ok(());
                }
                this.parse_namespace_specifier();
                this.parse_item_name(is_export).map(|child| children.push(child))
            })?;
            let span = self.expect_closer(open, Kind::CloseParen)?;
            match all && !children.is_empty() {
                true if is_export => {
                    self.require_extension(Extension::PatternSynonyms, span, "a name beside `..`")
                }
                true => self.report_rule("an import list cannot have a name beside `..`", span),
                false => {}
            }
        }
        Ok(ItemKind::Type {
            name,
            all,
            listed: open.is_some(),
            children: self.ast.add_all(children),
        })
    }
}
