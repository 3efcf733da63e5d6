//! Translates a `package.yaml` to the outline of the `.cabal` file that hpack generates from it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::component::INFER_EXPOSED_MODULES;
use super::error::{Location, ManifestError, ManifestReader};
use super::outline::{Entry, parse_outline};
use super::yaml::{Node, Value, YamlLoader};
use crate::syntax::ast::split_entry_point;

type Result<T> = std::result::Result<T, ManifestError>;

/// hpack's fields that are lists of strings, each with the name of its cabal field.
const LIST_FIELDS: [(&str, &str); 12] = [
    ("source-dirs", "hs-source-dirs"),
    ("language", "default-language"),
    ("default-extensions", "default-extensions"),
    ("ghc-options", "ghc-options"),
    ("cpp-options", "cpp-options"),
    ("include-dirs", "include-dirs"),
    ("buildable", "buildable"),
    ("exposed-modules", "exposed-modules"),
    ("generated-exposed-modules", "exposed-modules"),
    ("other-modules", "other-modules"),
    ("generated-other-modules", "other-modules"),
    ("reexported-modules", "reexported-modules"),
];

/// hpack's mappings of named components, each with the name of its cabal section.
const NAMED_SECTIONS: [(&str, &str); 4] = [
    ("internal-libraries", "library"),
    ("executables", "executable"),
    ("tests", "test-suite"),
    ("benchmarks", "benchmark"),
];

pub(super) fn translate_hpack_file(path: &Path, reader: &mut ManifestReader) -> Result<Vec<Entry>> {
    let (mut loader, start) = (YamlLoader::new(reader), Location::new(path));
    let root = loader.load_file(path, &start, 0)?;
    let layers = expand_defaults(&root, &mut loader, 0)?;
    let get_text = |key| root.get(key).and_then(|node| node.get_text());
    let directory_name = start.get_directory().file_name().unwrap_or_default().to_string_lossy();
    let mut entries = vec![
        Entry::new_field("name", get_text("name").unwrap_or(&directory_name), &start),
        Entry::new_field("version", get_text("version").unwrap_or("0.0.0"), &start),
    ];
    for (name, flag) in root.get("flags").map_or(&[][..], |flags| flags.get_entries()) {
        let default = flag.get("default").map(|node| translate_field("default", node));
        let children = default.into_iter().collect::<Result<_>>()?;
        entries.push(Entry::new_section("flag", name, children, &flag.location));
    }
    let mut sections = Vec::new();
    for kind in ["library", "executable"] {
        sections.extend(root.get(kind).map(|node| (kind, "", node)));
    }
    for (key, kind) in NAMED_SECTIONS {
        let named = root.get(key).into_iter().flat_map(|node| node.get_entries());
        sections.extend(named.map(|(name, node)| (kind, name.as_str(), node)));
    }
    if sections.is_empty() {
        return Err(start.make_error("the package has no library, executable or test suite"));
    }
    let mut shared = vec![Entry::new_field("default-language", "Haskell2010", &start)];
    for layer in &layers {
        translate_fields(layer, &mut shared)?;
    }
    for (kind, name, node) in sections {
        loader.check_limits(shared.len(), 0, &node.location)?;
        let (mut fields, own_layers) = (shared.clone(), expand_defaults(node, &mut loader, 0)?);
        for layer in &own_layers {
            translate_fields(layer, &mut fields)?;
        }
        if kind == "library" && node.get("exposed-modules").is_none() {
            fields.push(Entry::new_field(INFER_EXPOSED_MODULES, "", &node.location));
        }
        apply_verbatim(&own_layers, &mut fields, loader.reader);
        entries.push(Entry::new_section(kind, name, fields, &node.location));
    }
    apply_verbatim(&layers, &mut entries, loader.reader);
    Ok(entries)
}

/// Returns the documents that the `defaults` of `section` name, transitively, and then `section`.
fn expand_defaults(
    section: &Rc<Node>,
    loader: &mut YamlLoader,
    depth: usize,
) -> Result<Vec<Rc<Node>>> {
    if matches!(section.value, Value::Scalar(_) | Value::Sequence(_)) {
        return Err(section.location.make_error("expected a mapping"));
    }
    let mut layers = Vec::new();
    for reference in section.get_list("defaults") {
        let document =
            loader.load_file(&locate_defaults(reference)?, &reference.location, depth)?;
        layers.extend(expand_defaults(&document, loader, depth + 1)?);
    }
    layers.push(section.clone());
    Ok(layers)
}

