//! A cursor over the value of a field, shared by the parsers of its small grammars.

use super::error::MAX_DEPTH;

/// The result of parsing a value. The error says what is wrong, without a location.
pub(super) type ParseResult<T> = Result<T, String>;

pub(super) struct Cursor<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Cursor<'a> {
    /// Parses all of `text` with `parse`.
    pub fn parse_all<T>(
        text: &'a str,
        parse: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let mut cursor = Self { rest: text, depth: 0 };
        let value = parse(&mut cursor)?;
        if cursor.is_at_end() { Ok(value) } else { Err(cursor.describe_mismatch("the end")) }
    }

    /// Parses all of `text` as a list whose commas are optional.
    pub fn parse_list<T>(
        text: &'a str,
        parse_item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Vec<T>> {
        Self::parse_all(text, |cursor| cursor.parse_items(Self::is_at_end, parse_item))
    }

    /// Parses list items up to and including the delimiter `close`.
    pub fn parse_delimited<T>(
        &mut self,
        close: &str,
        parse_item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Vec<T>> {
        self.parse_items(|cursor| cursor.eat(close), parse_item)
    }

    fn parse_items<T>(
        &mut self,
        mut is_finished: impl FnMut(&mut Self) -> bool,
        mut parse_item: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Vec<T>> {
        let mut items = Vec::new();
        while !is_finished(self) {
            if !self.eat(",") {
                items.push(parse_item(self)?);
            }
        }
        Ok(items)
    }

    /// Parses what follows an opening parenthesis, and the closing one.
    pub fn parse_parenthesized<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("parentheses are nested deeper than {MAX_DEPTH} levels"));
        }
        let value = parse(self)?;
        self.depth -= 1;
        self.expect(")").map(|()| value)
    }

    pub fn is_at_end(&mut self) -> bool {
        self.rest.trim_start().is_empty()
    }

    pub fn is_at(&self, token: &str) -> bool {
        self.rest.trim_start().starts_with(token)
    }

    /// Consumes `token` if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Consumes `keyword` if it is the next whole name.
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(keyword);
        rest.is_some_and(|rest| !rest.starts_with(is_name_character)) && self.eat(keyword)
    }

    pub fn expect(&mut self, token: &str) -> ParseResult<()> {
        if self.eat(token) { Ok(()) } else { Err(self.describe_mismatch(&format!("`{token}`"))) }
    }

    /// Consumes the longest prefix whose characters satisfy `predicate`.
    pub fn take_while(&mut self, predicate: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(predicate);
        &text[..text.len() - self.rest.len()]
    }

    /// Parses the name of a package, a module or a flag, which may be in quotes.
    pub fn parse_name(&mut self) -> ParseResult<&'a str> {
        let is_quoted = self.eat("\"");
        match self.take_while(is_name_character) {
            "" => Err(self.describe_mismatch("a name")),
            name if is_quoted => self.expect("\"").map(|()| name),
            name => Ok(name),
        }
    }

    pub fn describe_mismatch(&self, expected: &str) -> String {
        match self.rest.split_whitespace().next() {
            Some(actual) => format!("expected {expected}, found `{actual:.40}`"),
            None => format!("expected {expected}, found the end"),
        }
    }
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || "-_.'".contains(character)
}

/// Splits `text` at whitespace, and at commas if `split_commas`. A token that starts with a quote is
/// a string literal.
pub(super) fn split_tokens(text: &str, split_commas: bool) -> Vec<String> {
    let is_separator = |next: &char| next.is_whitespace() || split_commas && *next == ',';
    let (mut tokens, mut characters) = (Vec::new(), text.chars().peekable());
    while let Some(first) = characters.find(|next| !is_separator(next)) {
        let mut token = String::new();
        if first == '"' {
            while let Some(next) = characters.next().filter(|&next| next != '"') {
                token.extend(if next == '\\' { characters.next() } else { Some(next) });
            }
        } else {
            token.push(first);
            token.extend(std::iter::from_fn(|| characters.next_if(|next| !is_separator(next))));
        }
        tokens.push(token);
    }
    tokens
}
