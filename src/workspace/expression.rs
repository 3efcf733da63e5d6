//! A lone expression, checked as the one definition of a file.

use std::collections::BTreeSet;

use super::{Analysis, Depth, Options};
use crate::interface::Store;
use crate::source::{Source, Span};

const PATH: &str = "<expression>";

/// The known modules that qualify a name in `text`, as `Data.Map` does in `Data.Map.empty`.
fn collect_qualifiers(text: &str) -> BTreeSet<&str> {
    let words =
        text.split(|character: char| !character.is_alphanumeric() && !"._'".contains(character));
    let mut modules: BTreeSet<_> =
        words.filter_map(|word| Some(word.rsplit_once('.')?.0)).collect();
    modules.retain(|module| module.starts_with(char::is_uppercase) && *module != "Prelude");
    let store = Store::with_learned();
    modules.retain(|module| store.get_module(module, None).is_some());
    modules
}

impl Analysis {
    /// Checks `it = text` and returns the span of `text`, or none for a Mini-Haskell term, which is
    /// the whole source. As in GHCi, a fully qualified name needs no import.
    pub fn expression(text: &str, mut options: Options, depth: Depth) -> (Self, Option<Span>) {
        options.ignore_project = true;
        if options.mini {
            return (Self::new(Source::new(PATH, text), options, depth), None);
        }
        _ = options.extensions.apply("NoMonomorphismRestriction");
        let imports = collect_qualifiers(text)
            .into_iter()
            .map(|module| format!("import qualified {module}\n"));
        let prefix = imports.collect::<String>() + "it = ";
        // Later lines move as far right as the first, which keeps their layout.
        let code = prefix.clone() + &text.trim_end().replace('\n', "\n     ");
        let span = Span::new(code.len() - code[prefix.len()..].trim_start().len(), code.len());
        (Self::new(Source::new(PATH, code), options, depth), Some(span))
    }
}
