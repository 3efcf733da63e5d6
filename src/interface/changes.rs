//! The releases of common libraries that removed or added a module or an export.
//!
//! They explain why a program that was written for an older library no longer compiles.

use std::fmt;

use super::store::Store;
use crate::project::Version;

/// What a release changed in some modules. Lists are separated by spaces.
struct Change {
    package: &'static str,
    version: &'static str,
    modules: &'static str,
    kind: ChangeKind,
}

#[derive(Clone, Copy)]
enum ChangeKind {
    /// The modules no longer re-export the names of `source`.
    ReexportRemoved {
        source: &'static str,
    },
    NamesRemoved {
        names: &'static str,
        replacement: &'static str,
    },
    NamesAdded {
        names: &'static str,
    },
    ModuleRemoved {
        replacement: &'static str,
    },
}

use ChangeKind::{ModuleRemoved, NamesAdded, NamesRemoved, ReexportRemoved};

const MTL_MODULES: &str = "Control.Monad.Cont Control.Monad.Except Control.Monad.Identity \
    Control.Monad.Reader Control.Monad.RWS Control.Monad.RWS.Lazy Control.Monad.RWS.Strict \
    Control.Monad.State Control.Monad.State.Lazy Control.Monad.State.Strict Control.Monad.Writer \
    Control.Monad.Writer.Lazy Control.Monad.Writer.Strict";
const WRITER_MODULES: &str = "Control.Monad.RWS Control.Monad.RWS.Lazy Control.Monad.RWS.Strict \
    Control.Monad.Writer Control.Monad.Writer.Lazy Control.Monad.Writer.Strict";
const CONT_AND_EXCEPT: &str = "Control.Monad.Cont Control.Monad.Except";
const BYTE_STRINGS: &str = "Data.ByteString Data.ByteString.Char8";

macro_rules! list_changes {
    ($($package:literal $version:literal $modules:expr => $kind:expr;)*) => {
        &[$(Change { package: $package, version: $version, modules: $modules, kind: $kind }),*]
    };
}

const CHANGES: &[Change] = list_changes! {
    "mtl" "2.3" MTL_MODULES => ReexportRemoved { source: "Control.Monad" };
    "mtl" "2.3" MTL_MODULES => ReexportRemoved { source: "Control.Monad.Fix" };
    "mtl" "2.3" WRITER_MODULES => ReexportRemoved { source: "Data.Monoid" };
    "mtl" "2.3" CONT_AND_EXCEPT => ReexportRemoved { source: "Control.Monad.Trans" };
    "mtl" "2.3" "Control.Monad.Error" => ModuleRemoved { replacement: "Control.Monad.Except" };
    "mtl" "2.3" "Control.Monad.List" => ModuleRemoved { replacement: "Control.Monad.Logic" };
    "mtl" "2.3" "Control.Monad.Error.Class" =>
        NamesRemoved { names: "Error noMsg strMsg", replacement: "ExceptT" };
    "transformers" "0.6" "Control.Monad.Trans.Error" =>
        ModuleRemoved { replacement: "Control.Monad.Trans.Except" };
    "transformers" "0.6" "Control.Monad.Trans.List" =>
        ModuleRemoved { replacement: "Control.Monad.Logic" };
    "bytestring" "0.11" "Data.ByteString.Lazy.Builder Data.ByteString.Lazy.Builder.ASCII" =>
        ModuleRemoved { replacement: "Data.ByteString.Builder" };
    "bytestring" "0.11" "Data.ByteString.Lazy.Builder.Extras" =>
        ModuleRemoved { replacement: "Data.ByteString.Builder.Extra" };
    "bytestring" "0.11" "Data.ByteString" =>
        NamesRemoved { names: "putStrLn hPutStrLn", replacement: "Data.ByteString.Char8" };
    "bytestring" "0.11" "Data.ByteString.Lazy" =>
        NamesRemoved { names: "putStrLn", replacement: "Data.ByteString.Lazy.Char8" };
    "bytestring" "0.11" BYTE_STRINGS =>
        NamesRemoved { names: "findSubstring findSubstrings", replacement: "breakSubstring" };
    "time" "1.10" "Data.Time Data.Time.Format" =>
        NamesRemoved { names: "parseTime readTime readsTime", replacement: "parseTimeM" };
    "base" "4.16" "Data.Semigroup" =>
        NamesRemoved { names: "Option getOption option", replacement: "Maybe" };
    "base" "4.16" "Data.Ord" => NamesAdded { names: "clamp" };
    "base" "4.18" "Prelude" => NamesAdded { names: "liftA2" };
    "base" "4.18" "Data.Function" => NamesAdded { names: "applyWhen" };
    "base" "4.19" "Data.List" => NamesAdded { names: "!? unsnoc" };
    "base" "4.19" "Data.Functor" => NamesAdded { names: "unzip" };
    "base" "4.20" "Data.List" => NamesAdded { names: "List" };
    "base" "4.20" "Prelude" => NamesAdded { names: "foldl'" };
    "base" "4.21" "Data.List" => NamesAdded { names: "compareLength inits1 tails1" };
};

