//! The section of the Haskell 2010 Report that has the rule behind each goal.

use crate::program::Program;
use crate::proof::{DeclarationKind, GoalId, GoalKind};
use crate::syntax::Node;
use crate::syntax::ast::{DeclKind, ExprKind};

/// A section of the Haskell 2010 Report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// Its number, as in "3.3".
    pub section: &'static str,
    /// Its heading.
    pub title: &'static str,
}

impl Reference {
    /// Returns the URL of its chapter.
    pub fn format_url(self) -> String {
        let chapter = self.section.split('.').next().unwrap_or_default();
        format!("https://www.haskell.org/onlinereport/haskell2010/haskellch{chapter}.html")
    }
}

type Section = (&'static str, &'static str);

const NAMES: Section = ("3.2", "Variables, Constructors, Operators, and Literals");
const APPLICATION: Section = ("3.3", "Curried Applications and Lambda Abstractions");
const LET: Section = ("3.12", "Let Expressions");
const CASE: Section = ("3.13", "Case Expressions");
const DO: Section = ("3.14", "Do Expressions");
const COMPREHENSION: Section = ("3.11", "List Comprehensions");
const DATA: Section = ("4.2.1", "Algebraic Datatype Declarations");
const INSTANCES: Section = ("4.3.2", "Instance Declarations");

pub(super) fn find_reference(program: &Program, goal: GoalId) -> Option<Reference> {
    let (ast, proof) = (&program.module.ast, program.proof());
    let (section, title) = match proof[goal].kind {
        GoalKind::Module => ("5.1", "Module Structure"),
        GoalKind::Definition(_) | GoalKind::Equation(..) | GoalKind::Guarded => {
            ("4.4.3", "Function and Pattern Bindings")
        }
        GoalKind::Declaration(DeclarationKind::Type, name) => {
            match ast[program.find_decl_at(name)?].kind {
                DeclKind::Synonym { .. } => ("4.2.2", "Type Synonym Declarations"),
                DeclKind::Data(data) if ast[data].newtype => ("4.2.3", "Datatype Renamings"),
                _ => DATA,
            }
        }
        GoalKind::Constructor => DATA,
        GoalKind::Declaration(DeclarationKind::Class, _) => ("4.3.1", "Class Declarations"),
        GoalKind::Declaration(DeclarationKind::Instance, _) | GoalKind::Candidate(..) => INSTANCES,
        GoalKind::Declaration(DeclarationKind::Import, _) => ("5.3", "Import Declarations"),
        GoalKind::Signature | GoalKind::SignatureContext => ("4.4.1", "Type Signatures"),
        GoalKind::Generalise { restricted: true } => ("4.5.5", "The Monomorphism Restriction"),
        GoalKind::Generalise { .. } | GoalKind::Quantified => ("4.5.2", "Generalization"),
        GoalKind::Alternative => CASE,
        GoalKind::Locals => LET,
        GoalKind::Statement => return find_reference(program, proof[goal].parent?),
        GoalKind::Expression => match crate::navigate::goals::find_syntax_node(program, goal)? {
            Node::Expr(expr) => find_expression_section(ast[expr].kind)?,
            _ => return None,
        },
        GoalKind::Pattern | GoalKind::Binder => ("3.17", "Pattern Matching"),
        GoalKind::Lookup(_) | GoalKind::Literal => NAMES,
        GoalKind::Callable(_) => APPLICATION,
        GoalKind::Adapt | GoalKind::Unify | GoalKind::Bind(_) | GoalKind::Instantiate => {
            ("4.1.4", "Semantics of Types and Classes")
        }
        GoalKind::Kind => ("4.6", "Kind Inference"),
        GoalKind::Constraint(_) | GoalKind::Given => {
            ("4.1.3", "Syntax of Class Assertions and Contexts")
        }
        GoalKind::Default(_) => {
            ("4.3.4", "Ambiguous Types, and Defaults for Overloaded Numeric Operations")
        }
        GoalKind::Deriving => ("4.3.3", "Derived Instances"),
        _ => return None,
    };
    Some(Reference { section, title })
}

/// None for the syntax of extensions, which the Report does not have.
fn find_expression_section(kind: ExprKind) -> Option<Section> {
    Some(match kind {
        ExprKind::Var(_) | ExprKind::Con(_) | ExprKind::Literal(_) => NAMES,
        ExprKind::Apply(..) | ExprKind::Lambda(..) => APPLICATION,
        ExprKind::Infix { .. } | ExprKind::Negate(_) => ("3.4", "Operator Applications"),
        ExprKind::LeftSection { .. } | ExprKind::RightSection { .. } => ("3.5", "Sections"),
        ExprKind::If { .. } => ("3.6", "Conditionals"),
        ExprKind::List(_) => ("3.7", "Lists"),
        ExprKind::Tuple(_) => ("3.8", "Tuples"),
        ExprKind::Range { .. } => ("3.10", "Arithmetic Sequences"),
        ExprKind::Comprehension { .. } => COMPREHENSION,
        ExprKind::Let(..) => LET,
        ExprKind::Case(..) => CASE,
        ExprKind::Do(_) => DO,
        ExprKind::Construct { .. } => ("3.15.2", "Construction Using Field Labels"),
        ExprKind::Update { .. } => ("3.15.3", "Updates Using Field Labels"),
        ExprKind::Annotated(..) => ("3.16", "Expression Type-Signatures"),
        _ => return None,
    })
}
