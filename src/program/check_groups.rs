//! Which top-level declarations must be checked together to give the result of the whole module.

use rustc_hash::{FxHashMap, FxHashSet};

use super::DefUseIndex;
use super::index::{collect_defined_entities, collect_subjects};
use crate::library::{Entity, ValueId};
use crate::resolve::{Group, ResolvedModule};
use crate::syntax::ast::{DeclId, DeclKind};

/// A value with more users than this is widely used.
const WIDE_USE_THRESHOLD: usize = 32;

/// Queries on the dependencies of one module's declarations. Each list is in source order.
#[derive(Clone, Copy)]
pub struct CheckGroups<'a> {
    pub(super) module: &'a ResolvedModule,
    pub(super) index: &'a DefUseIndex,
    /// The values under the monomorphism restriction, whose types their uses decide.
    pub(super) open_values: &'a [ValueId],
}

impl CheckGroups<'_> {
    /// The bindings whose inferred types `decl` depends on or, for a type, the types that it names.
    pub fn get_inferred_dependencies(self, decl: DeclId) -> impl Iterator<Item = DeclId> {
        let is_type = self.module.get_type_declaration(decl).is_some();
        let is_inferred = move |entity: &&Entity| match entity {
            Entity::Value(_) => !self.index.has_complete_signature(**entity),
            Entity::Type(_) => is_type,
        };
        let entities = self.module.get_uses(decl).iter().filter(is_inferred);
        entities.filter_map(move |&entity| self.index.find_definer(entity))
    }

    /// `seeds` with their signatures, their recursive groups, and the declarations that share a
    /// restricted type with them.
    pub fn collect_check_group(self, seeds: &[DeclId]) -> Vec<DeclId> {
        self.collect_sharing_decls(seeds, |_| true)
    }

    /// Whether `decl` defines a restricted value that is so widely used that no single use is likely
    /// to decide its type.
    pub fn is_widely_constrained(self, decl: DeclId) -> bool {
        self.module.get_defined_values(decl).any(|value| {
            self.index.get_users(Entity::Value(value)).nth(WIDE_USE_THRESHOLD).is_some()
                && self.open_values.contains(&value)
        })
    }

    /// As [`Self::collect_check_group`], but a widely constrained value keeps its type, unless it is
    /// one of `seeds`.
    pub fn collect_local_check_group(self, seeds: &[DeclId]) -> Vec<DeclId> {
        self.collect_sharing_decls(seeds, |entity| {
            let definer = self.index.find_definer(entity);
            definer.is_none_or(|decl| seeds.contains(&decl) || !self.is_widely_constrained(decl))
        })
    }

    /// The check group of every declaration whose verdict an edit to `edited` could change.
    pub fn collect_affected_decls(self, edited: &[DeclId]) -> Vec<DeclId> {
        let edited_set: FxHashSet<_> = edited.iter().collect();
        let reached = self.compute_closure(edited, |decl, pending| {
            let is_signature = matches!(self.module.ast[decl].kind, DeclKind::Signature(..));
            for entity in collect_subjects(self.module, decl) {
                let is_inferred = !entity.is_type() && !self.index.has_complete_signature(entity);
                if is_inferred || is_signature && edited_set.contains(&decl) {
                    pending.extend(self.index.get_users(entity));
                }
            }
        });
        self.collect_check_group(&reached)
    }

    /// The local check group of `seeds` and of their inferred dependencies among `decls`.
    pub fn collect_subgroup(self, decls: &[DeclId], seeds: &[DeclId]) -> Vec<DeclId> {
        let get_span = |&decl: &DeclId| self.module.ast[decl].span;
        let is_included = |decl: &DeclId| {
            decls.binary_search_by_key(&get_span(decl), get_span).is_ok()
                && !self.is_widely_constrained(*decl)
        };
        self.collect_local_check_group(&self.compute_closure(seeds, |decl, pending| {
            pending.extend(self.get_inferred_dependencies(decl).filter(is_included));
        }))
    }

    /// The declarations that `add_successors` reaches from `seeds`, with their signatures.
    fn compute_closure(
        self,
        seeds: &[DeclId],
        mut add_successors: impl FnMut(DeclId, &mut Vec<DeclId>),
    ) -> Vec<DeclId> {
        let (mut visited, mut pending) = (FxHashSet::default(), seeds.to_vec());
        while let Some(decl) = pending.pop() {
            if visited.insert(decl) {
                add_successors(decl, &mut pending);
                for entity in collect_subjects(self.module, decl) {
                    pending.extend(self.index.find_definer(entity));
                    pending.extend(self.index.find_signature(entity));
                }
            }
        }
        let mut decls: Vec<_> = visited.into_iter().collect();
        decls.sort_unstable_by_key(|&decl| self.module.ast[decl].span);
        decls
    }

    /// The next declaration of the recursive group of `start`, or else `start`.
    fn find_next_in_cycle(self, start: DeclId) -> DeclId {
        let mut cycles = self.index.cycles.borrow_mut();
        if let Some(next) = cycles.get(start) {
            return next;
        }
        // The groups of the declarations that an earlier search reached are complete.
        let (mut decls, mut edges) = (vec![start], Vec::new());
        let mut vertices = FxHashMap::from_iter([(start, 0)]);
        let mut current = 0;
        while let Some(&decl) = decls.get(current as usize) {
            let dependencies = self.get_inferred_dependencies(decl);
            for dependency in dependencies.filter(|&dependency| cycles.get(dependency).is_none()) {
                let vertex = vertices.entry(dependency).or_insert_with(|| {
                    decls.push(dependency);
                    decls.len() as u32 - 1
                });
                edges.push((current, *vertex));
            }
            current += 1;
        }
        for Group { decls: group, .. } in Group::order(&decls, &edges) {
            for (&decl, &next) in group.iter().zip(group.iter().cycle().skip(1)) {
                cycles.set(decl, Some(next));
            }
        }
        cycles.get(start).unwrap_or(start)
    }

    /// The check group of `seeds`, which follows only the restricted values for which `is_shared`.
    fn collect_sharing_decls(
        self,
        seeds: &[DeclId],
        is_shared: impl Fn(Entity) -> bool,
    ) -> Vec<DeclId> {
        let mut open: FxHashSet<_> = self.open_values.iter().copied().map(Entity::Value).collect();
        self.compute_closure(seeds, |decl, pending| {
            pending.push(self.find_next_in_cycle(decl));
            let uses = self.module.get_uses(decl).iter().copied();
            for entity in uses.chain(collect_defined_entities(self.module, decl)) {
                if open.remove(&entity) && is_shared(entity) {
                    pending.extend(
                        self.index.get_users(entity).chain(self.index.find_definer(entity)),
                    );
                }
            }
        })
    }
}
