//! The fold that rebuilds a type, and what is built on it: substitution, zonking and abstraction.
//!
//! Like a traversal, it stops after [`limits::MAX_TYPE_SIZE`] nodes.

use smallvec::SmallVec;

use super::{
    Arguments, MetaVarId, Node, Scheme, TyVar, TyVarOrigin, Type, TypeFlags, TypeKind, Types,
    Variable, VariableSet,
};
use crate::interface::model::Visibility;
use crate::source::{IdRange, limits};

/// Past this many nodes a fold drops synonyms, which would double in size at each level.
const MAX_ALIASED_SIZE: u32 = 1_000;

/// Substitution copies this many levels of a type without the general fold's bookkeeping.
const SHALLOW_DEPTH: u8 = 8;

struct Fold<F> {
    /// Subterms without these flags are shared. With `META_VAR`, bindings are followed.
    flags: TypeFlags,
    follows_bindings: bool,
    node_count: u32,
    /// The binders around the current subterm, each with its copy.
    renamings: SmallVec<(IdRange<TyVar>, IdRange<TyVar>), 2>,
    replace_leaf: F,
}

/// New binders that stand for some variables; see [`Types::abstract_variables`].
pub struct Abstraction {
    pub params: IdRange<TyVar>,
    pub nodes: Arguments,
    pub variables: VariableSet,
}

impl<F: FnMut(&mut Types, Type) -> Type> Fold<F> {
    #[inline(always)]
    fn fold(&mut self, types: &mut Types, ty: Type) -> Type {
        match types.nodes[ty] {
            node if !node.flags.intersects(self.flags) => ty,
            Node { kind: TypeKind::TyVar(var), .. } => {
                let mut renamings = self.renamings.iter().rev();
                match renamings.find_map(|(old, new)| new.ids().nth(old.position(var)?)) {
                    Some(copy) => types.add_node(TypeKind::TyVar(copy)),
                    None => (self.replace_leaf)(types, ty),
                }
            }
            _ if !types.count_node(&mut self.node_count) => Types::ERROR,
            _ if self.node_count > 64 => {
                limits::ensure_sufficient_stack(|| self.fold_node(types, ty))
            }
            _ => self.fold_node(types, ty),
        }
    }

    fn fold_node(&mut self, types: &mut Types, ty: Type) -> Type {
        let kind = match types.get_raw_kind(ty) {
            TypeKind::Apply(function, argument) => {
                let (function, argument) = (self.fold(types, function), self.fold(types, argument));
                return types.new_app(function, argument);
            }
            TypeKind::KindApply(function, argument) => {
                TypeKind::KindApply(self.fold(types, function), self.fold(types, argument))
            }
            TypeKind::Function(parameter, result) => {
                TypeKind::Function(self.fold(types, parameter), self.fold(types, result))
            }
            TypeKind::Alias(_, expansion) if self.node_count > MAX_ALIASED_SIZE => {
                return self.fold(types, expansion);
            }
            TypeKind::Alias(written, expansion) => {
                TypeKind::Alias(self.fold(types, written), self.fold(types, expansion))
            }
            TypeKind::Family(application) => TypeKind::Family(self.fold(types, application)),
            TypeKind::Forall(scheme) => {
                let scheme = self.fold_scheme(types, types.schemes[scheme]);
                TypeKind::Forall(types.schemes.add(scheme))
            }
            TypeKind::RequiredForall(scheme) => {
                let scheme = self.fold_scheme(types, types.schemes[scheme]);
                TypeKind::RequiredForall(types.schemes.add(scheme))
            }
            TypeKind::MetaVar(_) if self.follows_bindings && types.shallow_resolve(ty) != ty => {
                return self.fold(types, types.shallow_resolve(ty));
            }
            _ => return (self.replace_leaf)(types, ty),
        };
        types.add_node(kind)
    }

    /// Copies the binders, since their kinds may change and an argument must not be captured.
    fn fold_scheme(&mut self, types: &mut Types, scheme: Scheme) -> Scheme {
        let params = types.copy_binders(scheme.params);
        self.renamings.push((scheme.params, params));
        let outer_flags = self.flags;
        self.flags |= TypeFlags::TY_VAR;
        for param in params.ids() {
            types.params[param].kind = self.fold(types, types.params[param].kind);
        }
        let context: Arguments =
            scheme.context.ids().map(|id| self.fold(types, types.lists[id])).collect();
        let body = self.fold(types, scheme.body);
        self.flags = outer_flags;
        self.renamings.pop();
        Scheme { params, context: types.lists.add_all(context), body }
    }
}

