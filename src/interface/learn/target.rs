//! The project for which interfaces are learned, and what it depends on.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::toolchain::{list_environment_files, list_plan_files};
use crate::interface::data_directory::compute_fingerprint;
use crate::project::{Component, Projects, VersionRange};
use crate::source::InternedString;

/// Returns the root of the project that contains `directory`: that of its manifests, or else the
/// nearest directory with a `.ghc.environment` file.
pub(super) fn find_root(projects: &Projects, directory: &Path) -> Option<PathBuf> {
    let has_environment = |ancestor: &&Path| !list_environment_files(ancestor).is_empty();
    let find_environment = || directory.ancestors().find(has_environment).map(Path::to_owned);
    projects.find_root(directory).or_else(find_environment)
}

/// Returns the packages that `components` need from outside the project, each once.
pub(super) fn list_dependencies(components: &[Arc<Component>]) -> Vec<(&str, &VersionRange)> {
    let mut dependencies: Vec<(&str, _)> = Vec::new();
    for dependency in components.iter().flat_map(|component| &component.dependencies) {
        let name = dependency.package.as_str();
        let is_local = components.iter().any(|component| component.has_dependency_name(name));
        if !is_local && dependencies.iter().all(|(listed, _)| *listed != name) {
            dependencies.push((name, &dependency.range));
        }
    }
    dependencies
}

/// Returns a hash of the dependencies and the build plan of the project at `root`.
pub(in crate::interface) fn compute_plan_hash(
    root: &Path,
    components: &[Arc<Component>],
) -> InternedString {
    let names: Vec<_> = list_dependencies(components).into_iter().map(|(name, _)| name).collect();
    let files: Vec<_> =
        list_plan_files(root).iter().filter_map(|path| fs::read(path).ok()).collect();
    compute_fingerprint((names, files))
}
