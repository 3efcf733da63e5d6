//! A module's exports, as entities of one check.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Entity, GlobalEnv};
use crate::source::Symbol;
use crate::types::TyConId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    pub entity: Entity,
    pub parent: Option<TyConId>,
}

/// The entities that a module exports.
#[derive(Debug)]
pub struct ExportTable {
    pub exports: Vec<Export>,
    /// Whether it may also export names that are not known.
    pub is_incomplete: bool,
    /// Built for the first import list. The key is the name, and whether it is a type.
    by_name: OnceLock<FxHashMap<(Symbol, bool), Export>>,
    children_by_parent: OnceLock<ChildrenByParent>,
}

impl ExportTable {
    pub fn new(exports: Vec<Export>, is_incomplete: bool) -> Self {
        Self {
            exports,
            is_incomplete,
            by_name: OnceLock::new(),
            children_by_parent: OnceLock::new(),
        }
    }

    /// The first export named `symbol`, among types or among values.
    pub fn find_export(&self, symbol: Symbol, is_type: bool, env: &GlobalEnv) -> Option<Export> {
        let add_key =
            |&export: &Export| ((env.get_symbol(export.entity), export.entity.is_type()), export);
        let by_name = self.by_name.get_or_init(|| self.exports.iter().rev().map(add_key).collect());
        by_name.get(&(symbol, is_type)).copied()
    }

    pub fn get_children_by_parent(&self) -> &ChildrenByParent {
        self.children_by_parent.get_or_init(|| ChildrenByParent::new(self.exports.iter().copied()))
    }
}

/// The constructors, fields and methods among some exports, by their type or class.
#[derive(Debug)]
pub struct ChildrenByParent(FxHashMap<TyConId, Vec<Export>>);

impl ChildrenByParent {
    pub fn new(exports: impl Iterator<Item = Export>) -> Self {
        let mut children = FxHashMap::<_, Vec<_>>::default();
        for (parent, child) in exports.filter_map(|export| Some((export.parent?, export))) {
            children.entry(parent).or_default().push(child);
        }
        Self(children)
    }

    pub fn get_children(&self, parent: TyConId) -> &[Export] {
        self.0.get(&parent).map_or(&[], Vec::as_slice)
    }
}
