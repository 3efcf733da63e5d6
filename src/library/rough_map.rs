//! An index of a class's instances by the constructors deeper in their heads, for a class that has
//! too many with one last constructor to try them all.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::InstanceId;
use super::instances::Candidates;
use crate::types::{TyConId, Type, TypeKind, Types};

/// Leads from the class to one part of a head: which argument to take, at each level.
type Path = SmallVec<usize, MAX_DEPTH>;

const MAX_DEPTH: usize = 4;

#[derive(Default)]
pub(super) struct RoughMap {
    /// The instances that have this constructor at this position; none means a variable.
    instances: FxHashMap<(Path, Option<TyConId>), Vec<InstanceId>>,
    /// How many instances have been added.
    pub count: usize,
}

/// Calls `visit` on each position in `arguments`, with the constructor that stands there.
fn visit_positions(
    types: &Types,
    arguments: &[Type],
    path: &mut Path,
    visit: &mut impl FnMut(&Path, Option<TyConId>),
) {
    for (index, &argument) in arguments.iter().enumerate() {
        path.push(index);
        match types.split_app(argument) {
            (TypeKind::Con(con), inner) => {
                visit(path, Some(con));
                if path.len() < MAX_DEPTH {
                    visit_positions(types, &inner, path, visit);
                }
            }
            _ => visit(path, None),
        }
        path.pop();
    }
}

impl RoughMap {
    pub fn add(&mut self, instance: InstanceId, arguments: &[Type], types: &Types) {
        self.count += 1;
        visit_positions(types, arguments, &mut Path::new(), &mut |path, con| {
            self.instances.entry((path.clone(), con)).or_default().push(instance)
        });
    }

    /// The instances that agree with `arguments` at the most selective position, if those are
    /// fewer than `max_count`.
    pub fn lookup_instances(
        &self,
        arguments: &[Type],
        max_count: usize,
        types: &Types,
    ) -> Option<Candidates> {
        let (mut best, mut best_count) = (None, max_count);
        visit_positions(types, arguments, &mut Path::new(), &mut |path, con| {
            if con.is_none() {
                return;
            }
            let variables = (1..=path.len()).map(|depth| (Path::from(&path[..depth]), None));
            let keys = variables.chain([(path.clone(), con)]);
            let lists: SmallVec<_, 5> = keys.filter_map(|key| self.instances.get(&key)).collect();
            let count = lists.iter().map(|list| list.len()).sum();
            if count < best_count {
                (best, best_count) = (Some(lists), count);
            }
        });
        Some(best?.into_iter().flatten().copied().collect())
    }
}
