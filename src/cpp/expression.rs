//! The integer expressions of `#if`, after macro expansion.

use logos::Logos;

use crate::source::limits::{MAX_NESTING_DEPTH, ensure_sufficient_stack};

/// The text that stands for a macro whose value is not known.
pub(super) const UNKNOWN_VALUE: &str = " \0 ";

/// An integer, or `None` if it depends on an unknown macro.
type Value = Option<i64>;

#[derive(Clone, Copy, Debug, PartialEq, Logos)]
#[logos(skip r"\s+")]
enum Token<'a> {
    #[regex(r"[0-9][0-9A-Za-z_.]*")]
    Number(&'a str),
    #[regex(r"'([^'\\]|\\.[0-9A-Fa-f]*)'")]
    Character(&'a str),
    #[regex(r"[A-Za-z_][0-9A-Za-z_]*")]
    Identifier,
    #[regex(r"\|\||&&|==|!=|<=|>=|<<|>>|[-+*/%<>&|^!~?:(),]")]
    Punctuator(&'a str),
    #[token("\0")]
    Unknown,
}

/// The binary operators, from the lowest precedence to the highest.
const PRECEDENCE_LEVELS: [&[&str]; 11] = [
    &["?"],
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// Evaluates `text`. The error is the message for an expression that is malformed.
pub(super) fn evaluate_expression(text: &str) -> Result<Value, String> {
    let mut evaluator = Evaluator { lexer: Token::lexer(text), next: None, depth: 0 };
    evaluator.advance();
    let value = evaluator.evaluate_binary(0)?;
    if evaluator.next.is_some() {
        Err(evaluator.describe_mismatch("an operator"))
    } else {
        Ok(value)
    }
}

struct Evaluator<'a> {
    lexer: logos::Lexer<'a, Token<'a>>,
    next: Option<Result<Token<'a>, ()>>,
    depth: usize,
}

impl Evaluator<'_> {
    fn advance(&mut self) {
        self.next = self.lexer.next();
    }

    fn describe_mismatch(&self, expected: &str) -> String {
        match self.next {
            Some(_) => {
                format!("this condition has `{:.40}` in place of {expected}", self.lexer.slice())
            }
            None => format!("this condition ends before {expected}"),
        }
    }

    fn expect(&mut self, punctuator: &str) -> Result<(), String> {
        if self.next != Some(Ok(Token::Punctuator(punctuator))) {
            return Err(self.describe_mismatch(&format!("`{punctuator}`")));
        }
        self.advance();
        Ok(())
    }

    /// Evaluates operands that are joined by operators of at least `min_precedence`.
    fn evaluate_binary(&mut self, min_precedence: usize) -> Result<Value, String> {
        self.depth += 1;
        if self.depth > MAX_NESTING_DEPTH {
            return Err(format!("this condition is nested deeper than {MAX_NESTING_DEPTH} levels"));
        }
        let mut left = ensure_sufficient_stack(|| self.evaluate_operand())?;
        while let Some(Ok(Token::Punctuator(operator))) = self.next
            && let Some(precedence) = PRECEDENCE_LEVELS.iter().position(|l| l.contains(&operator))
            && precedence >= min_precedence
        {
            self.advance();
            left = ensure_sufficient_stack(|| match operator {
                "?" => self.evaluate_branches(left),
                _ => Ok(apply_operator(operator, left, self.evaluate_binary(precedence + 1)?)),
            })?;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn evaluate_branches(&mut self, condition: Value) -> Result<Value, String> {
        let if_true = self.evaluate_binary(0)?;
        self.expect(":")?;
        let if_false = self.evaluate_binary(0)?;
        Ok(condition.and_then(|condition| if condition != 0 { if_true } else { if_false }))
    }

    fn evaluate_operand(&mut self) -> Result<Value, String> {
        let value = match self.next {
            Some(Ok(Token::Number(text))) => {
                Some(parse_integer(text).ok_or_else(|| self.describe_mismatch("an integer"))?)
            }
            Some(Ok(Token::Character(text))) => {
                text.chars().nth(1).filter(|&first| first != '\\').map(|first| first as i64)
            }
            Some(Ok(Token::Identifier)) => Some(0),
            Some(Ok(Token::Unknown)) => None,
            Some(Ok(Token::Punctuator("("))) => {
                self.advance();
                let value = self.evaluate_binary(0)?;
                return self.expect(")").map(|()| value);
            }
            Some(Ok(Token::Punctuator(operator @ ("!" | "~" | "-" | "+")))) => {
                self.advance();
                let operand = self.evaluate_binary(PRECEDENCE_LEVELS.len())?;
                return Ok(match operator {
                    "!" => apply_operator("==", operand, Some(0)),
                    "~" => operand.map(|operand| !operand),
                    _ => apply_operator(operator, Some(0), operand),
                });
            }
            _ => return Err(self.describe_mismatch("a value")),
        };
        self.advance();
        Ok(value)
    }
}

fn parse_integer(text: &str) -> Option<i64> {
    let text = text.trim_end_matches(['u', 'U', 'l', 'L']).to_ascii_lowercase();
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (text.as_str(), if text.starts_with('0') { 8 } else { 10 }),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

/// Applies a binary operator. A result that C leaves undefined, such as `1 / 0`, is unknown.
fn apply_operator(operator: &str, left: Value, right: Value) -> Value {
    let truth_values = [left, right].map(|operand| operand.map(|operand| operand != 0));
    match operator {
        "||" if truth_values.contains(&Some(true)) => return Some(1),
        "&&" if truth_values.contains(&Some(false)) => return Some(0),
        _ => {}
    }
    let (left, right) = (left?, right?);
    Some(match operator {
        "||" => 0,
        "&&" => 1,
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        "<<" => left.checked_shl(right.try_into().ok()?)?,
        ">>" => left.checked_shr(right.try_into().ok()?)?,
        "+" => left.wrapping_add(right),
        "-" => left.wrapping_sub(right),
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    })
}