impl Types {
    /// Returns `ty` with `replace_leaf` applied to its constructors and free variables. Subterms
    /// that have none of `flags` are shared. If `flags` has `META_VAR`, bindings are followed.
    pub fn fold_type(
        &mut self,
        ty: Type,
        flags: TypeFlags,
        replace_leaf: impl FnMut(&mut Self, Type) -> Type,
    ) -> Type {
        let (follows_bindings, renamings) = (flags.contains(TypeFlags::META_VAR), SmallVec::new());
        Fold { flags, follows_bindings, node_count: 0, renamings, replace_leaf }.fold(self, ty)
    }

    /// Returns unbound copies of `params`, whose kinds still mention the originals.
    fn copy_binders(&mut self, params: IdRange<TyVar>) -> IdRange<TyVar> {
        let copies = self.params[params].iter().map(|&param| TyVar { level: 0, ..param });
        let copies: SmallVec<TyVar, 4> = copies.collect();
        self.params.add_all(copies)
    }

    /// Appends to `arguments`, which replace the first of `params`, a new variable for each of the
    /// remaining ones, and returns those variables.
    pub fn extend_with_ty_vars(
        &mut self,
        params: IdRange<TyVar>,
        arguments: &mut Arguments,
    ) -> IdRange<TyVar> {
        let copies =
            self.copy_binders(params.slice(arguments.len().min(params.len()), params.len()));
        for copy in copies.ids() {
            self.params[copy].kind = self.substitute(self.params[copy].kind, params, arguments);
            arguments.push(self.add_node(TypeKind::TyVar(copy)));
        }
        copies
    }

    /// Returns `ty` with each of `params` replaced by its argument, if it has one.
    #[inline]
    pub fn substitute(&mut self, ty: Type, params: IdRange<TyVar>, arguments: &[Type]) -> Type {
        if params.is_empty() {
            return ty;
        }
        self.substitute_shallow(ty, params, arguments, SHALLOW_DEPTH)
    }

    #[inline(always)]
    fn substitute_shallow(
        &mut self,
        ty: Type,
        params: IdRange<TyVar>,
        arguments: &[Type],
        depth: u8,
    ) -> Type {
        match self.nodes[ty] {
            node if !node.flags.contains(TypeFlags::TY_VAR) => ty,
            Node { kind: TypeKind::TyVar(var), .. } => {
                params.position(var).and_then(|index| arguments.get(index)).map_or(ty, |&ty| ty)
            }
            _ => self.substitute_node(ty, params, arguments, depth),
        }
    }

    fn substitute_node(
        &mut self,
        ty: Type,
        params: IdRange<TyVar>,
        arguments: &[Type],
        depth: u8,
    ) -> Type {
        match self.get_raw_kind(ty) {
            kind @ (TypeKind::Apply(left, right) | TypeKind::Function(left, right))
                if depth > 0 =>
            {
                let left = self.substitute_shallow(left, params, arguments, depth - 1);
                let right = self.substitute_shallow(right, params, arguments, depth - 1);
                match kind {
                    TypeKind::Apply(..) => self.new_app(left, right),
                    _ => self.new_function(left, right),
                }
            }
            _ => self.substitute_deep(ty, params, arguments),
        }
    }

    #[cold]
    fn substitute_deep(&mut self, ty: Type, params: IdRange<TyVar>, arguments: &[Type]) -> Type {
        self.fold_type(ty, TypeFlags::TY_VAR, |types, leaf| {
            types.substitute_shallow(leaf, params, arguments, 0)
        })
    }

    /// Returns the context of `scheme`, with its binders replaced by `arguments`.
    #[inline]
    pub fn substitute_context(&mut self, scheme: Scheme, arguments: &[Type]) -> Arguments {
        let mut context = Arguments::new();
        for id in scheme.context.ids() {
            context.push(self.substitute(self.lists[id], scheme.params, arguments));
        }
        context
    }

    /// Returns `ty` with bound metavariables replaced by their types, and the others by the
    /// result of `replace_unbound`, if it has one.
    pub fn zonk_type(
        &mut self,
        ty: Type,
        mut replace_unbound: impl FnMut(MetaVarId) -> Option<Type>,
    ) -> Type {
        self.fold_type(ty, TypeFlags::META_VAR, |types, leaf| match types.get_raw_kind(leaf) {
            TypeKind::MetaVar(var) => replace_unbound(var).unwrap_or(leaf),
            _ => leaf,
        })
    }

    /// Returns `ty` with the current given equalities applied throughout.
    pub fn apply_given_equalities(&mut self, ty: Type) -> Type {
        if self.given_equalities.is_empty() {
            return ty;
        }
        self.fold_type(ty, TypeFlags::META_VAR | TypeFlags::TY_VAR, |types, leaf| {
            let given = types.lookup_given_equality(types.get_raw_kind(leaf));
            given.map_or(leaf, |given| {
                limits::ensure_sufficient_stack(|| types.apply_given_equalities(given))
            })
        })
    }

