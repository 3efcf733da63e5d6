//! Parses the types of format 1, and infers the invisible arguments that the format omits.
//!
//! In `Proxy Int`, the kind `forall k. k -> Type` of `Proxy` is matched against the kind of `Int`,
//! which gives `Proxy @Type Int`. An argument that no visible argument determines is unknown.

use std::str::Split;

use super::records::Converter;
use crate::interface::model::{Binder, InterfaceType, Quantified, Visibility};
use crate::source::limits::ensure_sufficient_stack;

struct KindedType {
    ty: InterfaceType,
    kind: InterfaceType,
}

pub(super) struct TypeParser<'a> {
    converter: &'a Converter<'a>,
    tokens: Split<'a, char>,
    /// The variables that format 1 counts, outermost first: each one's model index and kind.
    variables: Vec<(u32, InterfaceType)>,
    /// The number of binders in scope in the model, which also counts invisible parameters.
    binder_count: u32,
    /// False while parsing a kind, so that cyclic kinds cannot cause unbounded recursion.
    infers_arguments: bool,
}

impl<'a> TypeParser<'a> {
    /// Creates a parser for `text`, in the scope of a type's `parameters`.
    pub fn new(converter: &'a Converter<'a>, text: &'a str, parameters: &[Binder]) -> Self {
        let variables = (0..)
            .zip(parameters)
            .filter(|(_, binder)| binder.visibility == Visibility::Required)
            .map(|(index, binder)| (index, binder.kind.clone()))
            .collect();
        let binder_count = parameters.len() as u32;
        Self { converter, tokens: text.split(' '), variables, binder_count, infers_arguments: true }
    }

    pub fn parse_kind(mut self) -> InterfaceType {
        self.infers_arguments = false;
        self.parse_type()
    }

    pub fn parse_type(&mut self) -> InterfaceType {
        self.parse_kinded_type().ty
    }

    /// Parses the type of a method of the class with `class_binders`. Format 1 merges the class's
    /// quantifier with the method's own.
    pub fn parse_method_type(
        converter: &'a Converter<'a>,
        text: &'a str,
        mut class_binders: Vec<Binder>,
    ) -> InterfaceType {
        let mut parser = Self::new(converter, text, &class_binders);
        if parser.next_token() != "forall" {
            return InterfaceType::Unknown;
        }
        let [binder_count, constraint_count] = parser.parse_counts();
        let parameter_count = parser.variables.len();
        for _ in 0..parameter_count {
            parser.next_token();
            parser.parse_type();
        }
        let own_count = binder_count.saturating_sub(parameter_count);
        let mut own = parser.parse_quantified(own_count, constraint_count);
        let context = own.context.drain(..constraint_count.min(1)).collect();
        for binder in &mut class_binders {
            binder.visibility = match binder.visibility {
                Visibility::Required => Visibility::Specified,
                _ => Visibility::Inferred,
            };
        }
        Quantified { binders: class_binders, context, body: own.into_type() }.into_type()
    }

