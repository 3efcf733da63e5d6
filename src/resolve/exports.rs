//! Resolves the export list to the module's interface.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Resolver, ScopeErrorKind};
use crate::library::{ChildrenByParent, Entity, Export, ExportTable, TyConFlavour};
use crate::source::{IdRange, Span, Symbol};
use crate::syntax::ast::{Item, ItemKind, Module, NameId};
use crate::types::TyConId;

impl Resolver<'_> {
    pub(super) fn resolve_exports(&mut self, module: &Module) -> ExportTable {
        self.unchecked = None;
        let interface = match module.exports {
            Some(items) => self.resolve_export_list(items),
            None => self.export_definitions(),
        };
        self.check_main(module, &interface);
        interface
    }

    /// Exports all that the module defines, and the families of its data instances.
    fn export_definitions(&self) -> ExportTable {
        let scope = &self.resolution.scope;
        let mut exports: Vec<_> =
            scope.iter_entries().filter(|entry| entry.spec.own).map(|entry| entry.export).collect();
        let parents = exports.iter().filter_map(|export| export.parent.map(Entity::Type));
        let mut families: Vec<_> =
            parents.filter(|&parent| !self.env.is_own_entity(parent)).collect();
        families.dedup();
        exports.extend(families.into_iter().map(|family| self.get_export(family)));
        ExportTable::new(exports, scope.unknown_names.is_some())
    }

    fn resolve_export_list(&mut self, items: IdRange<Item>) -> ExportTable {
        let children_by_parent =
            ChildrenByParent::new(self.resolution.scope.iter_entries().map(|entry| entry.export));
        let mut all_exports: Vec<Export> = Vec::new();
        let mut indices_by_name = FxHashMap::<_, SmallVec<usize, 1>>::default();
        for item in items.ids() {
            let item = self.ast[item];
            let exports = match item.kind {
                ItemKind::Value(name) => self.resolve_export(name, false).into_iter().collect(),
                ItemKind::Type { name, all, children, .. } => {
                    self.resolve_parent_export(name, all, children, &children_by_parent)
                }
                ItemKind::Module(name) => self.resolve_module_export(name, item.span),
                ItemKind::Default(class) => {
                    self.resolve_export(class, true);
                    continue;
                }
            };
            for export in exports {
                let symbol = self.env.get_symbol(export.entity);
                let indices = indices_by_name.entry((symbol, export.entity.is_type())).or_default();
                if let Some(&index) =
                    indices.iter().find(|&&index| all_exports[index].entity == export.entity)
                {
                    all_exports[index].parent = all_exports[index].parent.or(export.parent);
                } else if indices
                    .iter()
                    .all(|&index| self.can_share_name(all_exports[index].entity, export.entity))
                {
                    indices.push(all_exports.len());
                    all_exports.push(export);
                } else {
                    let name = self.env.symbols[symbol].to_owned();
                    self.report_error(item.span, ScopeErrorKind::ExportClash(name));
                }
            }
        }
        ExportTable::new(all_exports, self.unchecked.is_some())
    }

    /// Checks that the main module, if it has a header, exports the entry point.
    fn check_main(&mut self, module: &Module, interface: &ExportTable) {
        let entry_point = module.find_entry_point(&self.env.symbols);
        let Some(((name, span), function)) = module.name.zip(entry_point) else { return };
        let main = self.env.symbols.intern(function);
        if module.header.is_none()
            || interface.is_incomplete
            || interface.find_export(main, false, self.env).is_some()
        {
            return;
        }
        let is_in_scope = !self.resolution.scope.lookup_candidates(None, main, false).is_empty();
        let (module, function) = (self.env.symbols[name].to_owned(), function.to_owned());
        self.report_error(
            span,
            if is_in_scope {
                ScopeErrorKind::MainNotExported { module, function }
            } else {
                ScopeErrorKind::MainNotDefined { module, function }
            },
        );
    }

    /// Returns `entity` with the parent under which it is in scope.
    fn get_export(&self, entity: Entity) -> Export {
        let entries =
            self.resolution.scope.get_entries(self.env.get_symbol(entity), entity.is_type());
        Export {
            entity,
            parent: entries
                .filter(|entry| entry.export.entity == entity)
                .find_map(|entry| entry.export.parent),
        }
    }

    fn resolve_export(&mut self, name: NameId, is_type: bool) -> Option<Export> {
        let candidates = if is_type {
            self.find_candidates(name, true)
        } else {
            self.find_term_candidates(name)
        };
        let entity = self.select_candidate(name, is_type, &candidates)?;
        self.set_res(name, entity.into());
        Some(self.get_export(entity))
    }

    /// Resolves `name(children)` or, if `has_all`, `name(.., children)`.
    fn resolve_parent_export(
        &mut self,
        name: NameId,
        has_all: bool,
        children: IdRange<NameId>,
        children_by_parent: &ChildrenByParent,
    ) -> Vec<Export> {
        let Some(export @ Export { entity: Entity::Type(parent), .. }) =
            self.resolve_export(name, true)
        else {
            return Vec::new();
        };
        let mut exports = vec![export];
        if has_all {
            exports.extend(children_by_parent.get_children(parent));
        }
        for child in self.ast.copy_nodes(children) {
            let (scope, symbol) = (&self.resolution.scope, self.ast[child].symbol);
            let qualifier = self.ast[child].qualifier;
            let found = [false, true].into_iter().find_map(|is_type| {
                let is_in_scope = |export: &Export| {
                    qualifier.is_none()
                        || scope
                            .lookup_candidates(qualifier, symbol, is_type)
                            .contains(&export.entity)
                };
                scope.find_child(parent, symbol, is_type).filter(is_in_scope)
            });
            match found.or_else(|| self.bundle_pattern_synonym(child, parent)) {
                Some(export) => {
                    self.set_res(child, export.entity.into());
                    exports.push(export);
                }
                None if self.is_opaque(export.entity).is_some() => {}
                None if let Some(reason) = self.resolution.scope.unknown_names => {
                    self.mark_unchecked(self.ast[child].span, reason)
                }
                None => {
                    let parent = self.format_name_text(name);
                    self.report_name_error(child, |name| ScopeErrorKind::NotAChild {
                        name,
                        parent,
                    });
                }
            }
        }
        exports
    }

    /// Returns the export of `child` under `parent`, if it is a pattern synonym or a field of one.
    fn bundle_pattern_synonym(&mut self, child: NameId, parent: TyConId) -> Option<Export> {
        self.env.load_type(parent);
        if matches!(
            self.env.get_ty_con(parent).flavour,
            TyConFlavour::Class(_) | TyConFlavour::Synonym { .. }
        ) {
            return None;
        }
        let entries = self.resolution.scope.get_entries(self.ast[child].symbol, false);
        let entities: Vec<_> = entries.map(|entry| entry.export.entity).collect();
        let entity = entities.into_iter().find(|&entity| {
            let is_synonym_field = self.is_field(entity) && matches!(entity, Entity::Value(field) if self.env.values[field].parent.is_none());
            is_synonym_field || self.is_pattern_synonym(entity) || self.is_opaque(entity).is_some()
        })?;
        Some(Export { entity, parent: Some(parent) })
    }

    /// Returns the entities that are in scope both as `x` and as `module.x`.
    fn resolve_module_export(&mut self, module: Symbol, span: Span) -> Vec<Export> {
        let scope = &self.resolution.scope;
        let unknown_source =
            scope.unresolved_imports.find_by_qualifier(module).or(scope.unknown_names);
        let exports = scope.iter_entries().filter(|entry| {
            let entity = entry.export.entity;
            let mut homonyms = scope.get_entries(self.env.get_symbol(entity), entity.is_type());
            entry.spec.qualifier == module
                && homonyms.any(|other| other.export.entity == entity && other.spec.unqualified)
        });
        let exports = exports.map(|entry| entry.export).collect();
        match unknown_source {
            Some(reason) => self.mark_unchecked(span, reason),
            None if scope.import_specs.iter().all(|spec| spec.qualifier != module) => {
                let name = self.env.symbols[module].to_owned();
                self.report_error(span, ScopeErrorKind::ModuleNotImported(name));
            }
            None => {}
        }
        exports
    }
}
