//! Infers the roles of the parameters of a data type, which decide what `coerce` may change.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{GlobalEnv, TyConFlavour, ValueId};
use crate::interface::model::{Role, Visibility};
use crate::source::limits;
use crate::types::{TyConId, TyVarId, Type, TypeKind, Variable, VariableSet};

/// The least role of each variable, given the occurrences seen so far.
type Occurrences = FxHashMap<TyVarId, Role>;

/// The types whose roles are being inferred together, with their roles so far.
type RoleTable = IndexMap<TyConId, Vec<Role>, FxBuildHasher>;

impl GlobalEnv {
    /// Returns the role of each parameter of `con`: as annotated or imported, or else inferred.
    pub fn get_roles(&mut self, con: TyConId) -> Vec<Role> {
        if self.get_ty_con(con).roles.is_none() {
            let mut table = RoleTable::default();
            self.lookup_roles(con, &mut table);
            let mut has_changed = true;
            while std::mem::take(&mut has_changed) {
                let mut index = 0;
                while let Some((&member, _)) = table.get_index(index) {
                    let roles = self.infer_roles_with(member, &mut table);
                    has_changed |= std::mem::replace(&mut table[index], roles.clone()) != roles;
                    index += 1;
                }
            }
            table
                .into_iter()
                .for_each(|(member, roles)| self.get_ty_con_mut(member).roles = Some(roles));
        }
        self.get_ty_con(con).roles.clone().unwrap_or_default()
    }

    /// Returns the least roles that the definition of `con` allows, given those of all other types
    /// and its own annotation.
    pub fn infer_least_roles(&mut self, con: TyConId) -> Vec<Role> {
        let mut table = RoleTable::default();
        self.infer_roles_with(con, &mut table);
        table.keys().for_each(|&member| _ = self.get_roles(member));
        self.infer_roles_with(con, &mut RoleTable::default())
    }

    /// Returns the roles of `con`, and adds it to `table` if they have to be inferred.
    fn lookup_roles(&self, con: TyConId, table: &mut RoleTable) -> Vec<Role> {
        let info = self.get_ty_con(con);
        match (&info.roles, &info.flavour) {
            (Some(roles), _) => roles.clone(),
            (None, TyConFlavour::Data { .. }) => {
                table.entry(con).or_insert_with(|| vec![Role::Phantom; info.params.len()]).clone()
            }
            _ => Vec::new(),
        }
    }

    fn infer_roles_with(&mut self, con: TyConId, table: &mut RoleTable) -> Vec<Role> {
        let (params, mut occurrences) = (self.get_ty_con(con).params, Occurrences::default());
        for param in params.ids() {
            self.mark_nominal(self.types.params[param].kind, &mut occurrences);
            if self.types.params[param].visibility != Visibility::Required {
                occurrences.insert(param, Role::Nominal);
            }
        }
        let (superclasses, methods) = match self.get_class(con) {
            Some(class) => (class.superclasses.clone(), class.methods.clone()),
            None => Default::default(),
        };
        superclasses.into_iter().for_each(|ty| self.mark_occurrences(ty, &mut occurrences, table));
        for method in methods {
            let (scheme, arguments) = (
                self.types.get_scheme(self.values[method].ty),
                self.types.new_ty_var_nodes(params),
            );
            let ty = self.types.specialise_scheme(scheme, &arguments, 1);
            self.mark_occurrences(ty, &mut occurrences, table);
        }
        let mut roles: Vec<_> = params
            .ids()
            .map(|param| occurrences.get(&param).copied().unwrap_or(Role::Phantom))
            .collect();
        for constructor in self.load_constructors(con) {
            let own_roles = self.infer_constructor_roles(constructor, table);
            roles.iter_mut().zip(own_roles).for_each(|(role, own)| *role = own.max(*role));
        }
        roles
    }

    /// Returns the least role that `constructor` allows for each argument of its result.
    fn infer_constructor_roles(
        &mut self,
        constructor: ValueId,
        table: &mut RoleTable,
    ) -> Vec<Role> {
        let scheme = self.types.get_scheme(self.values[constructor].ty);
        let arity = self.get_constructor(constructor).map_or(0, |info| info.strict.len());
        let (mut subterms, result) = self.types.split_functions(scheme.body, arity);
        subterms.extend(&self.types.lists[scheme.context]);
        let mut occurrences = Occurrences::default();
        subterms.into_iter().for_each(|ty| self.mark_occurrences(ty, &mut occurrences, table));
        scheme
            .params
            .ids()
            .for_each(|param| self.mark_nominal(self.types.params[param].kind, &mut occurrences));
        let arguments = self.types.split_full_app(result).1;
        let get_role = |(index, &argument): (usize, &Type)| {
            let TypeKind::TyVar(var) = self.types.get_kind(argument) else { return Role::Nominal };
            let mut others = arguments.iter().enumerate().filter(|other| other.0 != index);
            match others.any(|other| self.types.mentions(*other.1, Variable::Rigid(var))) {
                true => Role::Nominal,
                false => occurrences.get(&var).copied().unwrap_or(Role::Phantom),
            }
        };
        arguments.iter().enumerate().map(get_role).collect()
    }

    fn mark_nominal(&self, ty: Type, occurrences: &mut Occurrences) {
        let mut variables = VariableSet::default();
        self.types.collect_variables(ty, &mut variables);
        for variable in variables {
            if let Variable::Rigid(var) = variable {
                occurrences.insert(var, Role::Nominal);
            }
        }
    }

    /// Adds the variables of `ty`, which is at a representational position, to `occurrences`.
    fn mark_occurrences(&self, ty: Type, occurrences: &mut Occurrences, table: &mut RoleTable) {
        let (head, arguments) = self.types.split_full_app(ty);
        let mut roles = Vec::new();
        match head {
            TypeKind::Con(con) => roles = self.lookup_roles(con, table),
            TypeKind::TyVar(var) => _ = occurrences.entry(var).or_insert(Role::Representational),
            TypeKind::Family(application) => self.mark_nominal(application, occurrences),
            TypeKind::Forall(scheme) | TypeKind::RequiredForall(scheme) => {
                let scheme = self.types.schemes[scheme];
                self.types.params[scheme.params]
                    .iter()
                    .for_each(|param| self.mark_nominal(param.kind, occurrences));
                for &ty in self.types.lists[scheme.context].iter().chain([&scheme.body]) {
                    limits::ensure_sufficient_stack(|| {
                        self.mark_occurrences(ty, occurrences, table)
                    });
                }
            }
            _ => {}
        }
        for (index, argument) in arguments.into_iter().enumerate() {
            match roles.get(index).copied().unwrap_or(Role::Nominal) {
                Role::Nominal => self.mark_nominal(argument, occurrences),
                Role::Representational if !self.types.has_overflowed() => {
                    self.types.count_node(&mut (limits::MAX_TYPE_SIZE / 2));
                    limits::ensure_sufficient_stack(|| {
                        self.mark_occurrences(argument, occurrences, table)
                    });
                }
                _ => {}
            }
        }
    }
}
