//! MonoLocalBinds: a local definition is generalised only if it depends on no parameter around it.

use super::InferenceContext;
use crate::resolve::{Group, Res};
use crate::syntax::ast::DeclId;
use crate::syntax::{Extension, Node};
use crate::types::{Type, TypeFlags, TypeKind};

impl InferenceContext<'_> {
    /// Whether the local `group` may be generalised.
    pub(super) fn is_closed(&self, group: &Group) -> bool {
        let mut closed = true;
        for &decl in
            group.decls.iter().filter(|_| self.module.has_extension(Extension::MonoLocalBinds))
        {
            self.ast.walk(Node::Decl(decl), &mut |node| {
                if let Node::Name(name) = node
                    && let Res::Local(binder) = self.module.get_res(name)
                {
                    let inside =
                        |&decl: &DeclId| self.ast[decl].span.contains(self.ast[binder].span);
                    closed &= self.closed.contains(&binder) || group.decls.iter().any(inside);
                }
                closed
            });
        }
        closed
    }

    /// Notes that `target`, which has a signature or a closed definition, has the type `ty`.
    pub(super) fn note_closed(&mut self, target: Res, ty: Type) {
        if !self.module.has_extension(Extension::MonoLocalBinds) {
            return;
        }
        let types = &self.solver.env.types;
        let free = |shape| match shape {
            TypeKind::TyVar(param) => types.params[param].level > 0,
            shape => matches!(shape, TypeKind::MetaVar(_)),
        };
        if let Res::Local(binder) = target
            && !types.any_subterm(ty, TypeFlags::TY_VAR, free)
        {
            self.closed.insert(binder);
        }
    }
}
