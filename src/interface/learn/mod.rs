//! Learns interfaces from the user's toolchain: `typedbg interface`.
//!
//! ```text
//! target → toolchain → installed units → selection → generator's dump → canonical names → archive
//! ```

mod canonical_names;
mod dump;
mod generator;
mod process;
mod report;
mod selection;
mod target;
#[cfg(test)]
mod tests;
mod toolchain;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::Path;

use self::dump::Unit;
use self::generator::Generator;
pub use self::process::{Monitor, Progress};
pub use self::report::LearnReport;
use self::selection::Selection;
pub(super) use self::target::compute_plan_hash;
use self::toolchain::Toolchain;
use super::archive::{Archive, PackageRecord, Summary};
use super::data_directory::{DataDirectory, compute_fingerprint, replace_file};
use super::error::InterfaceError;
use super::model_view::normalize_package;
use crate::project::{Projects, VersionRange};
use crate::source::InternedString;

const BUNDLED_PACKAGES: &str = include_str!("../../../assets/interfaces/packages.txt");

/// Learns the dependencies of the project that contains `directory`, or outside a project the
/// installed versions of the bundled packages, together with the packages that expose `modules`.
pub fn learn_interfaces(
    directory: &Path,
    modules: &[String],
    monitor: Monitor,
) -> Result<LearnReport, InterfaceError> {
    if let Some(invalid) = modules.iter().find(|module| !is_module_name(module)) {
        return Err(InterfaceError::InvalidModule(invalid.clone()));
    }
    let (data, projects) = (DataDirectory::find()?, Projects::default());
    let directory = std::path::absolute(directory)?;
    let root = target::find_root(&projects, &directory);
    let path = data.get_archive_path(root.as_deref());
    let _lock = lock_archive(&path, monitor)?;
    let previous = Archive::open(&path)?.map_or_default(|archive| archive.get_summary());

    let toolchain = root.as_deref().map_or_default(Toolchain::find);
    let generator =
        Generator::prepare(&toolchain, &data, root.as_deref().unwrap_or(&directory), monitor)?;
    let units = generator.list_units()?;
    let version = generator.compiler_version.parse().unwrap_or_default();
    let components = root.as_ref().map_or_default(|root| projects.get_components(root, &version));
    let mut report = LearnReport {
        compiler_version: generator.compiler_version.clone(),
        build_command: toolchain.build_command,
        ..LearnReport::default()
    };

    let mut selection = Selection::new(&units, &toolchain.planned_units);
    for (name, range) in target::list_dependencies(&components) {
        if !selection.add_package(name, range) {
            report.missing_packages.push(name.to_owned());
        }
    }
    if components.is_empty() {
        add_default_packages(&mut selection, &units);
    }
    selection.add_package("base", &VersionRange::ANY);
    let mut modules: BTreeSet<_> =
        modules.iter().map(|module| InternedString::from(module.as_str())).collect();
    for &module in &modules {
        let package = selection.add_module(module).map(|unit| unit.package);
        report.requested_modules.push((module, package));
    }
    if !modules.is_empty() && report.requested_modules.iter().all(|module| module.1.is_none()) {
        return Ok(report);
    }
    modules.extend(previous.requested_modules);
    modules.retain(|&module| selection.add_module(module).is_some());
    // A learned version of a package hides the bundled one, so it must be complete.
    selection
        .promote_dependencies(|unit| BUNDLED_PACKAGES.lines().any(|name| unit.package == name));

    let plan_hash = root.as_ref().map_or_default(|root| compute_plan_hash(root, &components));
    let summary = create_summary(&generator, &selection, plan_hash, Vec::from_iter(modules));
    report.is_up_to_date = summary.fingerprint == previous.fingerprint;
    if !report.is_up_to_date {
        let bytes;
        (bytes, report.failures) =
            generate_archive(&generator, &units, &selection, summary, monitor)?;
        monitor.check_cancellation()?;
        replace_file(&path, &bytes)?;
    }
    report.package_count = selection.roots.iter().filter(|unit| unit.is_main_library).count();
    report.module_count = selection.roots.iter().map(|unit| unit.exposed_modules.len()).sum();
    Ok(LearnReport { project_root: root, path: Some(path), ..report })
}

