//! The instances of open type families and data families, indexed by the head of their first argument.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entity, FamilyInstance, FamilyInstanceId, GlobalEnv, ValueId};
use crate::interface::model::OriginalName;
use crate::source::Arena;
use crate::types::{TyConId, Type, TypeKind};

#[derive(Default)]
pub struct FamilyInstances {
    pub all: Arena<FamilyInstance>,
    by_family: FxHashMap<TyConId, Vec<FamilyInstanceId>>,
    /// By family and head. An instance whose first argument is a variable has no head.
    by_head: FxHashMap<(TyConId, Option<TyConId>), Vec<FamilyInstanceId>>,
    /// The families and heads whose records have been imported.
    imported_buckets: FxHashSet<(TyConId, Option<OriginalName>)>,
    fully_imported: FxHashSet<TyConId>,
}

impl std::ops::Index<FamilyInstanceId> for FamilyInstances {
    type Output = FamilyInstance;
    fn index(&self, id: FamilyInstanceId) -> &FamilyInstance {
        &self.all[id]
    }
}

impl GlobalEnv {
    /// Returns the constructor at the head of the first visible argument of `application`.
    pub(super) fn get_first_argument_head(&self, application: Type) -> Option<TyConId> {
        self.types.get_head_con(*self.types.split_app(application).1.first()?)
    }

    pub fn add_family_instance(&mut self, instance: FamilyInstance) -> Option<FamilyInstanceId> {
        let left = instance.equation.left;
        let TypeKind::Con(family) = self.types.split_app(left).0 else { return None };
        let head = self.get_first_argument_head(left);
        let instances = &mut self.family_instances;
        let id = instances.all.add(instance);
        instances.by_family.entry(family).or_default().push(id);
        instances.by_head.entry((family, head)).or_default().push(id);
        Some(id)
    }

    /// Returns the instances of `family` that may match `application`, or without it, all of them.
    pub fn lookup_family_instances(
        &mut self,
        family: TyConId,
        application: Option<Type>,
    ) -> Vec<FamilyInstanceId> {
        let Some(application) = application else {
            if self.family_instances.fully_imported.insert(family) {
                let heads = self
                    .records
                    .get_family_instance_heads(self.get_original_name(Entity::Type(family)));
                heads.into_iter().for_each(|head| self.load_family_bucket(family, head));
            }
            return self.family_instances.by_family.get(&family).cloned().unwrap_or_default();
        };
        let heads = self.get_first_argument_head(application).map(Some).into_iter().chain([None]);
        let mut instances = Vec::new();
        for head in heads {
            self.load_family_bucket(family, head.and_then(|head| self.get_index_key(head)));
            instances
                .extend(self.family_instances.by_head.get(&(family, head)).into_iter().flatten());
        }
        instances
    }

    /// Returns the instances of `family` that may unify with `application`.
    pub fn lookup_overlapping_family_instances(
        &mut self,
        family: TyConId,
        application: Type,
    ) -> Vec<FamilyInstanceId> {
        let has_head = self.get_first_argument_head(application).is_some();
        self.lookup_family_instances(family, has_head.then_some(application))
    }

    fn load_family_bucket(&mut self, family: TyConId, head: Option<OriginalName>) {
        if self.family_instances.imported_buckets.insert((family, head)) {
            self.import_family_instances(family, head);
        }
    }

    /// Returns the instance of the data `family` that declares `constructor`.
    pub fn find_data_instance(
        &mut self,
        family: TyConId,
        constructor: ValueId,
    ) -> Option<FamilyInstanceId> {
        let result = self.types.get_final_result(self.values[constructor].ty);
        self.lookup_family_instances(family, Some(result)).into_iter().find(|&id| {
            self.family_instances[id]
                .data
                .as_ref()
                .is_some_and(|data| data.constructors.contains(&constructor))
        })
    }
}
