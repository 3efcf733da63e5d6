//! What the preprocessor is given besides the text: options, include directories and versions.

use std::path::PathBuf;

use crate::project::{Settings, Version};

/// The project and the toolchain for which a file is preprocessed.
pub struct Environment<'a> {
    pub settings: &'a Settings,
    pub compiler: &'a Version,
    /// Returns the version of an installed package.
    pub find_installed_version: &'a dyn Fn(&str) -> Option<Version>,
}

impl Environment<'_> {
    /// Whether the file's component sees the version macros of `package`; `None` without a component.
    pub(super) fn is_dependency(&self, package: &str) -> Option<bool> {
        let component = self.settings.component.as_ref()?;
        let mut dependencies = component.dependencies.iter();
        Some(
            component.package_name == package || dependencies.any(|entry| entry.package == package),
        )
    }

    pub(super) fn find_package_version(&self, package: &str) -> Option<Version> {
        let mut components = self.settings.get_local_components().iter();
        let local = components.find(|component| component.package_name == package);
        let version = local.map(|component| component.package_version.clone());
        version.or_else(|| (self.find_installed_version)(package))
    }
}

/// The command-line options that concern preprocessing.
#[derive(Default)]
pub(super) struct PreprocessorOptions {
    /// Each `-D` and `-U`, as a directive.
    pub directives: String,
    pub include_directories: Vec<PathBuf>,
    /// The program that `-pgmP` runs in place of the C preprocessor.
    pub custom_c_preprocessor: Option<String>,
    /// The program that rewrites the whole source: that of `-F -pgmF`, or for a literate file `-pgmL`.
    pub source_preprocessor: Option<String>,
}

impl PreprocessorOptions {
    /// Reads the options of the file's component, and then `pragma_options`.
    pub fn new(settings: &Settings, pragma_options: &[String], is_literate: bool) -> Self {
        let (mut options, mut filter, mut is_filter_enabled) = (Self::default(), None, false);
        let component = settings.component.as_deref();
        let directory = component.map_or_default(|component| component.package_directory.clone());
        options
            .include_directories
            .extend(component.iter().flat_map(|c| c.include_directories.clone()));
        let arguments = component.iter().flat_map(|c| c.cpp_options.iter().chain(&c.ghc_options));
        let arguments = arguments.chain(pragma_options).filter(|argument| *argument != "-optP");
        let mut arguments = arguments.map(|argument| argument.trim_start_matches("-optP"));
        while let Some(argument) = arguments.next() {
            is_filter_enabled |= argument == "-F";
            let flags = ["-D", "-U", "-I", "-include", "-pgmP", "-pgmF", "-pgmL"];
            let Some(flag) = flags.into_iter().find(|flag| argument.starts_with(flag)) else {
                continue;
            };
            let attached = Some(argument[flag.len()..].trim_start_matches('='));
            let value = attached.filter(|value| !value.is_empty()).or_else(|| arguments.next());
            let value = value.unwrap_or_default();
            match flag {
                "-D" => {
                    let (name, body) = value.split_once('=').unwrap_or((value, "1"));
                    options.directives.push_str(&format!("#define {name} {body}\n"));
                }
                "-U" => options.directives.push_str(&format!("#undef {value}\n")),
                "-I" => options.include_directories.push(directory.join(value)),
                "-include" => {
                    let path = Some(directory.join(value)).filter(|path| path.is_file());
                    let path = path.unwrap_or_else(|| value.into());
                    options.directives.push_str(&format!("#include \"{}\"\n", path.display()));
                }
                "-pgmP" => options.custom_c_preprocessor = Some(value.to_owned()),
                "-pgmF" => filter = Some(value.to_owned()),
                _ => options.source_preprocessor = is_literate.then(|| value.to_owned()),
            }
        }
        options.source_preprocessor =
            options.source_preprocessor.or(filter.filter(|_| is_filter_enabled));
        options
    }
}
