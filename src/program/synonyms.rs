//! Writes inferred types with the synonyms that a file can name, where it cannot name their parts.

use crate::library::{DefinitionSite, Entity, GlobalEnv, TyConFlavour, TyConInfo};
use crate::resolve::{ResolvedModule, Scope};
use crate::source::limits;
use crate::types::{TyConId, Type, TypeFlags, TypeKind};

struct SynonymFolder<'a> {
    env: &'a mut GlobalEnv,
    scope: &'a Scope,
    /// Those in scope, once they are needed.
    synonyms: Option<Vec<TyConId>>,
}

/// Makes `StateT Int Identity a` read `State Int a` if only `State` is in scope, and so on.
pub(super) fn fold_synonyms(module: &ResolvedModule, env: &mut GlobalEnv) {
    let mut folder = SynonymFolder { env, scope: &module.resolution.scope, synonyms: None };
    for value in module.module.decls.iter().flat_map(|&decl| module.get_defined_values(decl)) {
        folder.env.values[value].ty = folder.fold_type(folder.env.values[value].ty);
    }
    folder.env.types.take_overflow();
}

impl SynonymFolder<'_> {
    /// Whether `ty` mentions a type that is not in scope.
    fn is_hidden(&self, ty: Type) -> bool {
        self.env.types.any_subterm(ty, TypeFlags::ANYTHING, |kind| {
            matches!(kind, TypeKind::Con(con) if self.env.get_ty_con(con).site != DefinitionSite::BuiltIn
                && !self.scope.contains(Entity::Type(con), self.env))
        })
    }

    fn fold_type(&mut self, ty: Type) -> Type {
        if !self.is_hidden(ty) || self.env.types.has_overflowed() {
            return ty;
        }
        limits::ensure_sufficient_stack(|| {
            match self.env.types.get_raw_kind(self.env.types.shallow_resolve(ty)) {
                TypeKind::Forall(scheme) => {
                    let scheme = self.env.types.schemes[scheme];
                    let (context, body) = (
                        self.env.types.substitute_context(scheme, &[]),
                        self.fold_type(scheme.body),
                    );
                    self.env.types.new_forall(scheme.params, &context, body)
                }
                TypeKind::Function(parameter, result) => {
                    let (parameter, result) = (self.fold_type(parameter), self.fold_type(result));
                    self.env.types.new_function(parameter, result)
                }
                TypeKind::Apply(function, argument) => self.find_synonym(ty).unwrap_or_else(|| {
                    let (function, argument) = (self.fold_type(function), self.fold_type(argument));
                    self.env.types.new_app(function, argument)
                }),
                _ => ty,
            }
        })
    }

    /// `ty` as a synonym in scope, with arguments that are in scope too.
    fn find_synonym(&mut self, ty: Type) -> Option<Type> {
        let synonyms = self.synonyms.take().unwrap_or_else(|| self.collect_synonyms());
        let found = synonyms.iter().find_map(|&con| {
            let TyConInfo { params, flavour: TyConFlavour::Synonym(body), .. } =
                *self.env.get_ty_con(con)
            else {
                return None;
            };
            let mut substitution = vec![None; params.len()];
            self.env.types.match_type(body, ty, params, &mut substitution).then_some(())?;
            let arguments: Vec<_> = substitution.into_iter().collect::<Option<_>>()?;
            arguments.iter().all(|&argument| !self.is_hidden(argument)).then_some(())?;
            Some(self.env.apply_ty_con(con, &arguments))
        });
        self.synonyms = Some(synonyms);
        found
    }

    fn collect_synonyms(&mut self) -> Vec<TyConId> {
        let as_synonym = |entity| {
            let Entity::Type(con) = entity else { return None };
            self.env.load_type(con);
            matches!(self.env.get_ty_con(con).flavour, TyConFlavour::Synonym { .. }).then_some(con)
        };
        self.scope.visible(None).filter_map(as_synonym).collect()
    }
}
