//! `cabal.project` and `stack.yaml`: the packages of a project, and the flags and options for them.

use std::path::{Path, PathBuf};

use super::condition::{ConditionContext, FlagAssignment};
use super::error::{Location, MAX_DEPTH, ManifestError, ManifestReader};
use super::outline::{Entry, parse_outline, select_entries};
use super::path::{CABAL_LOCAL_FILE, CABAL_PROJECT_FILE, is_cabal_file, normalize_path};
use super::version::Version;
use super::yaml::YamlLoader;

/// Maximum number of patterns that the braces of one entry of `packages` expand to.
const MAX_PATTERN_COUNT: usize = 1_000;

/// The `flags` and `ghc-options` fields of a project.
#[derive(Debug, Default)]
pub(super) struct PackageOverrides {
    /// Each field, with the name of its package; `*` stands for every package.
    fields: Vec<(String, Entry)>,
}

impl PackageOverrides {
    pub fn get_fields(&self, package: &str, name: &str) -> impl Iterator<Item = &Entry> {
        let fields = self.fields.iter().filter(move |(owner, _)| owner == "*" || owner == package);
        fields.map(|(_, field)| field).filter(move |field| field.name == name)
    }

    pub fn get_flags(&self, package: &str) -> FlagAssignment {
        let parse_flag = |flag: String| {
            (flag.trim_start_matches(['+', '-']).to_lowercase(), !flag.starts_with('-'))
        };
        self.get_fields(package, "flags").flat_map(Entry::split_list).map(parse_flag).collect()
    }

    fn add_field(&mut self, package: &str, field: Entry) {
        self.fields.push((package.to_owned(), field));
    }
}

/// The contents of a project file.
#[derive(Debug, Default)]
pub(super) struct Listing {
    pub package_directories: Vec<PathBuf>,
    pub overrides: PackageOverrides,
}

impl Listing {
    /// Reads the `cabal.project` or `stack.yaml` at `path`.
    pub fn read(path: &Path, compiler: &Version, reader: &mut ManifestReader) -> Self {
        let (mut listing, start) = (Self::default(), Location::new(path));
        if path.ends_with(CABAL_PROJECT_FILE) {
            let root = start.get_directory();
            let local_file = Some(root.join(CABAL_LOCAL_FILE)).filter(|path| path.exists());
            for path in std::iter::once(path).chain(local_file.as_deref()) {
                listing.add_cabal_file(path, &Location::new(path), root, compiler, reader);
            }
        } else {
            let result = listing.add_stack_file(&start, reader);
            reader.report(result);
        }
        listing
    }

    fn add_cabal_file(
        &mut self,
        path: &Path,
        referrer: &Location,
        root: &Path,
        compiler: &Version,
        reader: &mut ManifestReader,
    ) {
        if reader.input_paths.len() > MAX_DEPTH {
            let message = format!("the imports are cyclic, or exceed the limit of {MAX_DEPTH}");
            return reader.add_error(referrer.make_error(message));
        }
        let source = reader.read_file(path, referrer);
        let Some(source) = reader.report(source) else { return };
        let entries = parse_outline(source.text(), &Location::new(path), reader);
        let context = ConditionContext { compiler, flags: FlagAssignment::default() };
        for entry in select_entries(&entries, &context, reader).active {
            match entry.name.as_str() {
                "packages" | "optional-packages" => {
                    let result = self.add_packages(entry, root);
                    reader.report(result);
                }
                "import" if !entry.value.contains("://") => {
                    let path = entry.location.get_directory().join(&entry.value);
                    self.add_cabal_file(&path, &entry.location, root, compiler, reader);
                }
                "flags" => self.overrides.add_field("*", entry.clone()),
                "constraints" => self.add_flag_constraints(entry),
                "package" | "program-options" => {
                    let package = if entry.value.is_empty() { "*" } else { &entry.value };
                    for field in select_entries(entry.get_children(), &context, reader).active {
                        self.overrides.add_field(package, field.clone());
                    }
                }
                _ => {}
            }
        }
    }

