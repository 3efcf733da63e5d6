//! The local modules of one request, with their imports resolved and their results filled in.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{ImportName, ImportProblemKind, ModuleFile};
use crate::interface::model::ModuleRecord;
use crate::library::{Fingerprint, LocalModules, ModuleInterface, ModuleKey};
use crate::source::{Arena, Id};

pub type NodeId = Id<ModuleNode>;

/// A module of an installed package.
pub struct LibraryModule {
    pub record: ModuleRecord,
    /// Covers the module's name and the version of its package.
    pub fingerprint: Fingerprint,
}

/// What an import refers to. `Local` is how a local module is identified.
#[derive(Clone)]
pub enum ImportTarget<Local = NodeId> {
    Local(Local),
    Library(Arc<LibraryModule>),
    Unresolved(Arc<ImportProblemKind>),
}

/// What the importers of a module need of it.
#[derive(Clone)]
pub struct ModuleResult {
    pub interface: Arc<ModuleInterface>,
    /// The worst problem in the module or in its import closure that no report of this request
    /// shows, and that an importer therefore has to show.
    pub unreported_problem: Option<Arc<ImportProblemKind>>,
}

#[derive(Clone)]
pub struct ModuleNode {
    pub file: Arc<ModuleFile>,
    /// One for each of `file.imports`.
    pub targets: Vec<ImportTarget>,
    /// Whether the request reports this module's own diagnostics.
    pub is_reported: bool,
    /// Set once the module has been checked, unless nothing imports it.
    pub result: OnceLock<ModuleResult>,
}

impl ModuleNode {
    pub fn find_target(&self, name: ImportName) -> Option<&ImportTarget> {
        self.targets.get(self.file.imports.iter().position(|&import| import == name)?)
    }

    pub fn get_local_imports(&self) -> impl Iterator<Item = NodeId> {
        self.targets.iter().filter_map(|target| match target {
            ImportTarget::Local(node) => Some(*node),
            _ => None,
        })
    }
}

/// Acyclic: each node comes after the nodes that it imports, and the import that would close a
/// cycle is `Unresolved`.
#[derive(Clone, Default)]
pub struct ModuleGraph {
    pub nodes: Arena<ModuleNode>,
    by_key: FxHashMap<ModuleKey, NodeId>,
}

impl ModuleGraph {
    pub fn add_node(&mut self, node: ModuleNode) -> NodeId {
        let key = node.file.key;
        let id = self.nodes.add(node);
        self.by_key.insert(key, id);
        id
    }

    pub fn find_node(&self, key: ModuleKey) -> Option<NodeId> {
        self.by_key.get(&key).copied()
    }

    pub fn get_result(&self, node: NodeId) -> Option<&ModuleResult> {
        self.nodes[node].result.get()
    }
}

impl LocalModules for ModuleGraph {
    fn get_interface(&self, key: ModuleKey) -> Option<Arc<ModuleInterface>> {
        Some(self.get_result(self.find_node(key)?)?.interface.clone())
    }
}
