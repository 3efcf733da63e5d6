//! Formats definition sites. A library often defines a name in an internal module, so the module
//! that the file imports it from is named instead.

use super::GoalRenderer;
use crate::library::{DefinitionSite, Entity, InstanceId};

const PRELUDE: &str = "Prelude";
/// The maximum number of qualifiers of one entity that are compared.
const MAX_QUALIFIER_COUNT: usize = 8;

fn format_module(module: &str) -> String {
    if module == PRELUDE { "in the Prelude".to_owned() } else { format!("in {module}") }
}

impl GoalRenderer<'_> {
    /// Formats `site`, as in "on line 3" or "in Data.List".
    pub fn format_site(&self, site: DefinitionSite) -> String {
        match site {
            DefinitionSite::BuiltIn => "in the language itself".to_owned(),
            DefinitionSite::Library(module) => format_module(module),
            DefinitionSite::File(file, span) => {
                let source = &self.sources[file];
                match source.line_of(span.start) {
                    line if file == self.module.file => format!("on line {line}"),
                    line => format!("in {}, line {line}", source.file_name()),
                }
            }
        }
    }

    /// Returns the imported module that brings `entity` into scope.
    fn find_providing_module(&self, entity: Entity) -> Option<&str> {
        let module = |qualifier| {
            let imports = self.module.module.imports.iter();
            let mut imports =
                imports.filter(|import| import.alias.unwrap_or(import.module) == qualifier);
            let Some(one) = imports.next() else { return Some(qualifier) };
            imports.all(|import| import.module == one.module).then_some(one.module)
        };
        let qualifiers = self.module.resolution.scope.qualifiers(entity, self.env);
        let modules = qualifiers.take(MAX_QUALIFIER_COUNT).filter_map(module);
        modules
            .map(|module| &self.env.symbols[module])
            .min_by_key(|&name| (name != PRELUDE, name.len()))
    }

    /// Formats the definition site of `entity`.
    pub fn format_entity_site(&self, entity: Entity) -> String {
        match self.env.get_definition_site(entity) {
            DefinitionSite::Library(own) => {
                format_module(self.find_providing_module(entity).unwrap_or(own))
            }
            site => self.format_site(site),
        }
    }

    /// Formats the site of `instance`. A library's is attributed to the module of its class or
    /// type.
    pub fn format_instance_site(&self, instance: InstanceId) -> String {
        let (instance, types) = (self.env.instances[instance], &self.env.types);
        let DefinitionSite::Library(module) = instance.site else {
            return self.format_site(instance.site);
        };
        let mut imports = self.module.module.imports.iter();
        if instance.orphan && imports.any(|import| &self.env.symbols[import.module] == module) {
            return format_module(module);
        }
        let head = instance.scheme.body;
        let parts = types.split_app(head).1.into_iter().rev().chain([head]);
        let named = parts.filter_map(|ty| types.get_head_con(ty).map(Entity::Type));
        let mut named: Vec<_> = named
            .filter(|&entity| self.env.get_definition_site(entity) != DefinitionSite::BuiltIn)
            .collect();
        named.sort_by_key(|&entity| self.env.get_definition_site(entity) != instance.site);
        match named
            .into_iter()
            .map(|entity| self.find_providing_module(entity))
            .find(|&module| module != Some(PRELUDE))
        {
            None => format_module(PRELUDE),
            Some(Some(module)) => format_module(module),
            Some(None) => "in a library".to_owned(),
        }
    }
}
