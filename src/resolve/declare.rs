//! Creates an entity for each top-level name, before any use is resolved.

use rustc_hash::FxHashSet;

use super::{Resolver, ScopeErrorKind, UncheckedReason, collect_binders};
use crate::library::{DefinitionSite, Entity, Export, TyConFlavour, ValueId, ValueKind};
use crate::source::Id;
use crate::syntax::Extension;
use crate::syntax::ast::{
    BlockId, DeclId, DeclKind, Foreign, Module, Name, NameId, NamespaceSpecifier, Opaque,
    OpaqueForm, TypeExprKind,
};
use crate::types::{TyConId, Types};

impl Resolver<'_> {
    pub(super) fn declare_entities(&mut self, module: &Module) {
        // Data instances need their families, and record wildcards need their constructors.
        let mut deferred = Vec::new();
        for &decl in &module.decls {
            match self.ast[decl].kind {
                DeclKind::Function { name, .. }
                | DeclKind::Foreign {
                    name,
                    form: Foreign::Import | Foreign::Address | Foreign::Dynamic | Foreign::Wrapper,
                    ..
                } => {
                    self.declare_value(name, ValueKind::Plain, None);
                }
                DeclKind::Signature(names, _) if module.is_boot => {
                    names.ids().for_each(|name| {
                        _ = self.declare_value(self.ast[name], ValueKind::Plain, None)
                    });
                }
                DeclKind::Signature(names, ty) | DeclKind::PatternSignature(names, ty)
                    if matches!(self.ast[ty].kind, TypeExprKind::Forall(..))
                        || self.resolution.has_named_wildcards =>
                {
                    let symbols = self.ast[names].iter().map(|&name| (self.ast[name].symbol, ty));
                    self.resolution.scoping_signatures.extend(symbols);
                }
                DeclKind::Data(data) => self.declare_data(self.ast[data]),
                DeclKind::Synonym { name, .. } => {
                    self.declare_type(name, TyConFlavour::Synonym(Types::ERROR), None);
                }
                DeclKind::Class(class) => self.declare_class(self.ast[class]),
                DeclKind::Family(family) => _ = self.declare_family(self.ast[family], None),
                DeclKind::PatternSynonym(synonym) => {
                    self.declare_pattern_synonym(self.ast[synonym])
                }
                DeclKind::Instance { body, .. } => {
                    deferred.extend(self.get_members(body).filter(|&member| {
                        matches!(self.ast[member].kind, DeclKind::DataInstance(_))
                    }))
                }
                DeclKind::Pattern(..)
                | DeclKind::DataInstance(_)
                | DeclKind::Opaque(_)
                | DeclKind::Splice(_) => deferred.push(decl),
                _ => {}
            }
        }
        deferred.sort_by_key(|&decl| match self.ast[decl].kind {
            DeclKind::DataInstance(_) => 0,
            DeclKind::Opaque(_) => 2,
            _ => 1,
        });
        for decl in deferred {
            match self.ast[decl].kind {
                DeclKind::DataInstance(instance) => {
                    self.declare_data_instance(self.ast[self.ast[instance].data])
                }
                DeclKind::Pattern(pattern, _) => {
                    if !self.expand_wildcards(pattern) {
                        self.resolution.scope.unknown_names.get_or_insert(
                            UncheckedReason::Feature("top-level patterns with unknown variables"),
                        );
                    }
                    for binder in collect_binders(self.ast, decl) {
                        self.declare_value(binder, ValueKind::Plain, None);
                    }
                }
                DeclKind::Opaque(opaque) => self.declare_opaque(opaque),
                _ => self.declare_splice(decl),
            }
        }
        self.declare_fixities(&module.decls);
    }

    pub(super) fn get_members(&self, body: BlockId) -> impl Iterator<Item = DeclId> + use<> {
        self.ast.copy_nodes(self.ast[body].decls).into_iter()
    }

    /// Returns whether two values of one name can coexist in this module's definitions or exports.
    pub(super) fn can_share_name(&mut self, first: Entity, second: Entity) -> bool {
        match self.is_field(first) && self.is_field(second) {
            true => self.extensions.has(Extension::DuplicateRecordFields),
            false => self.lacks_selector(first) || self.lacks_selector(second),
        }
    }

    /// Adds `entity` to the scope, unless its name conflicts with an earlier definition.
    pub(super) fn add_definition(&mut self, name: NameId, entity: Entity, parent: Option<TyConId>) {
        let symbol = self.ast[name].symbol;
        let earlier: super::scope::Candidates =
            self.resolution.scope.get_own_entities(symbol, entity.is_type()).take(2).collect();
        match earlier.into_iter().find(|&earlier| !self.can_share_name(earlier, entity)) {
            Some(earlier) => self.report_duplicate(name, earlier),
            None => {
                let scope = &mut self.resolution.scope;
                scope.add(symbol, Export { entity, parent }, scope.import_specs[0]);
            }
        }
        self.set_res(name, entity.into());
    }

    /// Reports that `name` and the entity `other` are conflicting definitions.
    pub(super) fn report_duplicate(&mut self, name: NameId, other: Entity) {
        if let DefinitionSite::File(_, other) = self.env.get_definition_site(other) {
            let (first, second) = (other.min(self.ast[name].span), other.max(self.ast[name].span));
            self.report_error(
                second,
                ScopeErrorKind::Duplicate { name: self.format_name_text(name), first },
            );
        }
    }

    /// Creates the value that `name` defines, without adding it to the scope.
    pub(super) fn create_value(
        &mut self,
        name: NameId,
        kind: ValueKind,
        parent: Option<TyConId>,
    ) -> ValueId {
        let Name { symbol, span, .. } = self.ast[name];
        let value = self.env.declare_value(symbol, DefinitionSite::File(self.file, span), kind);
        self.env.values[value].parent = parent;
        value
    }

    pub(super) fn declare_value(
        &mut self,
        name: NameId,
        kind: ValueKind,
        parent: Option<TyConId>,
    ) -> ValueId {
        let value = self.create_value(name, kind, parent);
        self.add_definition(name, Entity::Value(value), parent);
        value
    }

    pub(super) fn declare_type(
        &mut self,
        name: NameId,
        flavour: TyConFlavour,
        parent: Option<TyConId>,
    ) -> TyConId {
        let Name { symbol, span, .. } = self.ast[name];
        let con = self.env.declare_type(symbol, DefinitionSite::File(self.file, span), flavour);
        self.add_definition(name, Entity::Type(con), parent);
        con
    }

    /// Records that any name or instance may exist, because of `reason`.
    pub(super) fn declare_unknown_entities(&mut self, reason: UncheckedReason) {
        self.resolution.scope.unknown_names = Some(reason);
        self.env.instances.uncertain.insert(None);
    }

    fn declare_opaque(&mut self, opaque: Id<Opaque>) {
        let Opaque { feature, form, values, types } = self.ast[opaque];
        match form {
            OpaqueForm::Instance => return,
            OpaqueForm::Anything => self.declare_unknown_entities(
                feature.map_or(UncheckedReason::Error, UncheckedReason::Feature),
            ),
            OpaqueForm::Binding | OpaqueForm::Signature | OpaqueForm::Type => {}
        }
        let mut parent = None;
        for name in self.ast.copy_nodes(types) {
            if self.find_own_entity(self.ast[name].symbol, true).is_none() {
                parent =
                    parent.or(Some(self.declare_type(name, TyConFlavour::Opaque(feature), parent)));
            }
        }
        for name in self.ast.copy_nodes(values) {
            match self.find_own_entity(self.ast[name].symbol, false) {
                None => _ = self.declare_value(name, ValueKind::Opaque(feature), parent),
                Some(Entity::Value(value)) if form == OpaqueForm::Signature => {
                    self.env.values[value].kind = ValueKind::Opaque(feature)
                }
                Some(_) => {}
            }
        }
    }

    /// Returns the entities that this file defines as `name`, in `namespace` or else in both.
    pub(super) fn find_own_entities(
        &self,
        name: NameId,
        namespace: Option<NamespaceSpecifier>,
    ) -> Vec<Entity> {
        let namespaces =
            [(NamespaceSpecifier::Data, false), (NamespaceSpecifier::Type, true)].into_iter();
        let selected = namespaces
            .filter(|&(candidate, _)| namespace.is_none_or(|namespace| namespace == candidate));
        selected
            .flat_map(|(_, is_type)| {
                self.resolution.scope.get_own_entities(self.ast[name].symbol, is_type)
            })
            .collect()
    }

    fn declare_fixities(&mut self, decls: &[DeclId]) {
        let what = "fixity declaration";
        let is_fixity = |decl: &DeclId| matches!(self.ast[*decl].kind, DeclKind::Fixity(..));
        let mut fixity_decls = Vec::new();
        for decl in decls {
            let candidates = match self.ast[*decl].kind {
                DeclKind::Class(class) => &self.ast[self.ast[self.ast[class].body].decls],
                _ => std::slice::from_ref(decl),
            };
            fixity_decls.extend(candidates.iter().copied().filter(is_fixity));
        }
        let mut declared = FxHashSet::default();
        for decl in fixity_decls {
            let DeclKind::Fixity(fixity, names, namespace) = self.ast[decl].kind else { continue };
            for name in self.ast.copy_nodes(names) {
                let entities = self.find_own_entities(name, namespace);
                for &entity in &entities {
                    match entity {
                        Entity::Value(value) => self.env.values[value].fixity = fixity,
                        Entity::Type(con) => self.env.get_ty_con_mut(con).fixity = fixity,
                    }
                }
                if entities.is_empty() && self.resolution.scope.unknown_names.is_none() {
                    self.report_name_error(name, |name| ScopeErrorKind::Unaccompanied {
                        name,
                        what,
                    });
                } else if entities.iter().any(|&entity| !declared.insert(entity)) {
                    self.report_name_error(name, |name| ScopeErrorKind::Repeated { name, what });
                }
            }
        }
    }
}
