//! The kinds of token.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, logos::Logos)]
#[logos(skip r"[ \t\r\x0b\x0c]+")]
#[logos(subpattern rest = r"[\p{L}\p{Nd}\p{No}\p{Mn}_']*")]
#[logos(subpattern var = r"[\p{Ll}\p{Lo}_](?&rest)")]
#[logos(subpattern con = r"[\p{Lu}\p{Lt}](?&rest)")]
#[logos(subpattern symbols = r#"[[\p{S}\p{Pc}\p{Pd}\p{Po}]--[_"',;`]]+"#)]
#[logos(subpattern digits = r"[0-9](_*[0-9])*")]
#[logos(subpattern hex = r"[0-9a-fA-F](_*[0-9a-fA-F])*")]
#[rustfmt::skip]
pub enum Kind {
    #[regex("(?&var)", priority = 1)] Var,
    #[regex("(?&con)")] Con,
    #[regex(r"((?&con)\.)+(?&var)")] QualifiedVar,
    #[regex(r"((?&con)\.)+(?&con)")] QualifiedCon,
    /// Any operator that is not a constructor, `-` and `.` too.
    #[regex("(?&symbols)", priority = 1)] Symbol,
    ConSymbol,
    #[regex(r"((?&con)\.)+(?&symbols)")] QualifiedSymbol,
    QualifiedConSymbol,
    /// `?name`.
    Implicit,

    #[regex("(?&digits)|0[xX]_*(?&hex)|0[oO]_*[0-7](_*[0-7])*|0[bB]_*[01](_*[01])*")] Integer,
    #[regex(r"(?&digits)(\.(?&digits)|(\.(?&digits))?_*[eE][+-]?(?&digits))")]
    #[regex(r"0[xX]_*(?&hex)(\.(?&hex)|(\.(?&hex))?_*[pP][+-]?(?&digits))")] Fractional,
    #[token("'")] Char,
    #[token("\"")] String,
    /// Any literal with a `#` suffix.
    Primitive,
    /// `#name` or `#"name"`.
    Label,

    #[token("case")] Case,
    #[token("class")] Class,
    #[token("data")] Data,
    #[token("default")] Default,
    #[token("deriving")] Deriving,
    /// Also `mdo`, and both with a qualifier.
    #[token("do")] Do,
    #[token("else")] Else,
    #[token("forall")] Forall,
    #[token("foreign")] Foreign,
    #[token("if")] If,
    #[token("import")] Import,
    #[token("in")] In,
    #[token("infix")] #[token("infixl")] #[token("infixr")] Infix,
    #[token("instance")] Instance,
    #[token("let")] Let,
    #[token("module")] Module,
    #[token("newtype")] Newtype,
    #[token("of")] Of,
    #[token("then")] Then,
    #[token("type")] Type,
    #[token("where")] Where,
    /// Keywords that an extension reserves.
    By,
    Cases,
    Rec,
    Static,
    Using,
    #[token("_", priority = 3)] Underscore,

    #[token("(")] OpenParen,
    #[token(")")] CloseParen,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token("{")] OpenBrace,
    #[token("}")] CloseBrace,
    /// `(#` and `#)`.
    OpenUnboxed,
    CloseUnboxed,
    /// `[|`, `[||`, `[e|`, `[d|` and the like, and `|]` or `||]`.
    OpenQuote,
    CloseQuote,
    /// All of `[quoter| text |]`.
    QuasiQuote,
    /// `'` and `''` before a name or a promoted type.
    Tick,
    DoubleTick,
    #[token(",")] Comma,
    #[token(";")] Semicolon,
    #[token("`")] Backquote,
    #[token("..")] Dots,
    #[token("::")] Colons,
    #[token("=", priority = 3)] Equals,
    #[token("\\", priority = 3)] Backslash,
    #[token("|", priority = 3)] Bar,
    #[token("<-")] LeftArrow,
    #[token("->")] Arrow,
    #[token("=>")] DoubleArrow,
    /// Tight infix occurrences, without whitespace on either side: `x@p` and `record.field`.
    At,
    TightDot,
    /// Prefix occurrences, with whitespace before them and none after them.
    PrefixAt,
    PrefixDot,
    PrefixMinus,
    /// `$` or `$$`.
    PrefixDollar,
    Bang,
    Tilde,
    /// `{-#` and the word after it.
    #[token("{-#")] OpenPragma,
    #[token("#-}")] ClosePragma,

    #[token("\n")] Newline,
    #[token("{-")] Comment,
    /// Text that is not a token, for which the lexer has reported an error.
    Invalid,
    /// Never stored: the virtual token with which layout ends an item.
    Break,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Whether it is the first on its line.
    pub first: bool,
    /// From 1, with tab stops every 8. Known only if it is first, or could start a block.
    pub column: u32,
    pub span: Span,
}

impl Kind {
    pub fn is_word(self) -> bool {
        matches!(self, Self::Var | Self::Con | Self::QualifiedVar | Self::QualifiedCon)
    }

    pub fn opens_bracket(self) -> bool {
        matches!(
            self,
            Self::OpenParen
                | Self::OpenBracket
                | Self::OpenBrace
                | Self::OpenUnboxed
                | Self::OpenQuote
        )
    }

    pub fn closes_bracket(self) -> bool {
        matches!(
            self,
            Self::CloseParen
                | Self::CloseBracket
                | Self::CloseBrace
                | Self::CloseUnboxed
                | Self::CloseQuote
        )
    }
}
