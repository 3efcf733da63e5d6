//! The graph of unifications, and the path in it from a metavariable to its solution.
//!
//! A unification binds the metavariable at the end of a chain of bindings, which may be neither of
//! the two types that it compares, so following bindings visits unrelated goals and omits relevant
//! ones. As edges between the compared types, the bindings form a forest, in which the path is
//! unique.

use super::rewrite::Rewrites;
use super::subterm::{self, Path, PathSegment, TypeSubterm};
use crate::navigate::goals::{self, Side};
use crate::program::Program;
use crate::proof::{GoalId, GoalKind};
use crate::types::{MetaVarId, Step, Type, TypeKind, Types};

/// The maximum number of edges that are examined to find the one nearest to a metavariable.
const MAX_NARROWING_COUNT: usize = 24;
/// The maximum number of bindings that are followed in total, since each edge needs a whole chain.
const MAX_BINDING_COUNT: usize = 100_000;

/// Two subterms that one binding made equal.
struct UnificationEdge {
    /// The goal whose actual and expected types have them at `path`.
    goal: GoalId,
    path: Path,
    /// The subterm that resolved to the metavariable, and its side.
    own: (Type, Side),
    /// The subterm that the metavariable was bound to.
    target: Type,
}

/// Returns the chain of bindings from `ty` up to `step`: each metavariable, its target and its
/// step.
fn iter_bindings(
    types: &Types,
    ty: Type,
    step: Step,
) -> impl Iterator<Item = (MetaVarId, Type, Step)> {
    let binding = move |ty| match types.get_raw_kind(ty) {
        TypeKind::MetaVar(var) => {
            types.meta_vars[var].binding.map(|(target, made)| (var, target, made))
        }
        _ => None,
    };
    std::iter::successors(binding(ty), move |link| binding(link.1))
        .take_while(move |entry| entry.2 <= step)
}

/// Returns the last metavariable in the chain of bindings from `ty`. Unified metavariables share
/// it.
pub fn find_representative(types: &Types, ty: Type) -> Option<MetaVarId> {
    match types.get_raw_kind(types.shallow_resolve(ty)) {
        TypeKind::MetaVar(var) => Some(var),
        _ => iter_bindings(types, ty, Step::END).last().map(|link| link.0),
    }
}

/// Returns the goal whose unification bound `var`.
pub fn find_unifying_goal(program: &Program, var: MetaVarId) -> Option<GoalId> {
    let proof = program.proof();
    let mut ancestors = proof.ancestors(proof.find_binding_goal(var)?).skip(1);
    ancestors.find(|&goal| proof[goal].kind != GoalKind::Unify)
}

fn find_edge(
    program: &Program,
    (var, target, made): (MetaVarId, Type, Step),
) -> Option<UnificationEdge> {
    let (types, before) = (&program.env.types, Step(made.0 - 1));
    let goal = find_unifying_goal(program, var)?;
    let (actual, expected) = (program.proof()[goal].actual?, program.proof()[goal].expected?.ty);
    let is_var = |ty| matches!(types.get_raw_kind(subterm::unwrap_type(types, ty, before)), TypeKind::MetaVar(other) if other == var);
    let sides = [(actual, expected, Side::Actual), (expected, actual, Side::Expected)];
    sides.into_iter().find_map(|(own, other, side)| {
        let is_match = |ty, path: &[PathSegment]| is_var(ty) && subterm::follow_path(types, other, path, before) == target;
        let path = subterm::search_subterms(types, own, before, is_match).or_else(|| {
            // A partial application of the arrow is created by unification, so the other side lacks
            // it.
            let is_half = matches!(types.get_raw_kind(target), TypeKind::Apply(head, _) if types.is_con(head, Types::ARROW));
            subterm::search_subterms(types, own, before, |ty, _| is_half && is_var(ty))
        })?;
        let own = (subterm::follow_path(types, own, &path, before), side);
        Some(UnificationEdge { goal, path, own, target })
    })
}

/// Returns the family application whose reduction gave `var` its `target`, as a subterm of the goal
/// that bound `var`.
fn find_reduced_subterm(
    program: &Program,
    (var, target, _): (MetaVarId, Type, Step),
    step: Step,
) -> Option<TypeSubterm> {
    program.env.types.has_families().then_some(())?;
    let goal = goals::find_deferring_goal(program.proof(), find_unifying_goal(program, var)?);
    let rewrites = Rewrites::new(program, goal, step);
    [Side::Actual, Side::Expected].into_iter().find_map(|side| {
        let whole = TypeSubterm::from_goal(program, goal, side)?;
        Some(TypeSubterm { path: rewrites.find_rewritten_path(whole.root, target)?, step, ..whole })
    })
}

/// Returns the binding that first made `one` and `other` equal, and whether it is in the chain of
/// `one`.
fn find_joining_binding(
    types: &Types,
    one: Type,
    other: Type,
    step: Step,
) -> Option<((MetaVarId, Type, Step), bool)> {
    let [mut ones, mut others] =
        [one, other].map(|ty| iter_bindings(types, ty, step).collect::<Vec<_>>());
    while !ones.is_empty() && ones.last() == others.last() {
        ones.pop();
        others.pop();
    }
    let links = ones
        .into_iter()
        .map(|binding| (binding, true))
        .chain(others.into_iter().map(|binding| (binding, false)));
    links.max_by_key(|((_, _, made), _)| *made)
}

/// Returns the next subterm after the bound metavariable `start`, with `rest` appended to its path,
/// and whether that subterm is on the other side of a unification goal.
pub fn follow_edge(
    program: &Program,
    from: &TypeSubterm,
    start: Type,
    rest: &[PathSegment],
) -> Option<(TypeSubterm, bool)> {
    let (types, step) = (&program.env.types, from.step);
    let mut end = types.shallow_resolve_at(start, step);
    let max_count = (MAX_BINDING_COUNT / iter_bindings(types, start, step).count().max(1))
        .min(MAX_NARROWING_COUNT);
    for narrowed in 0.. {
        // The nearest edge of a very long path is expensive to find, so the last edge is used.
        let is_far = narrowed == max_count;
        if is_far {
            end = types.shallow_resolve_at(start, step);
        }
        let (binding, is_own) = find_joining_binding(types, start, end, step)?;
        let Some(UnificationEdge { goal, mut path, own, target }) = find_edge(program, binding)
        else {
            if is_own && let Some(mut reduced) = find_reduced_subterm(program, binding, step) {
                reduced.path.extend(rest);
                return Some((reduced, true));
            }
            // No goal records this binding, so it is followed directly.
            let root = iter_bindings(types, start, step).next()?.1;
            return Some((TypeSubterm { root, path: rest.to_vec(), ..*from }, false));
        };
        let near = if is_own { own.0 } else { target };
        if !is_far
            && find_joining_binding(types, start, near, Step(binding.2.0 - 1)).is_some()
            && near != end
        {
            end = near;
            continue;
        }
        let side = if is_own == (own.1 == Side::Actual) { Side::Expected } else { Side::Actual };
        path.extend(rest);
        return Some((
            TypeSubterm { path, step, ..TypeSubterm::from_goal(program, goal, side)? },
            true,
        ));
    }
    None
}
