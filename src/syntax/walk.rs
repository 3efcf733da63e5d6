//! The generic traversal of the syntax tree.

use super::ast::*;
use crate::source::{Id, IdRange, Span, limits};

/// Any node that has a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Decl(DeclId),
    Clause(Id<Clause>),
    Guarded(Id<Guarded>),
    Stmt(Id<Stmt>),
    Expr(ExprId),
    Pat(PatId),
    Type(TypeExprId),
    Name(NameId),
}

/// A value that contains nodes, and visits them in source order.
trait HasNodes: Copy {
    fn visit_nodes(self, ast: &Ast, visit: &mut dyn FnMut(Node));
}

macro_rules! nodes {
    ($($node:ty => $variant:ident),*) => {$(
        impl HasNodes for Id<$node> {
            fn visit_nodes(self, _: &Ast, visit: &mut dyn FnMut(Node)) {
                visit(Node::$variant(self));
            }
        }
    )*};
}

nodes!(Decl => Decl, Expr => Expr, Pat => Pat, TypeExpr => Type, Name => Name);

macro_rules! node_lists {
    ($($node:ident),*) => {$(
        impl HasNodes for IdRange<$node> {
            fn visit_nodes(self, _: &Ast, visit: &mut dyn FnMut(Node)) {
                self.ids().for_each(|node| visit(Node::$node(node)));
            }
        }
    )*};
}

node_lists!(Clause, Guarded, Stmt);

/// Implements [`HasNodes`] for a struct, from the fields that contain nodes.
macro_rules! structs {
    ($($parent:ty: $($field:ident)*;)*) => {$(
        impl HasNodes for $parent {
            fn visit_nodes(self, ast: &Ast, visit: &mut dyn FnMut(Node)) {
                $(self.$field.visit_nodes(ast, visit);)*
            }
        }
    )*};
}

structs! {
    Body: alternatives where_block;
    Field<ExprId>: name value;
    Field<PatId>: name value;
    TypeBinder: name kind;
    Data: context name binders kind constructors deriving;
    Constructor: binders context name fields result;
    ConstructorField: name ty;
    Derived: class strategy;
    Class: context name binders dependencies body;
    Dependency: from to;
    Family: name binders result_variable result_kind injectivity equations;
    FamilyEquation: binders left right;
    PatternSynonym: name parameters pattern direction;
    Rule: type_binders binders left right;
}

/// Implements [`HasNodes`] for an enum, from the variants that contain a node.
macro_rules! variants {
    ($($parent:ident: $($variant:ident)*;)*) => {$(
        impl HasNodes for $parent {
            fn visit_nodes(self, ast: &Ast, visit: &mut dyn FnMut(Node)) {
                $(if let Self::$variant(child) = self {
                    child.visit_nodes(ast, visit);
                })*
            }
        }
    )*};
}

variants! {
    Strategy: Via;
    Direction: ExplicitlyBidirectional;
    Splice: Untyped Typed QuasiQuote;
    Quote: Expression Typed Pattern Type Declarations ValueName TypeName;
}

impl HasNodes for BlockId {
    fn visit_nodes(self, ast: &Ast, visit: &mut dyn FnMut(Node)) {
        ast[self].decls.visit_nodes(ast, visit);
    }
}

impl<T: HasNodes> HasNodes for Option<T> {
    fn visit_nodes(self, ast: &Ast, visit: &mut dyn FnMut(Node)) {
        if let Some(child) = self {
            child.visit_nodes(ast, visit);
        }
    }
}

impl<T: HasNodes> HasNodes for ChainElement<T> {
    fn visit_nodes(self, ast: &Ast, visit: &mut dyn FnMut(Node)) {
        if let ChainElement::Operand(part) | ChainElement::Operator(part) = self {
            part.visit_nodes(ast, visit);
        }
    }
}

impl<T: HasNodes + ArenaNode> HasNodes for IdRange<T> {
    fn visit_nodes(self, ast: &Ast, visit: &mut dyn FnMut(Node)) {
        ast[self].iter().for_each(|child| child.visit_nodes(ast, visit));
    }
}

impl Ast {
    pub fn span(&self, node: Node) -> Span {
        match node {
            Node::Decl(id) => self[id].span,
            Node::Clause(id) => self[id].span,
            Node::Guarded(id) => self[id].span,
            Node::Stmt(id) => self[id].span,
            Node::Expr(id) => self[id].span,
            Node::Pat(id) => self[id].span,
            Node::Type(id) => self[id].span,
            Node::Name(id) => self[id].span,
        }
    }

