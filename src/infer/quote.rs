//! Template Haskell quotations and splices. No splice is run, so its result has an unknown type.

use super::{InferenceContext, Subject};
use crate::library::Known;
use crate::proof::{ConstraintOrigin, ExpectationOrigin, Expected};
use crate::source::Span;
use crate::syntax::Node;
use crate::syntax::ast::{DeclKind, ExprId, ExprKind, PatKind, Quote, Splice, TypeExprKind};
use crate::types::{Type, Types};

impl InferenceContext<'_> {
    /// Quote m                    Quote m    Γ ⊢ e ⇐ τ
    /// ────────────────────       ─────────────────────────
    /// Γ ⊢ [| e |] : m Exp        Γ ⊢ [|| e ||] : Code m τ
    ///
    /// Of an untyped quotation, only the splices and the lifted variables are checked.
    pub(super) fn check_quote(&mut self, expr: ExprId, quote: Quote, expected: Expected) {
        let span = self.ast[expr].span;
        let syntax = match quote {
            Quote::ValueName(_) | Quote::TypeName(_) => {
                let name = self.new_known_type(Known::TemplateName);
                self.check_result_type(Subject::Expression, span, name, expected);
                return;
            }
            Quote::Expression(_) | Quote::Typed(_) => Known::TemplateExpression,
            Quote::Pattern(_) => Known::TemplatePattern,
            Quote::Type(_) => Known::TemplateType,
            Quote::Declarations(_) => Known::TemplateDeclaration,
        };
        let monad = self.new_functor_var();
        self.emit_known_constraint(Known::Quote, monad, span, ConstraintOrigin::Use);
        let outer = self.quote_monad.replace(monad);
        if let Quote::Typed(body) = quote {
            let (code, quoted) = self.new_code_type(monad, span);
            self.check_result_type(Subject::Expression, span, code, expected);
            self.check_expr(body, Expected::new(quoted, ExpectationOrigin::Part(span)));
        } else {
            let action = self.new_syntax_action(monad, syntax);
            self.check_result_type(Subject::Expression, span, action, expected);
        }
        self.check_quoted_nodes(expr);
        self.quote_monad = outer;
    }

    /// Returns `monad syntax`, or for declarations, `monad [syntax]`.
    fn new_syntax_action(&mut self, monad: Type, syntax: Known) -> Type {
        let mut result = self.new_known_type(syntax);
        if syntax == Known::TemplateDeclaration {
            result = self.types().new_list(result);
        }
        self.types().new_app(monad, result)
    }

    /// Returns `Code monad τ` and the new metavariable τ.
    fn new_code_type(&mut self, monad: Type, span: Span) -> (Type, Type) {
        let con = self.solver.env.load_known(Known::Code);
        let (code, arguments) = self.instantiate_ty_con(con);
        let [own_monad, quoted] = arguments[..] else { return (Types::ERROR, Types::ERROR) };
        self.try_unify(own_monad, monad, span);
        (code, quoted)
    }

    /// Checks the untyped splices in the quotation `root`, and requires `Lift` for each local variable
    /// that it uses from outside.
    fn check_quoted_nodes(&mut self, root: ExprId) {
        let ast = self.ast;
        ast.walk(Node::Expr(root), &mut |node| {
            let (splice, syntax) = match node {
                Node::Expr(expr) if let ExprKind::Splice(splice) = ast[expr].kind => {
                    (splice, Known::TemplateExpression)
                }
                Node::Pat(pattern) if let PatKind::Splice(splice) = ast[pattern].kind => {
                    (splice, Known::TemplatePattern)
                }
                Node::Type(ty) if let TypeExprKind::Splice(splice) = ast[ty].kind => {
                    (splice, Known::TemplateType)
                }
                Node::Decl(decl) if let DeclKind::Splice(splice) = ast[decl].kind => {
                    (splice, Known::TemplateDeclaration)
                }
                Node::Name(name) if self.module.resolution.lifted_variables.contains(&name) => {
                    let span = ast[name].span;
                    let ty = self.check_lookup(name, span, |this, ty, span| {
                        this.solver.instantiate(ty, span, ConstraintOrigin::Use)
                    });
                    self.emit_known_constraint(Known::Lift, ty, span, ConstraintOrigin::Use);
                    return false;
                }
                _ => return true,
            };
            self.check_untyped_splice(splice, syntax, ast.span(node));
            false
        });
    }

    /// Returns the monad of the enclosing quotation, or else `Q`.
    fn get_splice_monad(&mut self) -> Type {
        self.quote_monad.unwrap_or_else(|| self.new_known_type(Known::Q))
    }

    /// Checks the body of `splice`, which produces `syntax`, unless it is a typed splice.
    pub(super) fn check_untyped_splice(&mut self, splice: Splice, syntax: Known, span: Span) {
        match splice {
            Splice::Untyped(body) => {
                let monad = self.get_splice_monad();
                let action = self.new_syntax_action(monad, syntax);
                self.check_expr(body, Expected::new(action, ExpectationOrigin::Part(span)));
            }
            Splice::QuasiQuote(quoter) => {
                let expected = Expected::new(
                    self.new_known_type(Known::QuasiQuoter),
                    ExpectationOrigin::Part(span),
                );
                self.check_name(quoter, self.ast[quoter].span, expected);
            }
            Splice::Typed(_) => {}
        }
    }

    /// Γ ⊢ e ⇐ Code m τ           Γ ⊢ e ⇐ Q Exp
    /// ─────────────────          ─────────────
    /// Γ ⊢ $$e : τ                Γ ⊢ $e : ?
    pub(super) fn check_splice(&mut self, splice: Splice, span: Span, expected: Expected) {
        if let Splice::Typed(body) = splice {
            let monad = self.get_splice_monad();
            let (code, quoted) = self.new_code_type(monad, span);
            self.check_result_type(Subject::Expression, span, quoted, expected);
            return self.check_expr(body, Expected::new(code, ExpectationOrigin::Part(span)));
        }
        // The enclosing typed quotation checks its own quasi-quotes.
        if self.quote_monad.is_none() {
            self.check_untyped_splice(splice, Known::TemplateExpression, span);
        }
        self.solver.taint();
        self.solver.poison_vars(expected.ty);
    }
}