fn contains_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|item| item == word)
}

/// A change to one module or one of its exports. It is displayed as a sentence without a full stop.
pub struct LibraryChange<'a> {
    change: &'static Change,
    module: &'a str,
    name: &'a str,
}

impl LibraryChange<'_> {
    pub fn get_package(&self) -> &'static str {
        self.change.package
    }

    /// Returns the module from which a name that is no longer re-exported can be imported.
    pub fn get_source_module(&self) -> Option<&'static str> {
        match self.change.kind {
            ReexportRemoved { source } => Some(source),
            _ => None,
        }
    }
}

impl fmt::Display for LibraryChange<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { change: Change { package, version, kind, .. }, module, name } = self;
        write!(formatter, "{package} {version} ")?;
        match kind {
            ReexportRemoved { source } => write!(
                formatter,
                "no longer re-exports `{name}` from `{module}`; import it from `{source}`"
            ),
            NamesRemoved { replacement, .. } => {
                write!(formatter, "removed `{name}` from `{module}`; use `{replacement}`")
            }
            NamesAdded { .. } => write!(formatter, "added `{name}` to `{module}`"),
            ModuleRemoved { replacement } => {
                write!(formatter, "removed the module `{module}`; use `{replacement}`")
            }
        }
    }
}

impl Store {
    /// Returns the release that removed `module`.
    pub fn find_removed_module<'a>(&self, module: &'a str) -> Option<LibraryChange<'a>> {
        self.find_change(module, "", |kind| matches!(kind, ModuleRemoved { .. }))
    }

    /// Returns the release since which `module` does not export `name`.
    pub fn find_removed_export<'a>(
        &self,
        module: &'a str,
        name: &'a str,
    ) -> Option<LibraryChange<'a>> {
        let change = self.find_change(module, name, |kind| match kind {
            ReexportRemoved { source } => self.has_export(source, name),
            NamesRemoved { names, .. } => contains_word(names, name),
            _ => false,
        });
        change.filter(|_| !self.has_export(module, name))
    }

    /// Returns the release since which `module` exports `name`.
    pub fn find_added_export<'a>(
        &self,
        module: &'a str,
        name: &'a str,
    ) -> Option<LibraryChange<'a>> {
        let is_added = |kind| matches!(kind, NamesAdded { names } if contains_word(names, name));
        self.find_change(module, name, is_added)
    }

    fn has_export(&self, module: &str, name: &str) -> bool {
        let exports = self.get_module(module, None).map_or_default(|record| record.exports);
        exports.iter().any(|export| export.name.name == name)
    }

    /// Returns a change to `module` that the version of its package in this store has.
    fn find_change<'a>(
        &self,
        module: &'a str,
        name: &'a str,
        is_relevant: impl Fn(ChangeKind) -> bool,
    ) -> Option<LibraryChange<'a>> {
        let is_released = |change: &Change| {
            let version = self.get_package_version(change.package);
            version.and_then(|version| version.parse::<Version>().ok())
                >= change.version.parse().ok()
        };
        let change = CHANGES.iter().find(|change| {
            contains_word(change.modules, module) && is_released(change) && is_relevant(change.kind)
        })?;
        Some(LibraryChange { change, module, name })
    }
}