/// Returns the path of a local defaults file, or of hpack's cached copy of one on GitHub.
fn locate_defaults(reference: &Node) -> Result<PathBuf> {
    let get_text = |key| reference.get(key).and_then(|node| node.get_text());
    if let Some(path) = get_text("local") {
        return Ok(reference.location.get_directory().join(path));
    }
    let short_form = reference.get_text().and_then(|text| text.split_once('@'));
    let (repository, revision) = (short_form.or(get_text("github").zip(get_text("ref"))))
        .ok_or_else(|| reference.location.make_error("expected `local`, or `github` and `ref`"))?;
    let cache = std::env::home_dir().unwrap_or_default().join(".hpack/defaults");
    let file = get_text("path").unwrap_or(".hpack/defaults.yaml");
    Ok(cache.join(repository).join(revision).join(file))
}

fn translate_field(name: &str, node: &Node) -> Result<Entry> {
    let value = match node.expect_text()? {
        path if name.ends_with("-dirs") || name == "main-is" => format!("{path:?}"),
        text => text.to_owned(),
    };
    Ok(Entry::new_field(name, value, &node.location))
}

/// Appends the cabal fields for the keys of `section` to `fields`.
fn translate_fields(section: &Node, fields: &mut Vec<Entry>) -> Result<()> {
    if section.get("language").is_some() {
        fields.retain(|field| field.name != "default-language");
    }
    for (key, name) in LIST_FIELDS {
        for item in section.get_list(key) {
            fields.push(translate_field(name, item)?);
        }
    }
    if let Some(node) = section.get("main") {
        translate_main(node, fields)?;
    }
    if let Some(node) = section.get("dependencies") {
        translate_dependencies(node, fields)?;
    }
    section.get_list("when").iter().try_for_each(|node| translate_conditional(node, fields))
}

/// Translates `main`, which is a file, a module or a qualified function.
fn translate_main(node: &Node, fields: &mut Vec<Entry>) -> Result<()> {
    let text = node.expect_text()?;
    if text.ends_with(".hs") || text.ends_with(".lhs") || text.contains('/') {
        fields.push(translate_field("main-is", node)?);
    } else {
        let file = split_entry_point(text).0.replace('.', "/") + ".hs";
        fields.push(Entry::new_field("main-is", file, &node.location));
        fields.push(Entry::new_field("ghc-options", format!("-main-is {text}"), &node.location));
    }
    Ok(())
}

/// Translates `dependencies`: a list of strings or of objects, or a mapping from package names.
fn translate_dependencies(node: &Rc<Node>, fields: &mut Vec<Entry>) -> Result<()> {
    if let Value::Mapping(entries) = &node.value {
        return entries
            .iter()
            .try_for_each(|(name, details)| add_dependency(name, details, fields));
    }
    for item in node.get_items() {
        match item.get("name") {
            Some(name) => add_dependency(name.expect_text()?, item, fields)?,
            None => fields.push(translate_field("build-depends", item)?),
        }
    }
    Ok(())
}

fn add_dependency(name: &str, details: &Rc<Node>, fields: &mut Vec<Entry>) -> Result<()> {
    let range = details.get("version").unwrap_or(details).get_text().unwrap_or_default();
    let operator = if range.starts_with(char::is_numeric) { "==" } else { "" };
    let value = format!("{name} {operator}{range}");
    fields.push(Entry::new_field("build-depends", value, &details.location));
    for mixin in details.get_list("mixin") {
        let value = format!("{name} {}", mixin.expect_text()?);
        fields.push(Entry::new_field("mixins", value, &mixin.location));
    }
    Ok(())
}

fn translate_conditional(node: &Rc<Node>, fields: &mut Vec<Entry>) -> Result<()> {
    let condition = node.get("condition");
    let condition =
        condition.ok_or_else(|| node.location.make_error("`when` has no `condition`"))?;
    let branches = [("if", node.get("then").or(Some(node))), ("else", node.get("else"))];
    for (name, branch) in branches {
        let mut children = Vec::new();
        branch.map(|branch| translate_fields(branch, &mut children)).transpose()?;
        let text = condition.expect_text()?;
        fields.push(Entry::new_section(name, text, children, &condition.location));
    }
    Ok(())
}

/// Applies each `verbatim` of `layers`: a string is cabal text, and a mapping replaces fields.
fn apply_verbatim(layers: &[Rc<Node>], entries: &mut Vec<Entry>, reader: &mut ManifestReader) {
    for item in layers.iter().flat_map(|layer| layer.get_list("verbatim")) {
        if let Some(text) = item.get_text() {
            entries.extend(parse_outline(text, &item.location, reader));
        }
        for (name, value) in item.get_entries() {
            entries.retain(|entry| !entry.name.eq_ignore_ascii_case(name));
            entries
                .extend(value.get_text().map(|text| Entry::new_field(name, text, &value.location)));
        }
    }
}