    /// Calls `visit` on each node directly inside `node`.
    pub fn for_each_child(&self, node: Node, visit: &mut dyn FnMut(Node)) {
        macro_rules! visit_all {
            ($($part:expr),*) => {{ $($part.visit_nodes(self, visit);)* }};
        }
        match node {
            Node::Name(_) => {}
            Node::Clause(id) => visit_all!(self[id].name, self[id].patterns, self[id].body),
            Node::Guarded(id) => visit_all!(self[id].guards, self[id].value),
            Node::Stmt(id) => match self[id].kind {
                StmtKind::Bind(pattern, source) => visit_all!(pattern, source),
                StmtKind::Let(block) => visit_all!(block),
                StmtKind::Expr(expr) => visit_all!(expr),
                StmtKind::Rec(statements) => visit_all!(statements),
                StmtKind::Transform { function, key, is_group: true } => visit_all!(key, function),
                StmtKind::Transform { function, key, .. } => visit_all!(function, key),
            },
            Node::Expr(id) => match self[id].kind {
                ExprKind::Literal(_) | ExprKind::Hole | ExprKind::Label(_) => {}
                ExprKind::Var(name) | ExprKind::Con(name) | ExprKind::Implicit(name) => {
                    visit_all!(name)
                }
                ExprKind::Apply(function, arguments) => visit_all!(function, arguments),
                ExprKind::TypeArgument(ty) | ExprKind::EmbeddedType(ty) => visit_all!(ty),
                ExprKind::Chain(elements) => visit_all!(elements),
                ExprKind::Infix { left, operator, right } => visit_all!(left, operator, right),
                ExprKind::Negate(inner) | ExprKind::Paren(inner) | ExprKind::Static(inner) => {
                    visit_all!(inner)
                }
                ExprKind::LeftSection { operand, operator } => visit_all!(operand, operator),
                ExprKind::RightSection { operator, operand } => visit_all!(operator, operand),
                ExprKind::Tuple(components) | ExprKind::UnboxedTuple(components) => {
                    visit_all!(components)
                }
                ExprKind::List(elements) => visit_all!(elements),
                ExprKind::Range { from, then, to } => visit_all!(from, then, to),
                ExprKind::Comprehension { body, branches } => visit_all!(body, branches),
                ExprKind::Lambda(patterns, body) => visit_all!(patterns, body),
                ExprKind::LambdaCase(clauses) | ExprKind::LambdaCases(clauses) => {
                    visit_all!(clauses)
                }
                ExprKind::Case(scrutinee, clauses) => visit_all!(scrutinee, clauses),
                ExprKind::If { condition, then, otherwise } => {
                    visit_all!(condition, then, otherwise)
                }
                ExprKind::MultiIf(alternatives) => visit_all!(alternatives),
                ExprKind::Let(block, body) => visit_all!(block, body),
                ExprKind::Do(statements) | ExprKind::FlavouredDo { statements, .. } => {
                    visit_all!(statements)
                }
                ExprKind::Construct { con, fields, .. } => visit_all!(con, fields),
                ExprKind::Update { record, fields } => visit_all!(record, fields),
                ExprKind::Annotated(inner, ty) => visit_all!(inner, ty),
                ExprKind::GetField(record, field) => visit_all!(record, field),
                ExprKind::Projection(fields) => visit_all!(fields),
                ExprKind::UnboxedSum(alternative) => visit_all!(alternative.value),
                ExprKind::Quote(quote) => visit_all!(quote),
                ExprKind::Splice(splice) => visit_all!(splice),
            },
            Node::Pat(id) => match self[id].kind {
                PatKind::Wildcard | PatKind::Literal(_) => {}
                PatKind::Var(name) | PatKind::NPlusK(name) => visit_all!(name),
                PatKind::Con(con, fields) => visit_all!(con, fields),
                PatKind::Chain(elements) => visit_all!(elements),
                PatKind::Record { con, fields, .. } => visit_all!(con, fields),
                PatKind::Tuple(elements)
                | PatKind::List(elements)
                | PatKind::UnboxedTuple(elements)
                | PatKind::Or(elements) => visit_all!(elements),
                PatKind::Paren(inner) | PatKind::Lazy(inner) | PatKind::Bang(inner) => {
                    visit_all!(inner)
                }
                PatKind::As(name, inner) => visit_all!(name, inner),
                PatKind::View(function, inner) => visit_all!(function, inner),
                PatKind::Annotated(inner, ty) => visit_all!(inner, ty),
                PatKind::TypeArgument(ty) | PatKind::EmbeddedType(ty) => visit_all!(ty),
                PatKind::UnboxedSum(alternative) => visit_all!(alternative.value),
                PatKind::Splice(splice) => visit_all!(splice),
            },
            Node::Type(id) => match self[id].kind {
                TypeExprKind::Star | TypeExprKind::Wildcard | TypeExprKind::Literal(_) => {}
                TypeExprKind::Var(name)
                | TypeExprKind::Con(name)
                | TypeExprKind::Promoted(name)
                | TypeExprKind::NamedWildcard(name) => visit_all!(name),
                TypeExprKind::Apply(head, arguments) => visit_all!(head, arguments),
                TypeExprKind::Chain(elements) => visit_all!(elements),
                TypeExprKind::Function(left, right) | TypeExprKind::Kinded(left, right) => {
                    visit_all!(left, right)
                }
                TypeExprKind::List(inner)
                | TypeExprKind::Paren(inner)
                | TypeExprKind::KindArgument(inner) => visit_all!(inner),
                TypeExprKind::Tuple(components)
                | TypeExprKind::PromotedList(components)
                | TypeExprKind::PromotedTuple(components)
                | TypeExprKind::UnboxedTuple(components)
                | TypeExprKind::UnboxedSum(components) => visit_all!(components),
                TypeExprKind::Splice(splice) => visit_all!(splice),
                TypeExprKind::Forall(binders, body)
                | TypeExprKind::VisibleForall(binders, body) => visit_all!(binders, body),
                TypeExprKind::Qualified(context, body) => visit_all!(context, body),
                TypeExprKind::Implicit(name, ty) => visit_all!(name, ty),
            },
            Node::Decl(id) => match self[id].kind {
                DeclKind::Opaque(_) => {}
                DeclKind::Function { clauses, .. } => visit_all!(clauses),
                DeclKind::Pattern(pattern, body) => visit_all!(pattern, body),
                DeclKind::Implicit(name, value) => visit_all!(name, value),
                DeclKind::Signature(names, ty)
                | DeclKind::DefaultSignature(names, ty)
                | DeclKind::PatternSignature(names, ty) => {
                    visit_all!(names, ty)
                }
                DeclKind::Fixity(_, names, _)
                | DeclKind::Minimal(names)
                | DeclKind::Warning(names, _) => visit_all!(names),
                DeclKind::Pragma(names, types) => visit_all!(names, types),
                DeclKind::Data(data) => visit_all!(self[data]),
                DeclKind::Synonym { name, binders, body } => visit_all!(name, binders, body),
                DeclKind::KindSignature(name, ty)
                | DeclKind::Foreign { name, signature: ty, .. } => visit_all!(name, ty),
                DeclKind::Class(class) => visit_all!(self[class]),
                DeclKind::Instance { head, body, .. } => visit_all!(head, body),
                DeclKind::Deriving { head, strategy, .. } => visit_all!(strategy, head),
                DeclKind::Family(family) => visit_all!(self[family]),
                DeclKind::TypeInstance(equation) => visit_all!(self[equation]),
                DeclKind::DataInstance(instance) => {
                    let DataInstance { binders, head, data } = self[instance];
                    let Data { context, kind, constructors, deriving, .. } = self[data];
                    visit_all!(binders, context, head, kind, constructors, deriving)
                }
                DeclKind::RoleAnnotation(name, _) => visit_all!(name),
                DeclKind::PatternSynonym(synonym) => visit_all!(self[synonym]),
                DeclKind::NamedDefault(class, types) => visit_all!(class, types),
                DeclKind::Rules(rules) => visit_all!(rules),
                DeclKind::SpecialiseInstance(head) => visit_all!(head),
                DeclKind::Complete(names, ty) => visit_all!(names, ty),
                DeclKind::Annotation(target, value) => {
                    visit_all!(target.map(|(name, _)| name), value)
                }
                DeclKind::Splice(splice) => visit_all!(splice),
                DeclKind::Default(types) => visit_all!(types),
            },
        }
    }

    /// Returns the nodes directly inside `node`.
    pub fn children(&self, node: Node) -> Vec<Node> {
        let mut children = Vec::new();
        self.for_each_child(node, &mut |child| children.push(child));
        children
    }

    /// Calls `visit` on `node` and, wherever it returns true, on the nodes inside.
    pub fn walk(&self, node: Node, visit: &mut impl FnMut(Node) -> bool) {
        if visit(node) && !matches!(node, Node::Name(_)) {
            limits::ensure_stack_for_span(self.span(node), || {
                self.for_each_child(node, &mut |child| self.walk(child, visit))
            });
        }
    }

    /// Returns `root` and its descendants that contain `span`, outermost first.
    pub fn path_to(&self, root: Node, span: Span) -> Vec<Node> {
        let inside = |&node: &Node| {
            let mut found = None;
            self.for_each_child(node, &mut |child| {
                // Between two adjacent nodes, an empty span belongs to the one that it starts.
                if self.span(child).contains(span)
                    && found.is_none_or(|previous| self.span(previous).end == span.start)
                {
                    found = Some(child);
                }
            });
            found
        };
        std::iter::successors(Some(root), inside).collect()
    }
}
