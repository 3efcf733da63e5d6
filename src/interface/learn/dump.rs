//! Parses the generator's output: lines of a label and space-separated tokens.
//!
//! A number is decimal. A string is `'text`, or `"` and comma-separated code points. A module is a
//! unit id and a string. A name is a key that a `name` line defines, or a string for built-in syntax.

use std::str::Split;

use rustc_hash::FxHashMap;

use super::canonical_names::{Definition, canonicalize_names, normalize_module};
use crate::interface::archive::{Archive, ArchiveContents};
use crate::interface::codec::{Codec, Reader, Writer, implement_struct_codecs};
use crate::interface::error::InterfaceError;
use crate::interface::model::{
    FamilyInstanceRecord, InstanceRecord, ModuleName, ModuleRecord, OriginalName,
};
use crate::interface::model_view::normalize_package;
use crate::source::InternedString;

/// An installed library.
#[derive(Clone, Debug, Default)]
pub(super) struct Unit {
    pub id: InternedString,
    pub package: InternedString,
    pub version: InternedString,
    pub abi_hash: InternedString,
    pub is_main_library: bool,
    /// Whether GHC uses it by default, or because an environment file names it or a dependent.
    pub is_preloaded: bool,
    pub dependencies: Vec<InternedString>,
    pub exposed_modules: Vec<InternedString>,
}

implement_struct_codecs! {
    Unit {
        id, package, version, abi_hash, is_main_library, is_preloaded, dependencies, exposed_modules
    }
}

#[derive(Default)]
struct Symbols<'a> {
    /// The package of each unit id.
    packages: FxHashMap<InternedString, InternedString>,
    names: FxHashMap<&'a str, Definition>,
}

impl<'a> Symbols<'a> {
    fn decode_line<T: Codec>(&self, tokens: &str) -> Result<T, InterfaceError> {
        let mut reader = TokenReader { tokens: tokens.split(' '), symbols: self };
        let value = T::decode(&mut reader).filter(|_| reader.tokens.next().is_none());
        value.ok_or_else(|| InterfaceError::MalformedOutput(tokens.to_owned()))
    }

    /// Decodes the lines of `output` that have `label`.
    fn decode_lines<T: Codec>(&self, output: &str, label: &str) -> Result<Vec<T>, InterfaceError> {
        select_lines(output, label).map(|tokens| self.decode_line(tokens)).collect()
    }
}

fn select_lines<'a>(output: &'a str, label: &str) -> impl Iterator<Item = &'a str> {
    output.lines().filter_map(move |line| line.strip_prefix(label)?.strip_prefix(' '))
}

struct TokenReader<'a> {
    tokens: Split<'a, char>,
    symbols: &'a Symbols<'a>,
}

impl Reader for TokenReader<'_> {
    fn read_number(&mut self) -> Option<u32> {
        self.tokens.next()?.parse().ok()
    }

    fn read_string(&mut self) -> Option<InternedString> {
        match self.tokens.next()?.split_at_checked(1)? {
            ("'", text) => Some(text.into()),
            ("\"", codes) => {
                // A Haskell string can have a surrogate, which a Rust string cannot.
                let parse = |code: &str| {
                    code.parse().ok().map(|code| char::from_u32(code).unwrap_or('\u{fffd}'))
                };
                codes.split_terminator(',').map(parse).collect::<Option<String>>().map(Into::into)
            }
            _ => None,
        }
    }

    fn read_module(&mut self) -> Option<ModuleName> {
        let (unit_id, name) = (self.read_string()?, self.read_string()?);
        // An instantiation of a Backpack unit is not among the installed units.
        let package = self.symbols.packages.get(&unit_id).copied().unwrap_or(unit_id);
        Some(ModuleName { package, name })
    }

    fn read_name(&mut self) -> Option<OriginalName> {
        let token = self.tokens.next()?;
        match token.strip_prefix('\'') {
            Some(syntax) => Some(OriginalName::built_in(syntax)),
            // The key has no definition if its module failed to load, and then it has no record.
            None => Some(self.symbols.names.get(token).map_or_else(
                || OriginalName::new("unknown", "Unknown", token),
                |definition| definition.name,
            )),
        }
    }
}

pub(super) fn parse_units(output: &str) -> Result<Vec<Unit>, InterfaceError> {
    Symbols::default().decode_lines(output, "unit")
}

/// Returns the records in `output`, under the names that `bundle` has for the same entities, and
/// each module in which GHC reported an error, with its message.
pub(super) fn parse_dump(
    output: &str,
    units: &[Unit],
    bundle: &Archive,
) -> Result<(ArchiveContents, Vec<(ModuleName, InternedString)>), InterfaceError> {
    let packages = units.iter().map(|unit| (unit.id, normalize_package(&unit.package).into()));
    let mut symbols = Symbols { packages: packages.collect(), ..Symbols::default() };
    for line in select_lines(output, "name") {
        let (key, tokens) = line.split_once(' ').unwrap_or_default();
        let (is_type, (module, name)) = symbols.decode_line(tokens)?;
        symbols.names.insert(key, Definition { name: OriginalName { module, name }, is_type });
    }
    let modules = symbols.decode_lines(output, "module")?;
    canonicalize_names(symbols.names.values_mut().collect(), &modules, bundle);

    let mut contents = ArchiveContents {
        modules: symbols.decode_lines(output, "module")?,
        values: symbols.decode_lines(output, "value")?,
        types: symbols.decode_lines(output, "type")?,
        instances: symbols.decode_lines(output, "instance")?,
        family_instances: symbols.decode_lines(output, "family-instance")?,
        ..ArchiveContents::default()
    };
    let ArchiveContents { modules, instances, family_instances, .. } = &mut contents;
    let orphans =
        modules.iter_mut().flat_map(|record: &mut ModuleRecord| &mut record.orphan_modules);
    orphans
        .chain(instances.iter_mut().map(|record: &mut InstanceRecord| &mut record.module))
        .chain(
            family_instances.iter_mut().map(|record: &mut FamilyInstanceRecord| &mut record.module),
        )
        .for_each(|module| *module = normalize_module(*module));
    Ok((contents, symbols.decode_lines(output, "failure")?))
}
