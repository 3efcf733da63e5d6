//! The result of `typedbg interface`, and its text.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use crate::source::InternedString;

#[derive(Debug, Default)]
pub struct LearnReport {
    pub(super) compiler_version: String,
    pub(super) project_root: Option<PathBuf>,
    /// The archive, or `None` if nothing was learned.
    pub(super) path: Option<PathBuf>,
    pub(super) is_up_to_date: bool,
    pub(super) package_count: usize,
    pub(super) module_count: usize,
    /// Each module that the user named, with its package if one exposes it.
    pub(super) requested_modules: Vec<(InternedString, Option<InternedString>)>,
    pub(super) missing_packages: Vec<String>,
    pub(super) build_command: &'static str,
    /// The first error that GHC reported in each module.
    pub(super) failures: BTreeMap<InternedString, InternedString>,
}

impl LearnReport {
    /// Returns a message for each part that could not be learned.
    pub fn list_errors(&self) -> Vec<String> {
        let unknown_modules =
            self.requested_modules.iter().filter(|(_, package)| package.is_none());
        let unknown_modules = unknown_modules.map(|(module, _)| {
            format!(
                "no package installed for this GHC exposes the module {module}; install its package"
            )
        });
        let missing_packages = (!self.missing_packages.is_empty()).then(|| {
            format!(
                "these dependencies are not built: {}; run `{}`, then `typedbg interface` again",
                self.missing_packages.join(", "),
                self.build_command
            )
        });
        let failures = self.failures.iter();
        let failures =
            failures.map(|(module, message)| format!("GHC cannot read {module}: {message}"));
        unknown_modules.chain(missing_packages).chain(failures).collect()
    }

    /// Returns whether a module that the user named was not learned.
    pub fn has_unknown_module(&self) -> bool {
        let is_unknown = |(module, package): &(InternedString, Option<_>)| {
            package.is_none() || self.failures.contains_key(module)
        };
        self.requested_modules.iter().any(is_unknown)
    }
}

/// Describes what was learned, with a line feed after each line.
impl fmt::Display for LearnReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(path) = &self.path else { return Ok(()) };
        for (module, package) in &self.requested_modules {
            if let Some(package) = package.filter(|_| !self.failures.contains_key(module)) {
                writeln!(formatter, "Learned {module} from {package}")?;
            }
        }
        let Self { module_count, package_count, compiler_version, .. } = self;
        let action = if self.is_up_to_date { "Up to date:" } else { "Learned" };
        write!(formatter, "{action} {module_count} modules of {package_count} packages ")?;
        match &self.project_root {
            Some(root) => {
                writeln!(formatter, "from GHC {compiler_version}, for {}", root.display())?
            }
            None => writeln!(formatter, "from GHC {compiler_version}, as the default")?,
        }
        writeln!(formatter, "Saved in {}", path.display())
    }
}
