//! The headers of cabal scripts and stack scripts.

use std::path::Path;

use super::component::Component;
use super::cursor::split_tokens;
use super::error::{Location, ManifestReader};
use super::listing::PackageOverrides;
use super::outline::{Entry, parse_outline};
use super::package::build_components;
use super::version::Version;
use crate::source::Source;

const CABAL_MARKER: &str = "{- cabal:";

/// Returns the component that the header of `source` describes, if it is a script in `directory`.
pub(super) fn read_script_header(
    source: &Source,
    directory: &Path,
    compiler: &Version,
    reader: &mut ManifestReader,
) -> Option<Component> {
    let fields = read_cabal_header(source, reader).or_else(|| read_stack_header(source))?;
    let section = Entry::new_section("executable", "script", fields, &Location::new(source.path()));
    build_components(&[section], directory, &PackageOverrides::default(), compiler, reader).pop()
}

fn read_cabal_header(source: &Source, reader: &mut ManifestReader) -> Option<Vec<Entry>> {
    let text = source.text();
    let mut markers = memchr::memmem::find_iter(text.as_bytes(), CABAL_MARKER);
    let offset = markers.find(|&offset| offset == 0 || text[..offset].ends_with('\n'))?;
    let start = Location::new(source.path()).with_line(source.line_of(offset as u32));
    let header = text[offset + CABAL_MARKER.len()..].split_once("-}")?.0;
    let mut fields = vec![Entry::new_field("default-language", "Haskell2010", &start)];
    fields.extend(parse_outline(header, &start, reader));
    Some(fields)
}

/// Reads the options comment, `-- stack ...` or `{- stack ... -}`, which is first or follows `#!`.
fn read_stack_header(source: &Source) -> Option<Vec<Entry>> {
    let after_shebang = source.text().strip_prefix("#!").and_then(|text| text.split_once('\n'));
    let text = after_shebang.map_or(source.text(), |(_, rest)| rest.trim_start());
    let comment = match text.strip_prefix("{-") {
        Some(rest) => rest.split_once("-}")?.0,
        None => text.strip_prefix("--")?.lines().next()?,
    };
    let command = comment.trim_start().strip_prefix("stack")?.strip_prefix(char::is_whitespace)?;
    // Without `#!`, a comment such as `-- stack machine` is more likely to be prose.
    let is_command = |word: &str| word.starts_with("--") || word == "script" || word == "runghc";
    if after_shebang.is_none() && !command.split_whitespace().any(is_command) {
        return None;
    }
    let command = command.replace("-options=", "-options ").replace("--package=", "--package ");
    let start = Location::new(source.path()).with_line(2);
    // stack runs GHC directly, so the edition is GHC's default.
    let mut fields = vec![Entry::new_field("default-language", "GHC2021", &start)];
    let mut arguments = split_tokens(&command, false).into_iter();
    while let Some(argument) = arguments.next() {
        let (name, value) = match argument.as_str() {
            "--package" => ("build-depends", arguments.next()?),
            "--ghc-options" => ("ghc-options", arguments.next()?),
            "--" => ("ghc-options", arguments.by_ref().collect::<Vec<_>>().join(" ")),
            _ if argument.starts_with("-X") => ("ghc-options", argument),
            _ => continue,
        };
        fields.push(Entry::new_field(name, value, &start));
    }
    Some(fields)
}
