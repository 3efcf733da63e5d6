//! Creates the entities of data types, families, classes and pattern synonyms, with their children.

use rustc_hash::FxHashMap;

use super::{Res, Resolver};
use crate::interface::model::OriginalName;
use crate::library::{self, Entity, TyConFlavour, ValueId, ValueKind};
use crate::source::Symbol;
use crate::syntax::Extension;
use crate::syntax::ast::{
    Class, Constructor, Data, DeclKind, Direction, Family, NameId, PatternSynonym,
};
use crate::types::TyConId;

impl Resolver<'_> {
    pub(super) fn declare_data(&mut self, data: Data) {
        let create_flavour =
            |constructors| TyConFlavour::Data { newtype: data.newtype, constructors };
        let con = self.declare_type(data.name, create_flavour(Vec::new()), None);
        if data.is_type_data {
            for constructor in data.constructors.ids() {
                self.declare_type(
                    self.ast[constructor].name,
                    create_flavour(Vec::new()),
                    Some(con),
                );
            }
            return;
        }
        self.env.get_ty_con_mut(con).flavour =
            create_flavour(self.declare_constructors(data, Some(con)));
    }

    /// Declares `family` as an abstract type. Inference sets its flavour.
    pub(super) fn declare_family(&mut self, family: Family, class: Option<TyConId>) -> TyConId {
        self.declare_type(
            family.name,
            TyConFlavour::Data { newtype: false, constructors: Vec::new() },
            class,
        )
    }

    /// Declares the constructors and fields of a data instance, as children of its family.
    pub(super) fn declare_data_instance(&mut self, data: Data) {
        // An associated family need not be in scope under the name that its instance uses.
        let entries = self.resolution.scope.get_entries(self.ast[data.name].symbol, true);
        let associated = entries.map(|entry| entry.export).find(|export| export.parent.is_some());
        let family = match self
            .find_candidates(data.name, true)
            .first()
            .copied()
            .or(associated.map(|export| export.entity))
        {
            Some(Entity::Type(family)) => Some(family),
            _ => None,
        };
        let constructors = self.declare_constructors(data, family);
        for constructor in constructors.into_iter().filter(|_| family.is_none()) {
            let fields =
                self.env.get_constructor(constructor).map_or_default(|info| info.fields.clone());
            for value in fields.into_iter().chain([constructor]) {
                self.env.values[value].kind =
                    ValueKind::Opaque(Some("instances of an unknown data family"));
            }
        }
    }

    fn declare_constructors(&mut self, data: Data, parent: Option<TyConId>) -> Vec<ValueId> {
        let is_strict_by_default = self.extensions.has(Extension::StrictData) && !data.newtype;
        let mut shared_fields = FxHashMap::default();
        let declare_constructor = |constructor| {
            let constructor: Constructor = self.ast[constructor];
            let fields = &self.ast[constructor.fields];
            let names: Vec<_> = fields.iter().filter_map(|field| field.name).collect();
            let info = library::Constructor {
                strict: fields
                    .iter()
                    .map(|field| field.strict || is_strict_by_default && !field.lazy)
                    .collect(),
                ..Default::default()
            };
            self.declare_constructor(constructor.name, info, &names, parent, &mut shared_fields)
        };
        data.constructors.ids().map(declare_constructor).collect()
    }

    /// Declares the constructor `name` and those of its `fields` that are not among `shared_fields`,
    /// the fields of the earlier constructors of its declaration.
    fn declare_constructor(
        &mut self,
        name: NameId,
        mut info: library::Constructor,
        fields: &[NameId],
        parent: Option<TyConId>,
        shared_fields: &mut FxHashMap<Symbol, ValueId>,
    ) -> ValueId {
        for &field in fields {
            let symbol = self.ast[field].symbol;
            let value = match shared_fields.get(&symbol) {
                Some(&value) => value,
                None => self.declare_field(field, name, parent),
            };
            if info.positions.insert(symbol, info.fields.len()).is_some() {
                self.report_duplicate(field, Entity::Value(value));
            }
            self.set_res(field, Res::Value(value));
            shared_fields.insert(symbol, value);
            info.fields.push(value);
        }
        let fields = info.fields.clone();
        let constructor = self.declare_value(name, ValueKind::Constructor(Box::new(info)), parent);
        for field in fields {
            self.env.values[field].constructors.push(constructor);
        }
        constructor
    }

    /// Declares the field `name`, whose first constructor is `constructor`.
    fn declare_field(
        &mut self,
        name: NameId,
        constructor: NameId,
        parent: Option<TyConId>,
    ) -> ValueId {
        let has_selector = self.extensions.has(Extension::FieldSelectors);
        let value = self.create_value(name, ValueKind::Field, parent);
        self.env.values[value].has_selector = has_selector;
        let entity = Entity::Value(value);
        if !has_selector || self.extensions.has(Extension::DuplicateRecordFields) {
            let unique = format!(
                "$fld:{}:{}",
                self.format_name_text(constructor),
                self.format_name_text(name)
            );
            let original =
                OriginalName { name: unique.into(), ..self.env.get_original_name(entity) };
            self.env.set_original_name(entity, original);
        }
        self.add_definition(name, entity, parent);
        value
    }

    pub(super) fn declare_pattern_synonym(&mut self, synonym: PatternSynonym) {
        let info = library::Constructor {
            strict: vec![false; synonym.parameters.len()],
            is_pattern_synonym: true,
            is_unidirectional: matches!(synonym.direction, Direction::Unidirectional),
            ..Default::default()
        };
        let fields = self.ast[synonym.fields].to_vec();
        self.declare_constructor(synonym.name, info, &fields, None, &mut FxHashMap::default());
    }

    pub(super) fn declare_class(&mut self, class: Class) {
        let con = self.declare_type(class.name, TyConFlavour::Opaque(None), None);
        let mut info = library::Class::default();
        for member in self.get_members(class.body) {
            match self.ast[member].kind {
                DeclKind::Signature(names, _) => {
                    info.methods.extend(names.ids().map(|name| {
                        self.declare_value(self.ast[name], ValueKind::Method, Some(con))
                    }))
                }
                DeclKind::Family(family) => {
                    info.associated_types.push(self.declare_family(self.ast[family], Some(con)))
                }
                _ => {}
            }
        }
        self.env.get_ty_con_mut(con).flavour = TyConFlavour::Class(Box::new(info));
    }
}