    fn next_token(&mut self) -> &'a str {
        self.tokens.next().unwrap_or("?")
    }

    fn parse_counts(&mut self) -> [usize; 2] {
        [(); 2].map(|()| self.next_token().parse::<u8>().unwrap_or(0).into())
    }

    fn parse_quantified(
        &mut self,
        binder_count: usize,
        constraint_count: usize,
    ) -> Quantified<InterfaceType> {
        let outer_scope = (self.variables.len(), self.binder_count);
        let mut binders = Vec::new();
        for _ in 0..binder_count {
            let (name, kind) = (self.next_token().into(), self.parse_type());
            self.variables.push((self.binder_count, kind.clone()));
            self.binder_count += 1;
            binders.push(Binder { name, kind, visibility: Visibility::Specified });
        }
        let context = (0..constraint_count).map(|_| self.parse_type()).collect();
        let body = self.parse_type();
        self.variables.truncate(outer_scope.0);
        self.binder_count = outer_scope.1;
        Quantified { binders, context, body }
    }

    fn parse_kinded_type(&mut self) -> KindedType {
        ensure_sufficient_stack(|| {
            let (mut token, mut argument_count) = (self.next_token(), 0);
            while token == "@" {
                argument_count += 1;
                token = self.next_token();
            }
            let head = self.parse_head(token);
            let arguments = (0..argument_count).map(|_| self.parse_kinded_type()).collect();
            apply_arguments(head, arguments)
        })
    }

    fn parse_head(&mut self, token: &str) -> KindedType {
        use InterfaceType::{ConstraintKind, Constructor, Function, TypeKind, Unknown, Variable};
        let (ty, kind) = match token {
            "*" | ":Type" => (TypeKind, TypeKind),
            ":Constraint" => (ConstraintKind, TypeKind),
            ">" => (Function(Box::new([self.parse_type(), self.parse_type()])), TypeKind),
            "forall" => {
                let [binder_count, constraint_count] = self.parse_counts();
                (self.parse_quantified(binder_count, constraint_count).into_type(), TypeKind)
            }
            _ if token.contains(':') => match self.converter.resolve_name(token, true) {
                Some(name) if self.infers_arguments => {
                    (Constructor(name), self.converter.get_kind(token))
                }
                Some(name) => (Constructor(name), Unknown),
                None => (Unknown, Unknown),
            },
            _ => match token.parse().ok().and_then(|index: usize| self.variables.get(index)) {
                Some((index, kind)) => (Variable(*index), kind.clone()),
                None => (Unknown, Unknown),
            },
        };
        KindedType { ty, kind }
    }
}

/// Applies `head` to the invisible arguments that its kind takes, and then to `arguments`.
fn apply_arguments(head: KindedType, arguments: Vec<KindedType>) -> KindedType {
    let Quantified { binders, body: mut kind, .. } = match head.ty {
        InterfaceType::Constructor(_) => head.kind.into_quantified(),
        _ => Quantified { binders: Vec::new(), context: Vec::new(), body: head.kind },
    };
    let mut solutions = vec![InterfaceType::Unknown; binders.len()];
    for argument in &arguments {
        let InterfaceType::Function(function) = kind else {
            kind = InterfaceType::Unknown;
            break;
        };
        let [parameter, result] = *function;
        match_kind(&parameter, &argument.kind, &mut solutions);
        kind = result;
    }
    let kind = substitute_kind(kind, &solutions);
    let ty = solutions.into_iter().fold(head.ty, |function, argument| {
        InterfaceType::KindApply(Box::new([function, argument]))
    });
    let ty = arguments
        .into_iter()
        .fold(ty, |function, argument| InterfaceType::Apply(Box::new([function, argument.ty])));
    KindedType { ty, kind }
}

/// Records in `solutions` the parts of `kind` that correspond to the variables of `pattern`.
fn match_kind(pattern: &InterfaceType, kind: &InterfaceType, solutions: &mut [InterfaceType]) {
    use InterfaceType::{Apply, Function, Unknown, Variable};
    match (pattern, kind) {
        (Variable(index), _) => {
            if let Some(solution @ Unknown) = solutions.get_mut(*index as usize) {
                *solution = kind.clone();
            }
        }
        (Apply(patterns), Apply(kinds)) | (Function(patterns), Function(kinds)) => {
            for (pattern, kind) in patterns.iter().zip(kinds.iter()) {
                ensure_sufficient_stack(|| match_kind(pattern, kind, solutions));
            }
        }
        _ => {}
    }
}

fn substitute_kind(kind: InterfaceType, solutions: &[InterfaceType]) -> InterfaceType {
    use InterfaceType::{Apply, Forall, Function, Unknown, Variable};
    let substitute_both = |pair: Box<[InterfaceType; 2]>| {
        Box::new(pair.map(|part| ensure_sufficient_stack(|| substitute_kind(part, solutions))))
    };
    match kind {
        _ if solutions.is_empty() => kind,
        Variable(index) => solutions.get(index as usize).cloned().unwrap_or(Unknown),
        Apply(pair) => Apply(substitute_both(pair)),
        Function(pair) => Function(substitute_both(pair)),
        Forall(_) => Unknown,
        _ => kind,
    }
}
