//! The modules that cabal generates for a package: `Paths_p` and `PackageInfo_p`.

use super::component::Component;
use crate::source::Source;

const PATHS_SIGNATURES: &[(&str, &str)] = &[
    ("version", "Version"),
    ("getBinDir", "IO FilePath"),
    ("getLibDir", "IO FilePath"),
    ("getDynLibDir", "IO FilePath"),
    ("getDataDir", "IO FilePath"),
    ("getLibexecDir", "IO FilePath"),
    ("getSysconfDir", "IO FilePath"),
    ("getDataFileName", "FilePath -> IO FilePath"),
];

const PACKAGE_INFO_SIGNATURES: &[(&str, &str)] = &[
    ("name", "String"),
    ("version", "Version"),
    ("synopsis", "String"),
    ("copyright", "String"),
    ("homepage", "String"),
];

/// Returns a module with the signatures of `module`, if cabal generates it for `component`.
pub(super) fn generate_module(component: &Component, module: &str) -> Option<Source> {
    let (signatures, package) = match module.split_once('_')? {
        ("Paths", package) => (PATHS_SIGNATURES, package),
        ("PackageInfo", package) => (PACKAGE_INFO_SIGNATURES, package),
        _ => return None,
    };
    if package != component.package_name.replace('-', "_") {
        return None;
    }
    let mut text = format!("module {module} where\n\nimport Data.Version (Version)\n");
    text.extend(
        signatures.iter().map(|(name, ty)| format!("\n{name} :: {ty}\n{name} = undefined\n")),
    );
    let directory = component.package_directory.join("dist-newstyle/autogen");
    Some(Source::new(directory.join(module).with_extension("hs"), text))
}
