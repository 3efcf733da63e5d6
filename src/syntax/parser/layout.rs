//! Blocks, between braces or laid out by indentation.

use super::{Kind, ParseResult, Parser};

impl Parser<'_> {
    /// Runs `inside` with `indent` as the column of the innermost block.
    #[inline]
    pub(super) fn with_indent<T>(
        &mut self,
        indent: u32,
        inside: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let outer = std::mem::replace(&mut self.indent, indent);
        let result = inside(self);
        self.indent = outer;
        self.next = self.peek_nth(0);
        result
    }

    /// Runs `inside` between the braces that come next, where layout does not apply.
    pub(super) fn parse_braced<T>(
        &mut self,
        inside: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        self.with_indent(0, |this| {
            let open = this.advance();
            let result = inside(this)?;
            this.expect_closer(open, Kind::CloseBrace)?;
            Ok(result)
        })
    }

    /// Returns whether the next token starts a line in the column of the innermost block.
    #[inline]
    pub(super) fn is_aligned(&self) -> bool {
        let token = self.peek_token();
        token.first && token.column == self.indent && self.indent > 0
    }

    /// Makes the next token visible, although layout starts a new item at it.
    #[inline]
    pub(super) fn reveal_token(&mut self) {
        self.next = self.peek_token().kind;
    }

    /// Calls `item` for each item of the block that comes next.
    #[inline]
    pub(super) fn parse_block(
        &mut self,
        item: impl FnMut(&mut Self) -> ParseResult<()>,
    ) -> ParseResult<()> {
        self.parse_block_beyond(self.indent, item)
    }

    /// Like [`Self::parse_block`]. Without braces, the block is empty unless it starts right of `column`.
    pub(super) fn parse_block_beyond(
        &mut self,
        column: u32,
        mut item: impl FnMut(&mut Self) -> ParseResult<()>,
    ) -> ParseResult<()> {
        let token = self.peek_token();
        // An alternative of `\cases` may have no patterns.
        let is_cases = self.position > 0 && self.tokens[self.position - 1].kind == Kind::Cases;
        let mut items = |this: &mut Self| {
            this.reveal_token();
            loop {
                if this.at_item_start() || is_cases && this.next == Kind::Bar {
                    item(this)?;
                }
                if !this.eat_item_separator() {
                    return Ok(());
                }
            }
        };
        match token.kind {
            Kind::OpenBrace => self.parse_braced(items),
            _ if token.column > column => self.with_indent(token.column, &mut items),
            _ => Ok(()),
        }
    }

    /// Consumes an explicit or virtual semicolon. Returns whether there was one.
    #[inline]
    pub(super) fn eat_item_separator(&mut self) -> bool {
        if self.next == Kind::Break && self.is_aligned() {
            self.reveal_token();
            return true;
        }
        self.eat(Kind::Semicolon)
    }

    #[inline]
    fn at_item_start(&self) -> bool {
        use Kind::*;
        match self.next {
            Symbol => self.at_contextual_keyword("-"),
            // Only the top level has standalone deriving; after constructors it closes their block.
            Deriving => (1..)
                .map(|distance| self.peek_nth(distance))
                .take_while(|kind| !matches!(kind, Break | Semicolon))
                .any(|kind| kind == Instance),
            Break | Semicolon | Comma | Backquote | Bar | Equals | Colons | Dots | Where | Then
            | Else | Of | In => false,
            ConSymbol | QualifiedSymbol | QualifiedConSymbol | ClosePragma | End => false,
            kind => !kind.closes_bracket(),
        }
    }

    /// Returns the first of `kinds` that occurs outside brackets before the current item or the
    /// enclosing bracket ends.
    pub(super) fn find_outermost_ahead(&self, kinds: &[Kind]) -> Option<Kind> {
        let mut depth = 0_u32;
        for (distance, token) in self.tokens[self.position..].iter().enumerate() {
            match token.kind {
                _ if depth == 0 && distance > 0 && self.peek_nth(distance) == Kind::Break => break,
                kind if depth == 0 && kinds.contains(&kind) => return Some(kind),
                kind if kind.opens_bracket() => depth += 1,
                kind if kind.closes_bracket() => depth = depth.checked_sub(1)?,
                // No pattern contains a `do`, and stopping here keeps the scans linear.
                Kind::Do => break,
                _ => {}
            }
        }
        None
    }
}
