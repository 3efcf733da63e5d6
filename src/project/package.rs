//! Turns the outline of a package description into components.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::component::{Component, ComponentKind};
use super::condition::{ConditionContext, FlagAssignment};
use super::error::{Location, ManifestReader};
use super::hpack::translate_hpack_file;
use super::listing::PackageOverrides;
use super::outline::{Entry, Selection, find_field, parse_outline, select_entries};
use super::path::is_cabal_file;
use super::version::Version;

const PROGRAM_SECTIONS: [&str; 4] = ["executable", "test-suite", "benchmark", "foreign-library"];
const OTHER_SECTIONS: [&str; 4] = ["common", "flag", "source-repository", "custom-setup"];
/// The fields by which a branch adds files to a component.
const FILE_FIELDS: [&str; 4] = ["hs-source-dirs", "exposed-modules", "other-modules", "main-is"];

/// Maximum number of inactive branches of one component whose files get their settings.
const MAX_VARIANT_COUNT: usize = 16;

/// Reads the outline of the first of `manifests` that can be read. A `.cabal` file beside a
/// `package.yaml` is generated from it and can be out of date, so it is only the fallback.
pub(super) fn read_package_outline(
    manifests: &[PathBuf],
    reader: &mut ManifestReader,
) -> Vec<Entry> {
    let mut cabal_files = manifests.iter().filter(|path| is_cabal_file(path));
    if let Some(path) = manifests.first().filter(|path| !is_cabal_file(path)) {
        let result = translate_hpack_file(path, reader);
        if let Some(entries) = reader.report(result) {
            return entries;
        }
    }
    let Some(path) = cabal_files.next() else { return Vec::new() };
    for other in cabal_files {
        let message = format!("a package has one .cabal file, and {} is used", path.display());
        reader.add_error(Location::new(other).make_error(message));
    }
    let (start, error_count) = (Location::new(path), reader.errors.len());
    let source = reader.read_file(path, &start);
    let Some(source) = reader.report(source) else { return Vec::new() };
    let entries = add_legacy_sections(parse_outline(source.text(), &start, reader));
    if reader.errors.len() == error_count && !entries.iter().any(is_component) {
        reader.add_error(start.make_error("the package has no library, executable or test suite"));
    }
    entries
}

fn is_component(entry: &Entry) -> bool {
    entry.children.is_some()
        && (entry.name == "library" || PROGRAM_SECTIONS.contains(&&*entry.name))
}

/// Converts the format before Cabal 1.2, in which the library's fields are at the top level and the
/// field `executable` starts each executable.
fn add_legacy_sections(mut entries: Vec<Entry>) -> Vec<Entry> {
    if entries.iter().any(|entry| entry.children.is_some()) {
        return entries;
    }
    let dependencies = find_field(&entries, "build-depends");
    let groups = entries.chunk_by(|_, next| next.name != "executable");
    let sections = groups.filter_map(|fields| {
        let is_executable = fields[0].name == "executable";
        let name = if is_executable { "executable" } else { "library" };
        let children = fields.iter().chain(dependencies).cloned().collect();
        (is_executable || find_field(fields, "exposed-modules").is_some())
            .then(|| Entry::new_section(name, "", children, &fields[0].location))
    });
    entries.extend(sections.collect::<Vec<_>>());
    entries
}

