//! The results of imported modules, kept from one request to the next.
//!
//! A result is reused if the module's text, its settings and the fingerprint of every module that
//! its check read are unchanged. So an edit inside a function that has a signature checks no
//! importer again, and a new signature checks the modules that import it directly.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::lock;
use crate::diagnose::{self, Severity};
use crate::library::{Fingerprint, ModuleInterface, ModuleKey};
use crate::program::{
    CheckedModule, ImportProblemKind, ImportTarget, ModuleGraph, ModuleResult, NodeId, Program,
};
use crate::source::InternedString;

struct CachedResult {
    /// Covers the file and its direct imports.
    input_fingerprint: Fingerprint,
    /// The modules whose records the check read, directly imported or not.
    used_modules: Vec<(ModuleKey, Fingerprint)>,
    interface: Arc<ModuleInterface>,
    /// The module's own first error, or else that it is incomplete.
    problem: Option<Arc<ImportProblemKind>>,
}

/// One result for each file, by its canonical path and whether it is a boot file.
#[derive(Default)]
pub(super) struct ResultCache(Mutex<FxHashMap<(InternedString, bool), Arc<CachedResult>>>);

fn get_file_key(graph: &ModuleGraph, node: NodeId) -> (InternedString, bool) {
    let key = graph.nodes[node].file.key;
    (key.name.package, key.is_boot)
}

impl ResultCache {
    /// Sets the result of `node` from the cache, if that is still valid. Returns whether it was.
    pub fn try_reuse_result(&self, graph: &ModuleGraph, node: NodeId) -> bool {
        let Some(cached) = lock(&self.0).get(&get_file_key(graph, node)).cloned() else {
            return false;
        };
        let is_unchanged = |&(key, fingerprint): &(ModuleKey, Fingerprint)| {
            let result = graph.find_node(key).and_then(|used| graph.get_result(used));
            result.is_some_and(|result| result.interface.fingerprint == fingerprint)
        };
        let is_valid = compute_input_fingerprint(graph, node) == Some(cached.input_fingerprint)
            && cached.used_modules.iter().all(is_unchanged);
        if is_valid {
            publish_result(graph, node, &cached);
        }
        is_valid
    }

    /// Sets the result of `node` from its check, and caches it.
    pub fn add_result(&self, graph: &ModuleGraph, node: NodeId, checked: &mut CheckedModule) {
        let used_modules = (checked.program.env.records.get_used_modules())
            .map(|(_, module)| (module.key, module.fingerprint))
            .collect();
        let Some(interface) = checked.export_interface() else { return };
        let result = CachedResult {
            input_fingerprint: compute_input_fingerprint(graph, node).unwrap_or_default(),
            used_modules,
            interface: Arc::new(interface),
            problem: summarize_problems(&mut checked.program).map(Arc::new),
        };
        publish_result(graph, node, &result);
        lock(&self.0).insert(get_file_key(graph, node), Arc::new(result));
    }
}

/// None if a local import of `node` has no result yet.
fn compute_input_fingerprint(graph: &ModuleGraph, node: NodeId) -> Option<Fingerprint> {
    let node = &graph.nodes[node];
    let get_fingerprint = |target: &ImportTarget| match target {
        ImportTarget::Local(imported) => Some(graph.get_result(*imported)?.interface.fingerprint),
        ImportTarget::Library(library) => Some(library.fingerprint),
        ImportTarget::Unresolved(kind) => Some(Fingerprint::compute(kind)),
    };
    let imports: Vec<_> = node.targets.iter().map(get_fingerprint).collect::<Option<_>>()?;
    Some(Fingerprint::compute((node.file.get_fingerprint(), imports)))
}

fn summarize_problems(program: &mut Program) -> Option<ImportProblemKind> {
    let source = program.source().clone();
    let path = source.path().to_owned();
    if !program.errors.has_errors() {
        let is_incomplete = |problem: &&_| matches!(problem, ImportProblemKind::Incomplete(_));
        let inherited =
            program.errors.imports.iter().map(|problem| &problem.kind).find(is_incomplete);
        let problem = inherited.cloned().unwrap_or(ImportProblemKind::Incomplete(path));
        return program.errors.is_incomplete().then_some(problem);
    }
    let mut diagnostics = diagnose::diagnose(program, false).into_iter();
    let error = diagnostics.find(|diagnostic| diagnostic.severity == Severity::Error)?;
    let position = source.position(error.span.start);
    Some(ImportProblemKind::Broken { path, position, message: error.message })
}

fn publish_result(graph: &ModuleGraph, node: NodeId, cached: &CachedResult) {
    let node = &graph.nodes[node];
    let imports = node.get_local_imports().filter_map(|imported| graph.get_result(imported));
    let inherited = imports.filter_map(|result| result.unreported_problem.as_ref());
    // An error of an import comes first, since it may be the cause of the module's own.
    let worst = inherited.chain(&cached.problem).min_by_key(|problem| !problem.is_error());
    let unreported_problem = worst.filter(|_| !node.is_reported).cloned();
    _ = node.result.set(ModuleResult { interface: cached.interface.clone(), unreported_problem });
}
