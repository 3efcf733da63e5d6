//! Gives an entity the same original name whichever version of its package is installed.
//!
//! GHC 9.0 defines `Monad` in `GHC.Base` and GHC 9.10 in `GHC.Internal.Base`. The checker refers to
//! such names, and records of different archives refer to each other, so both must get one name.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::interface::archive::Archive;
use crate::interface::model::{ExportRecord, ModuleName, ModuleRecord, OriginalName};
use crate::interface::model_view::BASE_PACKAGE;
use crate::source::InternedString;

/// The packages between which GHC's releases move entities.
const COMPILER_PACKAGES: [&str; 3] = [BASE_PACKAGE, "template-haskell", "ghc-boot-th"];

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Definition {
    pub name: OriginalName,
    pub is_type: bool,
}

impl From<&ExportRecord> for Definition {
    fn from(export: &ExportRecord) -> Self {
        Self { name: export.name, is_type: export.is_type }
    }
}

/// Returns the name that a module of ghc-internal had when it was in base.
pub(super) fn normalize_module(module: ModuleName) -> ModuleName {
    let name = match module.name.strip_prefix("GHC.Internal.") {
        Some(rest) if module.package == BASE_PACKAGE => match rest.split('.').next() {
            Some("Control" | "Data" | "Debug" | "Foreign" | "Numeric" | "System" | "Text")
            | Some("Type" | "Unsafe") => rest.into(),
            _ => format!("GHC.{rest}").into(),
        },
        _ => module.name,
    };
    ModuleName { name, ..module }
}

/// Renames `definitions`. If an exposed module exports the same spelling in `modules` and in
/// `bundle`, the entity gets the bundle's name. Otherwise its module is normalized. No rename gives
/// two entities the same name.
pub(super) fn canonicalize_names(
    mut definitions: Vec<&mut Definition>,
    modules: &[ModuleRecord],
    bundle: &Archive,
) {
    definitions.sort();
    let original_names: Vec<_> = definitions.iter().map(|definition| **definition).collect();
    let mut used_names: FxHashSet<_> = original_names.iter().copied().collect();
    let mut rename = |definition: &mut Definition, name| {
        if used_names.insert(Definition { name, ..*definition }) {
            definition.name = name;
        }
    };
    for definition in &mut definitions {
        let name =
            OriginalName { module: normalize_module(definition.name.module), ..definition.name };
        rename(definition, name);
    }
    let bundled_names = find_bundled_names(modules, bundle);
    for (definition, original) in definitions.into_iter().zip(original_names) {
        match bundled_names.get(&original) {
            Some(names) if !names.contains(&definition.name) => rename(definition, names[0]),
            _ => {}
        }
    }
}

/// Returns, for each export of `modules`, the names that the bundle exports in its place.
fn find_bundled_names(
    modules: &[ModuleRecord],
    bundle: &Archive,
) -> FxHashMap<Definition, Vec<OriginalName>> {
    let get_spelling = |export: &ExportRecord| (export.name.name, export.is_type);
    let mut bundled_names = FxHashMap::<_, Vec<_>>::default();
    for module in modules {
        let bundled_modules = bundle.get_modules(module.name.name);
        let exports = bundled_modules.iter().flat_map(|bundled| &bundled.exports);
        let by_spelling: FxHashMap<_, _> =
            exports.map(|export| (get_spelling(export), export.name)).collect();
        for export in &module.exports {
            if let Some(&name) = by_spelling.get(&get_spelling(export))
                && is_same_library(name.module.package, export.name.module.package)
            {
                bundled_names.entry(export.into()).or_default().push(name);
            }
        }
    }
    bundled_names
}

fn is_same_library(left: InternedString, right: InternedString) -> bool {
    left == right || [left, right].iter().all(|name| COMPILER_PACKAGES.contains(&name.as_str()))
}