/// Returns the components that `entries` describe for the package in `directory`.
///
/// An inactive branch that adds files, such as the modules for another platform, gives an unbuildable
/// variant of its component, so that those files have settings too.
pub(super) fn build_components(
    entries: &[Entry],
    directory: &Path,
    overrides: &PackageOverrides,
    compiler: &Version,
    reader: &mut ManifestReader,
) -> Vec<Component> {
    let package_name =
        find_field(entries, "name").map_or("", |field| field.value.trim_matches('"'));
    let version = find_field(entries, "version").map(|field| field.parse_value(str::parse));
    let mut template = Component {
        package_name: package_name.to_owned(),
        package_version: version.and_then(|version| reader.report(version)).unwrap_or_default(),
        package_directory: directory.to_owned(),
        ..Component::default()
    };
    // cabal passes this edition to GHC if `default-language` is absent.
    _ = template.extensions.apply("Haskell98");
    let mut flags = read_flag_defaults(entries, reader);
    flags.extend(overrides.get_flags(package_name));
    let context = ConditionContext { compiler, flags };
    let mut common_sections = FxHashMap::default();
    let mut components = Vec::new();
    for section in entries.iter().filter(|entry| entry.children.is_some()) {
        let name = section.name.as_str();
        if name == "common" {
            let fields = collect_fields(section, &common_sections, &context, reader);
            common_sections.insert(section.value.as_str(), fields);
        } else if is_component(section) {
            let mut selection = collect_fields(section, &common_sections, &context, reader);
            selection.active.extend(overrides.get_fields(package_name, "ghc-options"));
            let kind = match (name, section.value.as_str()) {
                ("library", "") => ComponentKind::Library(package_name.to_owned()),
                ("library", library) => ComponentKind::Library(library.to_owned()),
                _ => ComponentKind::Program,
            };
            let component = Component { kind, ..template.clone() };
            components.push(component.clone().apply_fields(&selection.active, reader));
            let mut branches = selection.inactive_branches;
            branches.retain(|branch| adds_files(branch));
            for branch in branches.into_iter().take(MAX_VARIANT_COUNT) {
                let mut fields = collect_fields(branch, &common_sections, &context, reader).active;
                fields.splice(..0, selection.active.iter().copied());
                let variant = Component { is_unbuildable: true, ..component.clone() };
                components.push(variant.apply_fields(&fields, reader));
            }
        } else if !OTHER_SECTIONS.contains(&name) {
            reader.add_error(section.location.make_error(format!("`{name}` is not a section")));
        }
    }
    components
}

fn adds_files(entry: &Entry) -> bool {
    FILE_FIELDS.contains(&&*entry.name) || entry.get_children().iter().any(adds_files)
}

fn read_flag_defaults(entries: &[Entry], reader: &mut ManifestReader) -> FlagAssignment {
    let sections = entries.iter().filter(|entry| entry.name == "flag");
    let read_default = |section: &Entry| {
        let field = find_field(section.get_children(), "default");
        let value = field.and_then(|field| reader.report(field.parse_boolean()));
        (section.value.to_lowercase(), value.unwrap_or(true))
    };
    sections.map(read_default).collect()
}

/// Selects the fields of `section`, with each `import` replaced by the imported fields.
fn collect_fields<'a>(
    section: &'a Entry,
    common_sections: &FxHashMap<&str, Selection<'a>>,
    context: &ConditionContext,
    reader: &mut ManifestReader,
) -> Selection<'a> {
    let mut selection = select_entries(section.get_children(), context, reader);
    // Without deduplication, sections that import each other twice grow exponentially.
    let mut visited = FxHashSet::default();
    let mut is_new = |entry: &&Entry| visited.insert(std::ptr::from_ref(*entry));
    for entry in std::mem::take(&mut selection.active) {
        if entry.children.is_some() {
            let message = format!("expected `:` after the field name `{}`", entry.name);
            reader.add_error(entry.location.make_error(message));
        } else if entry.name != "import" {
            selection.active.push(entry);
        } else {
            for name in entry.split_list() {
                let Some(imported) = common_sections.get(name.as_str()) else {
                    let message = format!("the common section `{name}` is not defined above");
                    reader.add_error(entry.location.make_error(message));
                    continue;
                };
                selection.active.extend(imported.active.iter().copied().filter(&mut is_new));
                let branches = imported.inactive_branches.iter().copied();
                selection.inactive_branches.extend(branches.filter(&mut is_new));
            }
        }
    }
    selection
}
