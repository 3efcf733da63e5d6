//! Character and string literals.

use logos::Logos;

use super::{Kind, Lexer};
use crate::syntax::{Extension, SyntaxError, SyntaxErrorKind};

/// `SOH` comes before `SO`, which it starts with.
const CONTROL_NAMES: &str = "NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI DLE DC1 DC2 DC3 \
    DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US SP DEL";

/// Matches the non-ASCII characters that GHC does not allow in a literal.
#[derive(Logos)]
enum Unprintable {
    #[regex(r"[\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}]")]
    Character,
}

fn starts_with_unprintable(text: &str) -> bool {
    matches!(Unprintable::lexer(text).next(), Some(Ok(_)))
}

/// Returns the code point and the byte length of the escape at the start of `text`, which follows a
/// backslash.
fn decode_escape(text: &str) -> Option<(u32, usize)> {
    let decode_number = |start: usize, radix| {
        let digit_count = text[start..].chars().take_while(|digit| digit.is_digit(radix)).count();
        let value = u32::from_str_radix(&text[start..start + digit_count], radix).ok()?;
        (value <= u32::from(char::MAX)).then_some((value, start + digit_count))
    };
    match *text.as_bytes() {
        [letter, ..] if let Some(index) = memchr::memchr(letter, b"abtnvfr") => {
            Some((7 + index as u32, 1))
        }
        [character @ (b'\\' | b'"' | b'\''), ..] => Some((character.into(), 1)),
        [b'^', letter @ b'@'..=b'_', ..] => Some(((letter - b'@').into(), 2)),
        [b'0'..=b'9', ..] => decode_number(0, 10),
        [b'x' | b'X', ..] => decode_number(1, 16),
        [b'o' | b'O', ..] => decode_number(1, 8),
        _ => {
            let mut names = CONTROL_NAMES.split(' ').zip((0..=32).chain([127]));
            names.find(|(name, _)| text.starts_with(name)).map(|(name, code)| (code, name.len()))
        }
    }
}

/// Like [`decode_escape`], and also accepts a gap and `\&`, which have no code point.
fn decode_string_escape(text: &str) -> Option<(Option<u32>, usize)> {
    let gap_length = text.len() - text.trim_start().len();
    match text.as_bytes().get(gap_length) {
        Some(b'\\') if gap_length > 0 => Some((None, gap_length + 1)),
        Some(b'&') if gap_length == 0 => Some((None, 1)),
        _ => decode_escape(text).map(|(code, length)| (Some(code), length)),
    }
}

/// Returns the value of the character or string literal `text`, which includes its quotes.
pub fn decode_literal(text: &str) -> String {
    let mut rest = text.get(1..text.len().saturating_sub(1)).unwrap_or_default();
    let mut value = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (code, length) = decode_string_escape(escape).unwrap_or_default();
        value.push_str(plain);
        value.extend(code.map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)));
        rest = &escape[length..];
    }
    value + rest
}

impl Lexer<'_> {
    /// Lexes a character literal or a tick, after a `'`.
    pub(super) fn lex_character(&mut self) -> Kind {
        let rest = self.logos.remainder();
        let length = match rest.chars().next() {
            Some('\\') => decode_escape(&rest[1..]).map(|(_, length)| length + 1),
            other => other
                .filter(|&next| next != '\'' && !starts_with_unprintable(rest))
                .map(char::len_utf8),
        };
        if let Some(length) = length.filter(|&length| rest[length..].starts_with('\'')) {
            self.logos.bump(length + 1);
            return Kind::Char;
        }
        if self.has_extension(Extension::TemplateHaskellQuotes) {
            return if self.eat_text("'") { Kind::DoubleTick } else { Kind::Tick };
        }
        let is_promotable = rest
            .trim_start_matches(' ')
            .starts_with(|next: char| next.is_uppercase() || "[(:`".contains(next));
        if is_promotable
            && (self.has_extension(Extension::DataKinds)
                || self
                    .find_closer_on_line(&['\''])
                    .is_none_or(|length| rest[length..].starts_with(char::is_uppercase)))
        {
            return Kind::Tick;
        }
        let Some(inside) = self.find_closer_on_line(&['\'']).map(|length| &rest[..length - 1])
        else {
            self.report_error(SyntaxErrorKind::Unclosed("'"));
            return Kind::Invalid;
        };
        self.logos.bump(inside.len() + 1);
        self.report_error(SyntaxErrorKind::LongCharacter(inside.to_owned()));
        Kind::String
    }

    /// Lexes the rest of a string literal after its `"`.
    pub(super) fn lex_string(&mut self) -> Kind {
        let is_multiline = self.has_extension(Extension::MultilineStrings) && self.eat_text("\"\"");
        let closer = if is_multiline { "\"\"\"" } else { "\"" };
        let rest = self.logos.remainder();
        let (mut read, mut error) = (0, None);
        let closed = loop {
            let special =
                |byte: u8| byte == b'"' || byte == b'\\' || !(b' '..=b'~').contains(&byte);
            read += rest.as_bytes()[read..].iter().take_while(|&&byte| !special(byte)).count();
            match rest.as_bytes().get(read) {
                Some(b'"') if rest[read..].starts_with(closer) => break true,
                Some(b'"' | b'\n' | b'\r' | b'\t') if is_multiline => read += 1,
                None | Some(b'\n' | b'\r') => break false,
                Some(b'\\') => {
                    let length = decode_string_escape(&rest[read + 1..]).map(|(_, length)| length);
                    if length.is_none() {
                        error = Some(
                            "this string has a `\\` that starts no escape; a backslash itself is written `\\\\`",
                        );
                    }
                    read += 1 + length.unwrap_or(0);
                }
                Some(_) => {
                    if starts_with_unprintable(&rest[read..]) {
                        error = Some(
                            "this string has a tab or another control character; write it as an escape, such as `\\t`",
                        );
                    }
                    read = rest.ceil_char_boundary(read + 1);
                }
            }
        };
        self.logos.bump(read + if closed { closer.len() } else { 0 });
        if !closed {
            let lookalike =
                SyntaxError::from_lookalike(self.get_token_span(), self.get_token_text());
            match lookalike.filter(|_| self.get_token_text().contains('”')) {
                Some(error) => self.output.errors.push(error),
                None => self.report_error(SyntaxErrorKind::Unclosed("\"")),
            }
            return Kind::Invalid;
        }
        if let Some(error) = error {
            self.report_error(SyntaxErrorKind::Rule(error));
        }
        Kind::String
    }
}
