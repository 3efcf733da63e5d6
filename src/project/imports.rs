//! Finds the module that an import names, as GHC does with the arguments that cabal passes to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::autogen::generate_module;
use super::component::{Component, ComponentKind};
use crate::source::Source;

/// The extensions of the files from which a tool generates a module, each with the tool's name.
const GENERATORS: [(&str, &str); 6] = [
    ("hsc", "hsc2hs"),
    ("x", "alex"),
    ("y", "happy"),
    ("ly", "happy"),
    ("chs", "c2hs"),
    ("cpphs", "cpphs"),
];

/// Maximum number of re-exports that are followed for one import.
const MAX_REEXPORT_COUNT: usize = 64;

/// The module that an import names.
#[derive(Clone, Debug)]
pub enum ImportTarget {
    /// A source file, which must declare `module`. A mixin or a re-export imports it by another name.
    File { path: PathBuf, module: String },
    /// A module that cabal generates, `Paths_p` or `PackageInfo_p`.
    Virtual(Source),
    /// A module that `tool` generates from the file at `path`.
    Generated { path: PathBuf, tool: &'static str },
    /// A module of an installed package, by its name there.
    Library(String),
    /// A module that the local `package` does not expose. An installed package can have the same name.
    Private { package: String },
    /// A module of the installed `package` that `mixins` hides.
    Hidden { package: String },
}

/// Searches `roots` in order for the file of `module`.
pub fn find_module_file(
    roots: &[PathBuf],
    module: &str,
    is_file: &dyn Fn(&Path) -> bool,
) -> Option<ImportTarget> {
    let relative_path: PathBuf = module.split('.').collect();
    let find_path = |root: &PathBuf, extension| {
        Some(root.join(&relative_path).with_extension(extension)).filter(|path| is_file(path))
    };
    let find_source = |root| find_path(root, "hs").or_else(|| find_path(root, "lhs"));
    if let Some(path) = roots.iter().find_map(find_source) {
        return Some(ImportTarget::File { path, module: module.to_owned() });
    }
    GENERATORS.iter().find_map(|&(extension, tool)| {
        let path = roots.iter().find_map(|root| find_path(root, extension))?;
        Some(ImportTarget::Generated { path, tool })
    })
}

pub(super) struct ImportResolver<'a> {
    /// The components of all local packages.
    components: &'a [Arc<Component>],
    is_file: &'a dyn Fn(&Path) -> bool,
    reexport_count: usize,
}

impl<'a> ImportResolver<'a> {
    pub fn new(components: &'a [Arc<Component>], is_file: &'a dyn Fn(&Path) -> bool) -> Self {
        Self { components, is_file, reexport_count: 0 }
    }

    /// Resolves `import "qualifier" module` in a module of `importer`.
    pub fn resolve_import(
        &mut self,
        importer: &Component,
        module: &str,
        qualifier: Option<&str>,
    ) -> ImportTarget {
        let is_own_package = |name| name == "this" || name == importer.package_name;
        if qualifier.is_none_or(is_own_package)
            && let Some(target) = self.find_own_module(importer, module)
        {
            return target;
        }
        let mut fallback = ImportTarget::Library(module.to_owned());
        let dependencies = importer.dependencies.iter();
        let libraries = dependencies.flat_map(|dependency| {
            dependency.libraries.iter().map(|library| (dependency.package.as_str(), library))
        });
        for (package, library) in libraries {
            let local = self.find_library(importer, package, library);
            let is_named = |name| name == package || local.is_some_and(|c| c.package_name == name);
            if !qualifier.is_none_or(is_named) {
                continue;
            }
            let mixins = importer.mixins.iter().filter(|mixin| mixin.library == *library);
            let mixins: Vec<_> = mixins.collect();
            let originals = mixins.iter().filter_map(|mixin| mixin.find_original(module));
            // An explicit renaming takes precedence over an entry that keeps the name.
            let original = originals.min_by_key(|&original| original == module);
            match (original.or(mixins.is_empty().then_some(module)), local) {
                (Some(original), Some(local)) => match self.find_exposed_module(local, original) {
                    Some(target) => return target,
                    None if local.other_modules.contains(original) => {
                        fallback = ImportTarget::Private { package: package.to_owned() };
                    }
                    None => {}
                },
                (Some(original), None) if original != module => {
                    return ImportTarget::Library(original.to_owned());
                }
                (None, None) if mixins.iter().any(|mixin| mixin.is_hiding) => {
                    fallback = ImportTarget::Hidden { package: package.to_owned() };
                }
                _ => {}
            }
        }
        fallback
    }

    fn find_own_module(&self, component: &Component, module: &str) -> Option<ImportTarget> {
        find_module_file(&component.source_roots, module, self.is_file)
            .or_else(|| generate_module(component, module).map(ImportTarget::Virtual))
    }

    fn find_exposed_module(&mut self, library: &Component, module: &str) -> Option<ImportTarget> {
        if let Some(alias) = library.reexports.iter().find(|alias| alias.visible == module) {
            self.reexport_count += 1;
            return (self.reexport_count <= MAX_REEXPORT_COUNT)
                .then(|| self.resolve_import(library, &alias.original, alias.package.as_deref()));
        }
        library.exposes_module(module).then(|| self.find_own_module(library, module))?
    }

    /// Finds the local library `package:name`. A sublibrary of the importer's own package can also be
    /// named as if it were a package.
    fn find_library(
        &self,
        importer: &Component,
        package: &str,
        name: &str,
    ) -> Option<&'a Component> {
        let find_in = |package: &str| {
            self.components.iter().map(Arc::as_ref).find(|component| {
                component.package_name == package
                    && matches!(&component.kind, ComponentKind::Library(own) if own == name)
            })
        };
        (package == name)
            .then(|| find_in(&importer.package_name))
            .flatten()
            .or_else(|| find_in(package))
    }
}
