//! The type printer. It omits invisible arguments and the outermost `forall`.

use std::ops::Range;

use super::{
    Arguments, Names, Notation, Scheme, Step, TupleSort, TyConId, TyVarOrigin, Type, TypeFlags,
    TypeKind, Types,
};
use crate::source::{Symbols, limits};

const DEFAULT_WIDTH: usize = 600;

/// The context of a type, which decides whether it needs parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Top,
    /// An operand of an arrow or another operator.
    Parameter,
    /// An argument of a type constructor.
    Argument,
}

/// A type as text, with the byte range of each of its subterms.
#[derive(Clone, Debug, Default)]
pub struct Printed {
    pub text: String,
    /// In post-order. No binding of a subterm has been followed.
    pub parts: Vec<(Range<usize>, Type)>,
}

/// Returns the name of a constructor in the scope of the output, or none if it is not in scope.
pub type NameFormatter<'a> = &'a dyn Fn(TyConId) -> Option<String>;

pub struct Printer<'a> {
    pub(super) types: &'a Types,
    symbols: &'a Symbols,
    names: &'a mut Names,
    pub(super) step: Step,
    name_formatter: Option<NameFormatter<'a>>,
    /// Past this many bytes, the rest of a type is an ellipsis.
    width: usize,
    output: Printed,
}

impl<'a> Printer<'a> {
    pub fn new(types: &'a Types, symbols: &'a Symbols, names: &'a mut Names) -> Self {
        let (step, output) = (Step::END, Printed::default());
        Self { types, symbols, names, step, name_formatter: None, width: DEFAULT_WIDTH, output }
    }

    /// Prints types with only the bindings made up to `step`.
    #[must_use]
    pub fn at(self, step: Step) -> Self {
        Self { step, ..self }
    }

