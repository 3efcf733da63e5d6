//! Converts a [`Type`] to an [`InterfaceType`]. An unsolved or erroneous part is `Unknown`.

use crate::source::InternedString;

use super::{Entity, Equation, GlobalEnv, TyConFlavour};
use crate::interface::model::{self, Binder, InterfaceType, Quantified};
use crate::source::{IdRange, limits};
use crate::types::{Notation, Scheme, TyVar, TyVarId, Type, TypeKind, Types};

/// Records are trees that are cloned, hashed and dropped recursively, while types are graphs of any
/// depth. The parts of a record past these limits are `Unknown`.
const MAX_DEPTH: usize = 500;
const MAX_NODE_COUNT: usize = 100_000;

pub(super) struct TypeExporter<'a> {
    env: &'a GlobalEnv,
    /// The variables in scope, outermost first.
    bound: Vec<TyVarId>,
    depth: usize,
    node_count: usize,
}

impl<'a> TypeExporter<'a> {
    pub fn new(env: &'a GlobalEnv) -> Self {
        Self { env, bound: Vec::new(), depth: 0, node_count: 0 }
    }

    /// Brings `params` into scope.
    pub fn bind_variables(&mut self, params: IdRange<TyVar>) -> Vec<Binder> {
        let bind = |id| {
            let param: TyVar = self.env.types.params[id];
            let kind = self.export_type(param.kind);
            self.bound.push(id);
            let name =
                param.name.map_or_default(|name| InternedString::from(&self.env.symbols[name]));
            Binder { name, kind, visibility: param.visibility }
        };
        params.ids().map(bind).collect()
    }

    pub fn export_type(&mut self, ty: Type) -> InterfaceType {
        self.node_count += 1;
        if self.depth >= MAX_DEPTH || self.node_count > MAX_NODE_COUNT {
            return InterfaceType::Unknown;
        }
        self.depth += 1;
        let exported = limits::ensure_sufficient_stack(|| self.export_node(ty));
        self.depth -= 1;
        exported
    }

    pub fn export_scheme(&mut self, scheme: Scheme) -> Quantified<InterfaceType> {
        let outer_count = self.bound.len();
        let binders = self.bind_variables(scheme.params);
        let context = self.env.types.lists[scheme.context].iter();
        let context = context.map(|&constraint| self.export_type(constraint)).collect();
        let body = self.export_type(scheme.body);
        self.bound.truncate(outer_count);
        Quantified { binders, context, body }
    }

    pub fn export_equation(mut self, equation: Equation) -> model::Equation {
        let binders = self.bind_variables(equation.params);
        Quantified {
            binders,
            context: Vec::new(),
            body: [equation.left, equation.right].map(|ty| self.export_type(ty)),
        }
    }

    fn export_pair(&mut self, first: Type, second: Type) -> Box<[InterfaceType; 2]> {
        Box::new([first, second].map(|ty| self.export_type(ty)))
    }

    fn export_node(&mut self, ty: Type) -> InterfaceType {
        let (env, types) = (self.env, &self.env.types);
        match types.get_raw_kind(types.shallow_resolve(ty)) {
            TypeKind::Con(con) if con == Types::TYPE => InterfaceType::TypeKind,
            TypeKind::Con(con) if con == Types::CONSTRAINT => InterfaceType::ConstraintKind,
            TypeKind::Con(con) => match (&env.get_ty_con(con).flavour, types.cons[con].notation) {
                (&TyConFlavour::Promoted(value), _) => {
                    InterfaceType::Promoted(env.get_original_name(Entity::Value(value)))
                }
                (_, Notation::Literal(literal)) => InterfaceType::Literal(literal),
                _ => InterfaceType::Constructor(env.get_original_name(Entity::Type(con))),
            },
            TypeKind::Apply(function, argument) => {
                InterfaceType::Apply(self.export_pair(function, argument))
            }
            TypeKind::KindApply(function, argument) => {
                InterfaceType::KindApply(self.export_pair(function, argument))
            }
            TypeKind::Function(parameter, result) => {
                InterfaceType::Function(self.export_pair(parameter, result))
            }
            TypeKind::TyVar(param) => (self.bound.iter().rposition(|&bound| bound == param))
                .map_or(InterfaceType::Unknown, |index| InterfaceType::Variable(index as u32)),
            TypeKind::Forall(scheme) | TypeKind::RequiredForall(scheme) => {
                InterfaceType::Forall(Box::new(self.export_scheme(types.schemes[scheme])))
            }
            TypeKind::Alias(application, _) | TypeKind::Family(application) => {
                self.export_type(application)
            }
            TypeKind::MetaVar(_) | TypeKind::Error => InterfaceType::Unknown,
        }
    }
}
