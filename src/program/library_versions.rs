//! The errors that depend on which version of a library a project uses.
//!
//! If the manifest has `mtl < 2.3` and nothing is learned, the bundled mtl 2.3 is not the one that
//! GHC uses. A name or an instance that it lacks is then unchecked, and not an error.

use super::{FileSettings, ImportProblem, ImportProblemKind, Program};
use crate::infer::{TypeError, TypeErrorKind};
use crate::interface::LibraryChange;
use crate::library::Entity;
use crate::resolve::{Namespace, ScopeError, ScopeErrorKind};
use crate::solve::Failure;
use crate::source::{InternedString, Span};
use crate::types::TypeKind;

impl Program {
    /// Returns the name that `error` is about, and the imported modules that might provide it.
    fn find_candidate_modules<'a>(
        &'a self,
        error: &'a ScopeError,
    ) -> Option<(&'a str, Vec<&'a str>)> {
        let name = match &error.kind {
            ScopeErrorKind::NotExported { name, module } => return Some((name, vec![module])),
            ScopeErrorKind::NotInScope { namespace: Namespace::TypeVariable, .. } => return None,
            ScopeErrorKind::NotInScope { name, .. } | ScopeErrorKind::Ambiguous { name, .. } => {
                name
            }
            _ => return None,
        };
        let (symbols, imports) = (&self.env.symbols, &self.module.module.imports);
        let (qualifier, name) = split_qualifier(name);
        let is_ambiguous = matches!(error.kind, ScopeErrorKind::Ambiguous { .. });
        let candidates = imports.iter().filter(|import| {
            let alias = &symbols[import.alias.unwrap_or(import.module)];
            qualifier.map_or(!import.qualified, |qualifier| qualifier == alias)
                && (import.items.is_none() || import.hiding || is_ambiguous)
        });
        let modules = candidates.map(|import| &symbols[import.module]);
        Some((name, modules.chain(qualifier.is_none().then_some("Prelude")).collect()))
    }

    /// Returns the release of a library that explains `error`.
    pub fn find_library_change<'a>(&'a self, error: &'a ScopeError) -> Option<LibraryChange<'a>> {
        let (store, (name, modules)) =
            (&self.env.records.store, self.find_candidate_modules(error)?);
        modules.into_iter().find_map(|module| match error.kind {
            ScopeErrorKind::Ambiguous { .. } => store.find_added_export(module, name),
            _ => store.find_removed_export(module, name),
        })
    }

    /// Reclassifies the errors and the unknown modules that the libraries' versions explain.
    pub(super) fn apply_library_versions(&mut self, settings: &FileSettings) {
        if !self.errors.has_errors() && self.errors.imports.is_empty() {
            return;
        }
        let dependencies = settings.project.component.as_ref().map_or(&[][..], |c| &c.dependencies);
        let store = &settings.store;
        let excluded_packages: Vec<InternedString> = (dependencies.iter())
            .filter(|dependency| store.is_bundled_version_excluded(dependency))
            .map(|dependency| dependency.package.as_str().into())
            .collect();
        // A dependency that is not known, such as mtl-compat, can have a removed module.
        let is_local = |package: &str| {
            settings
                .project
                .get_local_components()
                .iter()
                .any(|local| local.has_dependency_name(package))
        };
        let mut packages = dependencies.iter().map(|dependency| dependency.package.as_str());
        if packages.all(|package| store.has_package(package) || is_local(package)) {
            for problem in &mut self.errors.imports {
                if problem.kind == ImportProblemKind::Unknown
                    && let Some(change) = store.find_removed_module(&problem.module)
                    && !excluded_packages.contains(&change.get_package().into())
                {
                    problem.kind = ImportProblemKind::Removed(change.to_string());
                }
            }
        }
        if !excluded_packages.is_empty() {
            self.downgrade_errors(&excluded_packages);
        }
    }

    fn downgrade_errors(&mut self, excluded_packages: &[InternedString]) {
        let (mut scope_errors, mut type_errors) =
            (std::mem::take(&mut self.errors.scope), std::mem::take(&mut self.errors.types));
        let mut problems = Vec::new();
        let mut downgrade = |span: Span, packages: Vec<InternedString>, message: String| {
            let package = packages.into_iter().find(|name| excluded_packages.contains(name))?;
            let version = self.env.records.store.get_package_version(&package)?;
            let kind = ImportProblemKind::ExcludedVersion { package, version, message };
            problems.push(ImportProblem { span, module: String::new(), kind });
            Some(())
        };
        scope_errors.retain(|error| {
            downgrade(error.span, self.find_name_packages(error), error.kind.to_string()).is_none()
        });
        type_errors.retain(|error| {
            let (packages, message) = self.find_instance_packages(error).unwrap_or_default();
            downgrade(error.span, packages, message).is_none()
        });
        (self.errors.scope, self.errors.types) = (scope_errors, type_errors);
        self.errors.imports.append(&mut problems);
    }

    /// Returns the packages in whose other versions the name of `error` may resolve.
    fn find_name_packages(&self, error: &ScopeError) -> Vec<InternedString> {
        if let Some(change) = self.find_library_change(error) {
            return vec![change.get_package().into()];
        }
        let candidates = self.find_candidate_modules(error);
        let candidates =
            candidates.filter(|_| !matches!(error.kind, ScopeErrorKind::Ambiguous { .. }));
        let modules = candidates.map_or_default(|(_, modules)| modules).into_iter();
        let records = modules.filter_map(|module| self.env.records.store.get_module(module, None));
        records.map(|record| record.name.package).collect()
    }

    /// If `error` is a missing instance that a library could define, returns the packages of its
    /// class and of its types, and its message.
    fn find_instance_packages(&self, error: &TypeError) -> Option<(Vec<InternedString>, String)> {
        let TypeErrorKind::Unsolved(wanted, Failure::NoInstance) = error.kind else { return None };
        let types = &self.env.types;
        let (TypeKind::Con(class), arguments) = types.split_app(wanted.constraint) else {
            return None;
        };
        let heads: Vec<_> = arguments.iter().filter_map(|&ty| types.get_head_con(ty)).collect();
        let mut packages = Vec::new();
        for &constructor in heads.iter().chain([&class]) {
            let name = self.env.get_original_name(Entity::Type(constructor));
            let is_built_in = name.module.name.is_empty();
            (is_built_in || self.env.records.store.get_type(name).is_some()).then_some(())?;
            packages.push(name.module.package);
        }
        let message = format!("there is no instance `{}`", self.env.format_type(wanted.constraint));
        (!heads.is_empty()).then_some((packages, message))
    }
}

/// Splits `Data.Map.!` into `Data.Map` and `!`.
fn split_qualifier(written: &str) -> (Option<&str>, &str) {
    let mut name = written;
    while let Some((part, rest)) = name.split_once('.')
        && part.starts_with(char::is_uppercase)
        && !rest.is_empty()
    {
        name = rest;
    }
    (written[..written.len() - name.len()].strip_suffix('.'), name)
}
