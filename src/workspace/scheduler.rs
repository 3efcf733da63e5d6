//! Runs a task for each of some modules, in dependency order and on all cores.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::program::{ModuleGraph, NodeId};

/// Whether the result of the running request is no longer needed. It is polled between modules.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// The work for one module. It calls its second argument once the module's importers can start,
/// which may be long before it returns.
type Task<'a> = &'a (dyn Fn(NodeId, &dyn Fn()) + Sync);

struct Scheduler<'a> {
    /// By node: how many of its imports have not released it yet.
    blocker_counts: Vec<AtomicUsize>,
    importers: Vec<Vec<NodeId>>,
    is_cancelled: IsCancelled<'a>,
    task: Task<'a>,
}

/// Runs `task` for each of `nodes` after it has released those of `nodes` that the module imports.
pub(super) fn run_in_dependency_order(
    graph: &ModuleGraph,
    nodes: &[NodeId],
    is_cancelled: IsCancelled<'_>,
    task: Task<'_>,
) {
    let mut is_scheduled = vec![false; graph.nodes.len()];
    nodes.iter().for_each(|node| is_scheduled[node.index()] = true);
    let mut importers = vec![Vec::new(); graph.nodes.len()];
    let mut blocker_counts = vec![0; graph.nodes.len()];
    for &node in nodes {
        let imports = graph.nodes[node].get_local_imports();
        for imported in imports.filter(|imported| is_scheduled[imported.index()]) {
            importers[imported.index()].push(node);
            blocker_counts[node.index()] += 1;
        }
    }
    let ready: Vec<_> = nodes.iter().filter(|node| blocker_counts[node.index()] == 0).collect();
    let blocker_counts = blocker_counts.into_iter().map(AtomicUsize::new).collect();
    let scheduler = Scheduler { blocker_counts, importers, is_cancelled, task };
    rayon::scope_fifo(|scope| {
        ready.into_iter().for_each(|&node| scheduler.spawn_task(scope, node))
    });
}

impl Scheduler<'_> {
    fn spawn_task<'scope>(&'scope self, scope: &rayon::ScopeFifo<'scope>, node: NodeId) {
        scope.spawn_fifo(move |scope| {
            let release_importers = || {
                for &importer in &self.importers[node.index()] {
                    if self.blocker_counts[importer.index()].fetch_sub(1, Ordering::AcqRel) == 1 {
                        self.spawn_task(scope, importer);
                    }
                }
            };
            if !(self.is_cancelled)() {
                (self.task)(node, &release_importers);
            }
        });
    }
}