    /// Returns an equal type whose leaves are new nodes, so that their provenance is the open goal.
    pub fn copy_type(&mut self, ty: Type) -> Type {
        self.fold_type(ty, TypeFlags::ANYTHING, |types, leaf| match types.get_raw_kind(leaf) {
            kind @ (TypeKind::Con(_) | TypeKind::TyVar(_)) => types.add_node(kind),
            _ => leaf,
        })
    }

    /// Returns `scheme` with its first binders replaced by `arguments`, and without its first
    /// `solved_count` constraints.
    pub fn specialise_scheme(
        &mut self,
        scheme: Scheme,
        arguments: &[Type],
        solved_count: usize,
    ) -> Type {
        let mut arguments = Arguments::from(arguments);
        let remaining = self.extend_with_ty_vars(scheme.params, &mut arguments);
        let context = self.substitute_context(scheme, &arguments);
        let body = self.substitute(scheme.body, scheme.params, &arguments);
        self.new_forall(remaining, context.get(solved_count..).unwrap_or_default(), body)
    }

    /// Returns the kind of a type constructor that has `params` and then the kind `result`.
    pub fn new_ty_con_kind(&mut self, params: IdRange<TyVar>, result: Type) -> Type {
        let (mut kind, mut end) = (result, params.len());
        for (index, param) in params.ids().enumerate().rev() {
            let is_required = |param: &TyVar| param.visibility == Visibility::Required;
            if is_required(&self.params[param]) {
                kind = match self.mentions(kind, Variable::Rigid(param)) {
                    true => self.new_required_forall(params.slice(index, end), kind),
                    false => self.new_function(self.params[param].kind, kind),
                };
            } else if self.params[params.slice(0, index)].last().is_none_or(is_required) {
                kind = self.new_forall(params.slice(index, end), &[], kind);
            } else {
                continue;
            }
            end = index;
        }
        // The kind has binders of its own, since `params` may become skolems.
        self.fold_type(kind, TypeFlags::FORALL, |_, leaf| leaf)
    }

    /// Returns `ty` with its directly nested `forall`s and contexts merged into one.
    pub fn flatten_scheme(&mut self, ty: Type) -> Type {
        let mut scheme = self.get_scheme(ty);
        if !matches!(self.get_kind(scheme.body), TypeKind::Forall(_)) {
            return ty;
        }
        let (mut variables, mut context) = (VariableSet::default(), Arguments::new());
        loop {
            variables.extend(scheme.params.ids().map(Variable::Rigid));
            context.extend(&self.lists[scheme.context]);
            let TypeKind::Forall(inner) = self.get_kind(scheme.body) else { break };
            scheme = self.schemes[inner];
        }
        let abstraction = self.abstract_variables(variables);
        self.quantify(&abstraction, &context, scheme.body)
    }

    /// Creates a contiguous binder for each of `variables`, which are in dependency order. A
    /// metavariable's binder is inferred, and a rigid variable's is like the original.
    pub fn abstract_variables(&mut self, variables: VariableSet) -> Abstraction {
        let binders = variables.iter().map(|&variable| match variable {
            Variable::Rigid(var) => TyVar { level: 0, ..self.params[var] },
            Variable::Meta(var) => TyVar {
                name: self.meta_vars[var].name_hint,
                level: 0,
                kind: self.get_variable_kind(variable),
                origin: TyVarOrigin::Generalised(var),
                visibility: Visibility::Inferred,
            },
        });
        let binders: SmallVec<TyVar, 4> = binders.collect();
        let params = self.params.add_all(binders);
        let abstraction = Abstraction { params, nodes: self.new_ty_var_nodes(params), variables };
        for param in params.ids() {
            self.params[param].kind = self.apply_abstraction(&abstraction, self.params[param].kind);
        }
        abstraction
    }

    /// Returns `ty`, zonked, with the variables of `abstraction` replaced by its binders.
    pub fn apply_abstraction(&mut self, abstraction: &Abstraction, ty: Type) -> Type {
        self.fold_type(ty, TypeFlags::META_VAR | TypeFlags::TY_VAR, |types, leaf| {
            let variable = types.get_raw_kind(leaf).as_variable();
            let index = variable.and_then(|variable| abstraction.variables.get_index_of(&variable));
            index.map_or(leaf, |index| abstraction.nodes[index])
        })
    }

    /// Returns `forall params. context => body` over the binders of `abstraction`.
    pub fn quantify(&mut self, abstraction: &Abstraction, context: &[Type], body: Type) -> Type {
        let context: Arguments =
            context.iter().map(|&ty| self.apply_abstraction(abstraction, ty)).collect();
        let body = self.apply_abstraction(abstraction, body);
        self.new_forall(abstraction.params, &context, body)
    }
}
