//! Numeric literals, and the `#` suffixes of unboxed literals.

use logos::Logos;
use num_bigint::BigUint;

use super::{Kind, Lexer};
use crate::syntax::Extension::*;
use crate::syntax::SyntaxErrorKind;
use crate::syntax::ast::PrimitiveType;

/// The suffixes of ExtendedLiterals. Each comes before any that is a prefix of it.
const SIZED_SUFFIXES: [(&str, PrimitiveType); 10] = [
    ("#Int8", PrimitiveType::Int8),
    ("#Int16", PrimitiveType::Int16),
    ("#Int32", PrimitiveType::Int32),
    ("#Int64", PrimitiveType::Int64),
    ("#Int", PrimitiveType::Int),
    ("#Word8", PrimitiveType::Word8),
    ("#Word16", PrimitiveType::Word16),
    ("#Word32", PrimitiveType::Word32),
    ("#Word64", PrimitiveType::Word64),
    ("#Word", PrimitiveType::Word),
];

/// Returns the type of the [`Kind::Primitive`] token `text`.
pub fn get_primitive_type(text: &str) -> PrimitiveType {
    if let Some(&(_, ty)) = SIZED_SUFFIXES.iter().find(|(suffix, _)| text.ends_with(suffix)) {
        return ty;
    }
    match (Kind::lexer(text.trim_start_matches('-')).next(), text.ends_with("##")) {
        (Some(Ok(Kind::Char)), _) => PrimitiveType::Char,
        (Some(Ok(Kind::String)), _) => PrimitiveType::Addr,
        (Some(Ok(Kind::Fractional)), false) => PrimitiveType::Float,
        (Some(Ok(Kind::Fractional)), true) => PrimitiveType::Double,
        (_, false) => PrimitiveType::Int,
        (_, true) => PrimitiveType::Word,
    }
}

/// Returns the decimal digits of the integer literal `text`, or `None` if it is not a natural number.
pub fn format_natural(text: &str) -> Option<String> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let radix = match text.get(..2) {
        Some("0x") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ => {
            let digits = text.trim_start_matches('0');
            let is_natural = digits.bytes().all(|digit| digit.is_ascii_digit());
            return is_natural.then(|| if digits.is_empty() { "0" } else { digits }.to_owned());
        }
    };
    BigUint::parse_bytes(&text.as_bytes()[2..], radix).map(|value| value.to_string())
}

/// Returns whether the decimal literal `text` has an integer value, as `1.5e3` has.
fn is_integral(text: &str) -> bool {
    let text = text.replace('_', "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let zero_count = digits.len() - digits.trim_end_matches('0').len();
    let required_exponent = fraction.len() as i64 - zero_count as i64;
    exponent.parse::<i64>().is_ok_and(|exponent| {
        exponent <= 100 && (zero_count == digits.len() || exponent >= required_exponent)
    })
}

impl Lexer<'_> {
    /// Applies the extensions that affect the current token, a number of this `kind`.
    pub(super) fn lex_number(&mut self, kind: Kind) -> Kind {
        let text = self.get_token_text();
        let digits = text.trim_start_matches('-');
        let sign_length = text.len() - digits.len();
        if digits.contains('_') {
            self.require_extension(NumericUnderscores, "`_` in a number");
        }
        let length = match digits.as_bytes() {
            [b'0', b'b' | b'B', ..] if !self.has_extension(BinaryLiterals) => 1,
            [b'0', b'x' | b'X', ..] if self.has_extension(HexFloatLiterals) => return kind,
            [b'0', b'x' | b'X', ..] => digits.find(['.', 'p', 'P']).unwrap_or(digits.len()),
            _ if kind == Kind::Fractional
                && self.has_extension(NumDecimals)
                && is_integral(digits) =>
            {
                digits.len()
            }
            _ => return kind,
        };
        self.truncate_token(sign_length + length);
        Kind::Integer
    }

    /// Adds the `#` suffix, if there is one, to the current token, a literal of this `kind`.
    pub(super) fn lex_literal_suffix(&mut self, kind: Kind) -> Kind {
        if kind == Kind::Integer
            && self.has_extension(ExtendedLiterals)
            && SIZED_SUFFIXES.iter().any(|(suffix, _)| self.eat_text(suffix))
        {
            return Kind::Primitive;
        }
        if !self.has_extension(MagicHash) || !self.eat_text("#") {
            return kind;
        }
        let text = self.get_token_text();
        match kind {
            Kind::Integer | Kind::Fractional => _ = self.eat_text("#"),
            Kind::String
                if super::decode_literal(&text[..text.len() - 1])
                    .chars()
                    .any(|character| character > '\u{ff}') =>
            {
                self.report_error(SyntaxErrorKind::Rule(
                    "a primitive string can only contain characters up to `\\xFF`",
                ));
            }
            _ => {}
        }
        Kind::Primitive
    }

    /// Adds the number after the current `-` to it, if the enabled extensions make them one token.
    pub(super) fn lex_negative_literal(&mut self) -> Option<Kind> {
        let mut number = Kind::lexer(self.logos.remainder());
        let kind =
            number.next()?.ok().filter(|kind| matches!(kind, Kind::Integer | Kind::Fractional))?;
        self.logos.bump(number.span().end);
        if self.lex_literal_suffix(kind) == Kind::Primitive {
            return Some(Kind::Primitive);
        }
        if self.has_extension(NegativeLiterals) || self.has_extension(LexicalNegation) {
            return Some(self.lex_number(kind));
        }
        self.truncate_token(1);
        None
    }
}
