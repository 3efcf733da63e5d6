//! Pretty-prints a syntax tree for a given width. [`Overrides`] add annotations to the source.
//!
//! Operators keep the parentheses that they were written with, so printing needs no fixities.

mod declaration;
mod expression;
mod pattern;

use pretty::{Arena, DocAllocator, DocBuilder};

use super::ast::{Ast, Name, NameId};
use super::{Node, is_operator};
use crate::source::{Span, Symbols};

type Doc<'a> = DocBuilder<'a, Arena<'a>>;

const INDENT: isize = 2;
/// The maximum indentation inside parentheses. Without it, the output for a long operator chain
/// would be quadratic in size.
const MAX_INDENT_COLUMN: usize = 72;

/// Additions to the printed source. Each method receives the span of the code.
pub trait Overrides {
    /// Returns the type with which to annotate a pattern's variable or a literal.
    fn annotation(&self, _: Span) -> Option<String> {
        None
    }

    /// Returns the additional arguments of a name, of a range or of the keyword `do`.
    fn arguments(&self, _: Span) -> Vec<String> {
        Vec::new()
    }

    /// Returns the type to declare before the definition of a name.
    fn signature(&self, _: Span) -> Option<String> {
        None
    }
}

/// Prints the code as it is.
impl Overrides for () {}

/// Returns `name` in prefix form, with parentheses if it is an operator.
pub fn prefix(name: &str) -> String {
    if is_operator(name) { format!("({name})") } else { name.to_owned() }
}

/// A parsed file, with its text for literals and for the declarations that hold no expression.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub ast: &'a Ast,
    pub symbols: &'a Symbols,
    pub text: &'a str,
}

impl Code<'_> {
    /// Prints each of `nodes` on separate lines, within `width` columns where possible.
    pub fn print(self, nodes: &[Node], overrides: &dyn Overrides, width: usize) -> String {
        let (Code { ast, symbols, text }, docs) = (self, Arena::new());
        let printer = Printer { ast, symbols, text, overrides, docs: &docs };
        let doc = printer.join_lines(nodes.iter().map(|&node| printer.print_node(node)));
        doc.1.pretty(width).to_string()
    }
}

struct Printer<'a> {
    ast: &'a Ast,
    symbols: &'a Symbols,
    text: &'a str,
    overrides: &'a dyn Overrides,
    docs: &'a Arena<'a>,
}

/// A document, and whether it needs parentheses as an argument.
enum Printed<'a> {
    Atom(Doc<'a>),
    Compound(Doc<'a>),
}

impl<'a> Printed<'a> {
    fn into_bare(self) -> Doc<'a> {
        let (Self::Atom(doc) | Self::Compound(doc)) = self;
        doc
    }

    fn into_atom(self) -> Doc<'a> {
        match self {
            Self::Atom(doc) => doc,
            Self::Compound(doc) => {
                let (docs, inside) = (doc.0, doc.into_doc());
                let aligned = move |column: usize| {
                    let target_column = column.min(MAX_INDENT_COLUMN) as isize;
                    let nested = move |now| {
                        DocBuilder(docs, inside.into()).nest(target_column - now as isize)
                    };
                    docs.nesting(move |now| nested(now).into_doc()).into_doc()
                };
                docs.column(aligned).parens()
            }
        }
    }
}

impl<'a> Printer<'a> {
    fn print_node(&self, node: Node) -> Doc<'a> {
        match node {
            Node::Decl(decl) => self.print_declaration(decl),
            Node::Clause(clause) => self.print_clause(self.ast[clause]),
            Node::Guarded(guarded) => {
                self.print_guarded(self.ast[guarded], self.find_separator(guarded))
            }
            Node::Stmt(statement) => self.print_statement(self.ast[statement]),
            Node::Expr(expr) => self.print_expr(expr).into_bare(),
            Node::Pat(pattern) => self.print_pattern(pattern).into_bare(),
            Node::Type(ty) => self.print_type(ty).into_bare(),
            Node::Name(name) => self.print_name(name),
        }
    }

    fn print_text(&self, word: impl Into<String>) -> Doc<'a> {
        self.docs.text(word.into())
    }

    /// Prints the source at `span` with its original line breaks.
    fn print_verbatim(&self, span: Span) -> Doc<'a> {
        let text = self.text.get(span.range()).unwrap_or_default();
        self.join_lines(
            text.lines().map(|line| self.print_text(line.trim_end().replace('\t', "        "))),
        )
    }

    fn is_operator(&self, name: NameId) -> bool {
        let text = &self.symbols[self.ast[name].symbol];
        is_operator(text) && !text.trim_start_matches('?').starts_with(char::is_alphabetic)
    }

    fn format_name(&self, name: NameId) -> String {
        let Name { symbol, qualifier, .. } = self.ast[name];
        let qualifier = qualifier.map(|qualifier| format!("{}.", &self.symbols[qualifier]));
        qualifier.unwrap_or_default() + &self.symbols[symbol]
    }

    fn print_name(&self, name: NameId) -> Doc<'a> {
        let word = self.print_text(self.format_name(name));
        if self.is_operator(name) { word.parens() } else { word }
    }

    fn print_operator(&self, name: NameId) -> Doc<'a> {
        let word = self.print_text(self.format_name(name));
        if self.is_operator(name) { word } else { word.enclose("`", "`") }
    }

    fn add_annotation(&self, doc: Doc<'a>, span: Span) -> Printed<'a> {
        Printed::Atom(match self.overrides.annotation(span) {
            Some(ty) => doc.append(format!(" :: {ty}")).parens(),
            None => doc,
        })
    }

    fn join_lines(&self, docs: impl IntoIterator<Item = Doc<'a>>) -> Doc<'a> {
        self.docs.intersperse(docs, self.docs.hardline())
    }

    /// Prints each of `docs` on its own indented line.
    fn indent_lines(&self, docs: impl IntoIterator<Item = Doc<'a>>) -> Doc<'a> {
        self.docs.concat(docs.into_iter().map(|doc| self.docs.hardline() + doc)).nest(INDENT)
    }

    /// Prints `head` and `rest` on one line if they fit, and otherwise each of `rest` on its own.
    fn print_application(&self, head: Doc<'a>, rest: impl IntoIterator<Item = Doc<'a>>) -> Doc<'a> {
        let rest = self.docs.concat(rest.into_iter().map(|doc| self.docs.line() + doc));
        (head + rest.nest(INDENT)).group()
    }

    fn join_with_commas(&self, docs: impl IntoIterator<Item = Doc<'a>>) -> Doc<'a> {
        self.docs.intersperse(docs, self.print_text(",") + self.docs.line()).align().group()
    }

    /// Prints `{a = x, b = y}`. The fields that resolution expanded from a `..` are printed as `..`.
    fn print_fields(
        &self,
        fields: impl Iterator<Item = (NameId, Doc<'a>)>,
        wildcard: Option<Span>,
    ) -> Doc<'a> {
        let written = fields.filter(|&(name, _)| Some(self.ast[name].span) != wildcard);
        let written = written.map(|(name, value)| self.print_name(name) + " = " + value);
        self.join_with_commas(written.chain(wildcard.map(|_| self.print_text("..")))).braces()
    }
}
