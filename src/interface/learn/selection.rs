//! Chooses among the installed units those to learn, with one version of each package.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::dump::Unit;
use super::toolchain::PlannedUnit;
use crate::project::{Version, VersionRange};
use crate::source::InternedString;

pub(super) struct Selection<'a> {
    installed: FxHashMap<InternedString, &'a Unit>,
    plan: &'a [PlannedUnit],
    /// The units whose exposed modules are learned, in the order that imports prefer them.
    pub roots: Vec<&'a Unit>,
    /// The roots and their transitive dependencies, by id.
    pub closure: BTreeMap<InternedString, &'a Unit>,
}

impl<'a> Selection<'a> {
    pub fn new(installed: &'a [Unit], plan: &'a [PlannedUnit]) -> Self {
        let installed = installed.iter().map(|unit| (unit.id, unit)).collect();
        Self { installed, plan, roots: Vec::new(), closure: BTreeMap::new() }
    }

    /// Adds the package `name`, preferring a version in `range`, or returns false if none is
    /// installed. If the plan has the package, only its version is accepted.
    pub fn add_package(&mut self, name: &str, range: &VersionRange) -> bool {
        let planned: Vec<_> = self.plan.iter().filter(|planned| planned.pkg_name == name).collect();
        let has_planned_version = |unit: &Unit| {
            planned.is_empty() || planned.iter().any(|planned| *unit.version == planned.pkg_version)
        };
        let is_candidate =
            |unit: &Unit| unit.package == name && unit.is_main_library && has_planned_version(unit);
        if self.add_best_unit(is_candidate, range).is_none() {
            return false;
        }
        for planned in planned {
            match self.installed.get(&planned.id.as_str().into()) {
                Some(unit) if !unit.is_main_library => self.add_root(unit),
                _ => {}
            }
        }
        true
    }

    /// Adds a unit that exposes `module`, and returns it.
    pub fn add_module(&mut self, module: InternedString) -> Option<&'a Unit> {
        self.add_best_unit(|unit| unit.exposed_modules.contains(&module), &VersionRange::ANY)
    }

    /// Makes a root of each dependency of the roots for which `is_included` returns true.
    pub fn promote_dependencies(&mut self, is_included: impl Fn(&Unit) -> bool) {
        let units = self.closure.values().copied();
        let units: Vec<_> =
            units.filter(|unit| unit.is_main_library && is_included(unit)).collect();
        units.into_iter().for_each(|unit| self.add_root(unit));
    }

    fn add_best_unit(
        &mut self,
        is_candidate: impl Fn(&Unit) -> bool,
        range: &VersionRange,
    ) -> Option<&'a Unit> {
        let candidates = self.installed.values().copied().filter(|unit| is_candidate(unit));
        let best = candidates.filter(|unit| self.is_consistent(unit)).max_by_key(|unit| {
            let version: Version = unit.version.parse().unwrap_or_default();
            let is_root = self.roots.iter().any(|root| root.id == unit.id);
            let is_planned = self.plan.iter().any(|planned| *unit.id == planned.id);
            let is_used = (is_root, self.closure.contains_key(&unit.id), is_planned);
            (is_used, unit.is_preloaded, range.contains(&version), version, unit.id)
        })?;
        self.add_root(best);
        Some(best)
    }

    pub fn add_root(&mut self, unit: &'a Unit) {
        if self.roots.iter().all(|root| root.id != unit.id) {
            self.roots.push(unit);
            self.closure.extend(self.collect_new_dependencies(unit));
        }
    }

    /// Returns whether `unit` can be added without giving a package a second main library.
    fn is_consistent(&self, unit: &'a Unit) -> bool {
        let has_package = |package| {
            self.closure.values().any(|old| old.is_main_library && old.package == package)
        };
        let new_units = self.collect_new_dependencies(unit);
        !new_units.values().any(|new| new.is_main_library && has_package(new.package))
    }

    /// Returns `unit` and its transitive dependencies, except those in the closure.
    fn collect_new_dependencies(&self, unit: &'a Unit) -> BTreeMap<InternedString, &'a Unit> {
        let (mut found, mut pending) = (BTreeMap::new(), vec![unit]);
        while let Some(unit) = pending.pop() {
            if !self.closure.contains_key(&unit.id) && found.insert(unit.id, unit).is_none() {
                pending.extend(unit.dependencies.iter().filter_map(|id| self.installed.get(id)));
            }
        }
        found
    }
}