    /// Adds the constraints of `field` that have the form `package +flag -flag`.
    fn add_flag_constraints(&mut self, field: &Entry) {
        let constraints = field.value.split(',').map(str::trim);
        for (package, flags) in constraints.filter_map(|text| text.split_once(char::is_whitespace))
        {
            if flags.trim_start().starts_with(['+', '-']) {
                let field = Entry::new_field("flags", flags, &field.location);
                self.overrides.add_field(package.trim_start_matches("any."), field);
            }
        }
    }

    /// Adds the directories that the globs of `field` match.
    fn add_packages(&mut self, field: &Entry, root: &Path) -> Result<(), ManifestError> {
        let escaped_root = PathBuf::from(glob::Pattern::escape(&root.to_string_lossy()));
        for pattern in field.parse_value(expand_braces)? {
            // Only `*` is a wildcard, and it does not cross directories.
            let parts: Vec<_> = pattern.split('*').map(glob::Pattern::escape).collect();
            let absolute_pattern = escaped_root.join(parts.join("*").replace("**", "*"));
            let paths = field.parse_value(|_| {
                glob::glob(&absolute_pattern.to_string_lossy()).map_err(|error| error.to_string())
            })?;
            for mut path in paths.flatten() {
                if is_cabal_file(&path) {
                    path.pop();
                }
                self.package_directories.push(normalize_path(&path));
            }
        }
        Ok(())
    }

    fn add_stack_file(
        &mut self,
        start: &Location,
        reader: &mut ManifestReader,
    ) -> Result<(), ManifestError> {
        let document = YamlLoader::new(reader).load_file(&start.path, start, 0)?;
        let paths = document.get_list("packages").iter().filter_map(|item| item.get_text());
        let paths = paths.chain(document.get("packages").is_none().then_some("."));
        let directories = paths.map(|path| normalize_path(&start.get_directory().join(path)));
        self.package_directories.extend(directories);
        let get_entries = |key| document.get(key).into_iter().flat_map(|node| node.get_entries());
        for (package, flags) in get_entries("flags") {
            for (name, value) in flags.get_entries() {
                let sign =
                    if value.expect_text()?.eq_ignore_ascii_case("true") { '+' } else { '-' };
                let field = Entry::new_field("flags", format!("{sign}{name}"), &value.location);
                self.overrides.add_field(package, field);
            }
        }
        for (package, options) in get_entries("ghc-options") {
            let field = Entry::new_field("ghc-options", options.expect_text()?, &options.location);
            self.overrides.add_field(if package.starts_with('$') { "*" } else { package }, field);
        }
        Ok(())
    }
}

/// Splits a list of globs, and expands the alternatives `{a,b}` in each.
fn expand_braces(text: &str) -> Result<Vec<String>, String> {
    let (mut depth, mut is_quoted) = (0_usize, false);
    let is_separator = |character: char| {
        is_quoted ^= character == '"';
        depth = (depth + usize::from(character == '{')).saturating_sub((character == '}').into());
        depth == 0 && !is_quoted && (character == ',' || character.is_whitespace())
    };
    let mut patterns = Vec::new();
    for entry in text.split(is_separator).filter(|entry| !entry.is_empty()) {
        let (mut pending, mut pattern_count) = (vec![entry.trim_matches('"').to_owned()], 0);
        while let Some(pattern) = pending.pop() {
            let Some((prefix, rest)) = pattern.rsplit_once('{') else {
                patterns.push(pattern);
                continue;
            };
            let (alternatives, suffix) = rest.split_once('}').ok_or("a `{` is never closed")?;
            for alternative in alternatives.rsplit(',') {
                pattern_count += 1;
                if pattern_count > MAX_PATTERN_COUNT {
                    return Err(format!("a glob has more than {MAX_PATTERN_COUNT} alternatives"));
                }
                pending.push([prefix, alternative.trim(), suffix].concat());
            }
        }
    }
    Ok(patterns)
}