    /// Truncates types after about `width` bytes.
    #[must_use]
    pub fn within(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Prints whole types with the names of `name_formatter`, to be inserted into code.
    #[must_use]
    pub fn for_code(self, name_formatter: NameFormatter<'a>) -> Self {
        Self { name_formatter: Some(name_formatter), width: 1 << 24, ..self }
    }

    pub fn show(&mut self, ty: Type) -> String {
        self.print(ty, Precedence::Top).text
    }

    pub fn print(&mut self, ty: Type, precedence: Precedence) -> Printed {
        self.reserve_written(ty);
        match self.types.get_raw_kind(self.types.shallow_resolve_at(ty, self.step)) {
            TypeKind::Forall(scheme) if precedence == Precedence::Top => {
                self.write_qualified(self.types.schemes[scheme]);
            }
            _ => self.write_type(ty, precedence),
        }
        std::mem::take(&mut self.output)
    }

    /// Reserves the names that the user wrote in `ty`, so that no other variable gets them.
    pub fn reserve_written(&mut self, ty: Type) {
        let mut node_count = 0;
        self.types.any_subterm(ty, TypeFlags::TY_VAR, |kind| {
            if let TypeKind::TyVar(var) = kind
                && let TyVarOrigin::Written(_) = self.types.params[var].origin
            {
                self.names.get_ty_var_name(var, self.types, self.symbols);
            }
            node_count += 1;
            node_count > self.width
        });
    }

    fn write(&mut self, text: &str) {
        self.output.text.push_str(text);
    }

    fn parenthesise(&mut self, is_needed: bool, write_inner: impl FnOnce(&mut Self)) {
        self.write(if is_needed { "(" } else { "" });
        write_inner(self);
        self.write(if is_needed { ")" } else { "" });
    }

    fn write_sequence(&mut self, [open, separator, close]: [&str; 3], components: &[Type]) {
        self.write(open);
        for (index, &component) in components.iter().enumerate() {
            self.write(if index == 0 { "" } else { separator });
            let start = self.output.text.len();
            self.write_type(component, Precedence::Top);
            // `'['a]` would start with a character literal.
            if index == 0 && open.starts_with('\'') && self.output.text[start..].starts_with('\'') {
                self.output.text.insert(start, ' ');
                let inner = self.output.parts.iter_mut().filter(|part| part.0.start >= start);
                inner.for_each(|part| part.0 = part.0.start + 1..part.0.end + 1);
            }
        }
        self.write(close);
    }

    fn write_qualified(&mut self, Scheme { context, body, .. }: Scheme) {
        let context = &self.types.lists[context];
        if !context.is_empty() {
            // Variables are named in the order of their occurrence in the body.
            let output = std::mem::take(&mut self.output);
            self.write_type(body, Precedence::Top);
            self.output = output;
            let is_quantified = matches!(self.types.get_raw_kind(context[0]), TypeKind::Forall(_));
            self.parenthesise(context.len() > 1 || is_quantified, |this| {
                this.write_sequence(["", ", ", ""], context);
            });
            self.write(" => ");
        }
        self.write_type(body, Precedence::Top);
    }

    /// Returns the head and the visible arguments of `ty`, at the printer's step.
    pub(super) fn split_app(&self, ty: Type) -> (Type, Arguments) {
        let mut arguments = Arguments::new();
        let mut head = self.types.shallow_resolve_at(ty, self.step);
        loop {
            let next = match self.types.get_raw_kind(head) {
                TypeKind::Apply(function, argument) => {
                    arguments.push(argument);
                    function
                }
                TypeKind::KindApply(inner, _) | TypeKind::Family(inner) => inner,
                TypeKind::Function(parameter, result) => {
                    arguments.extend([result, parameter]);
                    self.types.get_con_type(Types::ARROW)
                }
                TypeKind::Alias(written, expansion) => {
                    let name = self.types.get_head_con(written).zip(self.name_formatter);
                    let is_hidden = name.is_some_and(|(con, format)| format(con).is_none());
                    if is_hidden { expansion } else { written }
                }
                _ => break,
            };
            head = self.types.shallow_resolve_at(next, self.step);
        }
        arguments.reverse();
        (head, arguments)
    }

    fn write_type(&mut self, ty: Type, precedence: Precedence) {
        let start = self.output.text.len();
        if start > self.width {
            return self.write("…");
        }
        let (head, arguments) = self.split_app(ty);
        limits::ensure_sufficient_stack(|| self.write_application(head, &arguments, precedence));
        self.output.parts.push((start..self.output.text.len(), ty));
    }

    fn write_application(&mut self, head: Type, arguments: &[Type], precedence: Precedence) {
        let (types, symbols) = (self.types, self.symbols);
        let name = match types.get_raw_kind(head) {
            TypeKind::Con(con) => return self.write_con_application(con, arguments, precedence),
            TypeKind::MetaVar(var) => self.names.get_meta_var_name(var, types, symbols).to_owned(),
            TypeKind::TyVar(var) => self.names.get_ty_var_name(var, types, symbols).to_owned(),
            kind @ (TypeKind::Forall(scheme) | TypeKind::RequiredForall(scheme)) => {
                let separator = if let TypeKind::Forall(_) = kind { ". " } else { " -> " };
                return self.parenthesise(precedence > Precedence::Top, |this| {
                    this.write_forall(types.schemes[scheme], separator);
                });
            }
            _ => "_".to_owned(),
        };
        self.write_prefix(&name, arguments, precedence);
    }

    fn write_forall(&mut self, scheme: Scheme, separator: &str) {
        if !scheme.params.is_empty() {
            self.write("forall");
            for var in scheme.params.ids() {
                let name =
                    format!(" {}", self.names.get_ty_var_name(var, self.types, self.symbols));
                self.write(&name);
            }
            self.write(separator);
        }
        self.write_qualified(scheme);
    }

    fn write_prefix(&mut self, name: &str, arguments: &[Type], precedence: Precedence) {
        self.parenthesise(precedence == Precedence::Argument && !arguments.is_empty(), |this| {
            this.write(name);
            for &argument in arguments {
                this.write(" ");
                this.write_type(argument, Precedence::Argument);
            }
        });
    }

    fn get_con(&self, head: Type) -> Option<TyConId> {
        let TypeKind::Con(con) = self.types.get_raw_kind(head) else { return None };
        Some(con)
    }

    /// Returns the elements of the promoted list `first : rest`, if it ends in `'[]`.
    fn collect_promoted_list(
        &self,
        cons: TyConId,
        first: Type,
        mut rest: Type,
    ) -> Option<Arguments> {
        let mut elements = Arguments::from([first]);
        while elements.len() <= self.width {
            let (head, arguments) = self.split_app(rest);
            let con = self.get_con(head)?;
            match arguments[..] {
                [element, tail] if con == cons => {
                    elements.push(element);
                    rest = tail;
                }
                [] if &self.symbols[self.types.cons[con].name] == "[]" => return Some(elements),
                _ => break,
            }
        }
        None
    }

    fn write_con_application(&mut self, con: TyConId, arguments: &[Type], precedence: Precedence) {
        let notation = self.types.cons[con].notation;
        let own_name = &self.symbols[self.types.cons[con].name];
        let name = self.name_formatter.and_then(|format| format(con));
        let name = name.unwrap_or_else(|| own_name.to_owned());
        let is_operator = !own_name.starts_with(|c: char| c.is_alphabetic() || "([_".contains(c));
        let needs_tick = self.name_formatter.is_some() || own_name.starts_with(['[', '(']);
        let tick = if notation == Notation::Promoted && needs_tick { "'" } else { "" };
        match (notation, arguments) {
            (Notation::Literal(_), _) => self.write(own_name),
            (_, &[parameter, result]) if con == Types::ARROW => {
                self.parenthesise(precedence > Precedence::Top, |this| {
                    this.write_type(parameter, Precedence::Parameter);
                    this.write(" -> ");
                    this.write_type(result, Precedence::Top);
                });
            }
            (_, [_]) if con == Types::LIST => self.write_sequence(["[", "", "]"], arguments),
            (Notation::Tuple(sort, size), _) if size as usize == arguments.len() => {
                let delimiters = match sort {
                    TupleSort::Boxed | TupleSort::Constraint => ["(", ", ", ")"],
                    TupleSort::Promoted => ["'(", ", ", ")"],
                    TupleSort::Unboxed => ["(# ", ", ", " #)"],
                    TupleSort::UnboxedSum => ["(# ", " | ", " #)"],
                };
                self.write_sequence(delimiters, arguments);
            }
            (Notation::Promoted, &[first, rest])
                if own_name == ":"
                    && let Some(elements) = self.collect_promoted_list(con, first, rest) =>
            {
                self.write_sequence(["'[", ", ", "]"], &elements);
            }
            (_, &[ty])
                if own_name.starts_with('?') && own_name.ends_with(char::is_alphanumeric) =>
            {
                self.write_sequence([&format!("({name} :: "), "", ")"], &[ty]);
            }
            (_, &[left, right]) if is_operator => {
                let is_right_associative =
                    notation == Notation::RightAssociative || own_name == ":";
                let (right_head, right_arguments) = self.split_app(right);
                let continues_chain = is_right_associative
                    && self.get_con(right_head) == Some(con)
                    && right_arguments.len() == 2;
                self.parenthesise(precedence > Precedence::Top, |this| {
                    this.write_type(left, Precedence::Parameter);
                    this.write(&format!(" {tick}{name} "));
                    let precedence =
                        if continues_chain { Precedence::Top } else { Precedence::Parameter };
                    this.write_type(right, precedence);
                });
            }
            _ if is_operator => {
                self.write_prefix(&format!("{tick}({name})"), arguments, precedence)
            }
            _ => self.write_prefix(&format!("{tick}{name}"), arguments, precedence),
        }
    }
}