/// Returns the contents of `assets/interfaces/bundle.bin` for the GHC on the `PATH`.
pub fn generate_bundle(monitor: Monitor) -> Result<Vec<u8>, InterfaceError> {
    let data = DataDirectory::find()?;
    let generator = Generator::prepare(&Toolchain::default(), &data, Path::new("."), monitor)?;
    let units = generator.list_units()?;
    let mut selection = Selection::new(&units, &[]);
    for name in BUNDLED_PACKAGES.lines() {
        if !selection.add_package(name, &VersionRange::ANY) {
            return Err(InterfaceError::UnknownPackage(name.to_owned()));
        }
    }
    let summary = create_summary(&generator, &selection, InternedString::default(), Vec::new());
    let (bytes, failures) = generate_archive(&generator, &units, &selection, summary, monitor)?;
    let errors = LearnReport { failures, ..LearnReport::default() }.list_errors();
    match errors.is_empty() {
        true => Ok(bytes),
        false => {
            Err(InterfaceError::Process { task: "read all modules", output: errors.join("\n") })
        }
    }
}

/// Adds the packages of the environment file, if GHC uses one, and the bundled ones.
fn add_default_packages<'a>(selection: &mut Selection<'a>, units: &'a [Unit]) {
    let preloaded_units = units.iter().filter(|unit| unit.is_preloaded);
    for name in preloaded_units.map(|unit| unit.package.as_str()).chain(BUNDLED_PACKAGES.lines()) {
        selection.add_package(name, &VersionRange::ANY);
    }
}

/// Waits until no other run writes the archive at `path`, whose requested modules would be lost.
fn lock_archive(path: &Path, monitor: Monitor) -> Result<File, InterfaceError> {
    let create_error = |source| InterfaceError::Write { path: path.to_owned(), source };
    fs::create_dir_all(path.parent().unwrap_or(path)).map_err(create_error)?;
    let lock = File::create(path.with_extension("lock")).map_err(create_error)?;
    while matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        monitor.start_task("Waiting for another run");
        monitor.check_cancellation()?;
        std::thread::sleep(process::POLL_INTERVAL);
    }
    Ok(lock)
}

fn create_summary(
    generator: &Generator,
    selection: &Selection,
    plan_hash: InternedString,
    requested_modules: Vec<InternedString>,
) -> Summary {
    let units = selection.roots.iter().chain(selection.closure.values());
    let mut inputs: Vec<_> =
        units.flat_map(|unit| [unit.id, unit.version, unit.abi_hash]).collect();
    inputs.extend(requested_modules.iter().copied().chain([plan_hash]));
    // The hash of a `InternedString` may differ between processes.
    let inputs: Vec<_> = inputs.iter().map(InternedString::as_str).collect();
    let fingerprint = compute_fingerprint((inputs, generator::SOURCES, BUNDLED_PACKAGES));
    let compiler_version = generator.compiler_version.as_str().into();
    Summary { compiler_version, fingerprint, plan_hash, requested_modules }
}

/// Returns the archive for `selection`, and the first error of each module that has one.
fn generate_archive(
    generator: &Generator,
    units: &[Unit],
    selection: &Selection,
    summary: Summary,
    monitor: Monitor,
) -> Result<(Vec<u8>, BTreeMap<InternedString, InternedString>), InterfaceError> {
    let output = generator.dump_units(&selection.roots)?;
    monitor.start_task("Indexing the interfaces");
    let (mut contents, failures) = dump::parse_dump(&output, units, &Archive::get_bundle())?;
    contents.summary = summary;
    if !failures.is_empty() {
        // The next run must try these modules again.
        contents.summary.fingerprint = compute_fingerprint(&output);
    }
    let find_root = |package: &str| {
        selection.roots.iter().position(|root| normalize_package(&root.package) == package)
    };
    for unit in selection.closure.values() {
        let is_complete = find_root(normalize_package(&unit.package)).is_some();
        contents
            .packages
            .insert(unit.package, PackageRecord { version: unit.version, is_complete });
    }
    contents.modules.sort_by_cached_key(|module| (find_root(&module.name.package), module.name));
    contents.modules.dedup_by_key(|module| module.name);
    let failures = failures.into_iter().rev().map(|(module, message)| (module.name, message));
    Ok((contents.encode(), failures.collect()))
}

fn is_module_name(text: &str) -> bool {
    text.split('.').all(|part| {
        part.starts_with(char::is_uppercase)
            && part.chars().all(|next| next.is_alphanumeric() || matches!(next, '_' | '\''))
    })
}
