//! A library, an executable, a test suite or a benchmark, with its conditions evaluated.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::cursor::{Cursor, split_tokens};
use super::dependency::{Dependency, Mixin, ModuleAlias};
use super::error::{ManifestError, ManifestReader};
use super::outline::Entry;
use super::path::normalize_path;
use super::version::Version;
use crate::syntax::Extensions;

/// The field by which an hpack library exposes every module that `other-modules` does not list.
pub(super) const INFER_EXPOSED_MODULES: &str = "x-infer-exposed-modules";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum ComponentKind {
    /// A library with its name. The main library has the package's name.
    Library(String),
    /// An executable, a test suite, a benchmark, a foreign library or a script.
    #[default]
    Program,
}

/// The settings with which GHC compiles the modules of one component.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Component {
    pub package_name: String,
    pub package_version: Version,
    pub package_directory: PathBuf,
    pub(super) kind: ComponentKind,
    /// The edition, then `default-extensions`, then the flags of `ghc-options`.
    pub extensions: Extensions,
    pub ghc_options: Vec<String>,
    pub source_roots: Vec<PathBuf>,
    pub cpp_options: Vec<String>,
    pub include_directories: Vec<PathBuf>,
    pub dependencies: Vec<Dependency>,
    pub exposed_modules: FxHashSet<String>,
    pub other_modules: FxHashSet<String>,
    pub(super) infers_exposed_modules: bool,
    pub(super) reexports: Vec<ModuleAlias>,
    pub(super) mixins: Vec<Mixin>,
    /// The value of `main-is`, relative to a source root and without its extension.
    pub(super) main_file: Option<PathBuf>,
    pub(super) is_unbuildable: bool,
}

impl Component {
    /// Whether `name`, in a `build-depends`, can refer to this component's package or to this library.
    pub fn has_dependency_name(&self, name: &str) -> bool {
        self.package_name == name
            || matches!(&self.kind, ComponentKind::Library(own) if own == name)
    }

    /// Adds the settings of `fields`, in the order in which cabal passes them to GHC.
    pub(super) fn apply_fields(mut self, fields: &[&Entry], reader: &mut ManifestReader) -> Self {
        // An extension of a later GHC must not discard the component's other settings.
        let edition = fields.iter().rfind(|field| field.name == "default-language");
        edition.inspect(|field| _ = self.extensions.apply(field.value.trim_matches('"')));
        for field in fields {
            let result = self.apply_field(field);
            reader.report(result);
        }
        if self.source_roots.is_empty() {
            self.source_roots.push(self.package_directory.clone());
        }
        self.apply_ghc_options();
        self
    }

    fn apply_field(&mut self, field: &Entry) -> Result<(), ManifestError> {
        let get_paths = || {
            let paths = field.split_list().into_iter();
            paths.map(|path| normalize_path(&self.package_directory.join(path)))
        };
        match field.name.as_str() {
            "hs-source-dirs" | "hs-source-dir" => self.source_roots.extend(get_paths()),
            "include-dirs" => self.include_directories.extend(get_paths()),
            "default-extensions" | "extensions" => {
                field.split_list().iter().for_each(|name| _ = self.extensions.apply(name));
            }
            "ghc-options" => self.ghc_options.extend(split_tokens(&field.value, false)),
            "cpp-options" => self.cpp_options.extend(split_tokens(&field.value, false)),
            "exposed-modules" => self.exposed_modules.extend(field.split_list()),
            "other-modules" | "test-module" => self.other_modules.extend(field.split_list()),
            "main-is" => {
                let file = field.split_list().pop();
                self.main_file = file.map(|file| normalize_path(file.as_ref()).with_extension(""));
            }
            "build-depends" => self
                .dependencies
                .extend(field.parse_value(|text| Cursor::parse_list(text, Dependency::parse))?),
            "mixins" => self
                .mixins
                .extend(field.parse_value(|text| Cursor::parse_list(text, Mixin::parse))?),
            "reexported-modules" => self
                .reexports
                .extend(field.parse_value(|text| Cursor::parse_list(text, ModuleAlias::parse))?),
            "buildable" => self.is_unbuildable |= !field.parse_boolean()?,
            INFER_EXPOSED_MODULES => self.infers_exposed_modules = true,
            _ => {}
        }
        Ok(())
    }

    fn apply_ghc_options(&mut self) {
        for option in &self.ghc_options {
            if let Some(directories) = option.strip_prefix("-i") {
                let paths = directories.split(':').map(|path| self.package_directory.join(path));
                let paths = paths.filter(|path| !directories.is_empty() && path.is_dir());
                self.source_roots.extend(paths.map(|path| normalize_path(&path)));
            } else {
                _ = self.extensions.apply_flag(option);
            }
        }
    }

    /// Whether the components that depend on this library can import its own `module`.
    pub(super) fn exposes_module(&self, module: &str) -> bool {
        self.exposed_modules.contains(module)
            || self.infers_exposed_modules && !self.other_modules.contains(module)
    }

    /// Scores how well `path` belongs to this component: whether the component lists the file, and the
    /// depth of the source root. `None` if no source root contains `path`.
    pub(super) fn score_ownership(&self, path: &Path) -> Option<(bool, usize)> {
        let score_root = |root: &PathBuf| {
            let file = path.strip_prefix(root).ok()?.with_extension("");
            let module = file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, ".");
            let is_listed = self.main_file.as_ref() == Some(&file)
                || self.exposed_modules.contains(&module)
                || self.other_modules.contains(&module);
            let is_setup_script = module == "Setup" && *root == self.package_directory;
            let score = (is_listed, root.components().count());
            (is_listed || !is_setup_script).then_some(score)
        };
        self.source_roots.iter().filter_map(score_root).max()
    }
}
