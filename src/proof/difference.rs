//! Finds the subterms that explain why a family equation does not match, or why two types that
//! print alike are different.

use crate::types::{Step, Type, TypeKind, Types};

/// The maximum number of pairs of subterms that one comparison visits.
const MAX_PAIR_COUNT: usize = 2_000;

/// Returns `ty` with the bindings up to `step` followed and its outer synonyms expanded.
fn expand_head(types: &Types, mut ty: Type, step: Step) -> Type {
    loop {
        ty = types.shallow_resolve_at(ty, step);
        let TypeKind::Alias(_, expansion) = types.get_raw_kind(ty) else { return ty };
        ty = expansion;
    }
}

/// Returns the corresponding subterms of `roots` that are not both applications, each with whether
/// it is inside an invisible argument. The visible ones come first, from left to right.
fn collect_leaf_pairs(types: &Types, roots: [Type; 2], step: Step) -> Vec<([Type; 2], bool)> {
    use TypeKind::{Apply, Function, KindApply};
    let (mut pending, mut leaves) = (vec![(roots, false)], Vec::new());
    for _ in 0..MAX_PAIR_COUNT {
        let Some((pair, is_invisible)) = pending.pop() else { break };
        let pair = pair.map(|ty| expand_head(types, ty, step));
        match pair.map(|ty| types.get_raw_kind(ty)) {
            [Apply(a, b), Apply(c, d)] | [Function(a, b), Function(c, d)] => {
                pending.extend([([b, d], is_invisible), ([a, c], is_invisible)]);
            }
            [KindApply(a, b), KindApply(c, d)] => {
                pending.extend([([b, d], true), ([a, c], is_invisible)]);
            }
            _ => leaves.push((pair, is_invisible)),
        }
    }
    leaves.sort_by_key(|&(_, is_invisible)| is_invisible);
    leaves
}

/// Returns a variable or stuck family in `application`, and the type that it would have to equal
/// for the equation whose left side is `pattern` to match.
///
/// For `F Int` and `F a` those are `a` and `Int`. For `Same x x` and `Same a b` they are `a` and `b`.
pub fn find_match_condition(
    types: &Types,
    pattern: Type,
    application: Type,
    step: Step,
) -> Option<[Type; 2]> {
    let TypeKind::Family(application) = types.get_raw_kind(expand_head(types, application, step))
    else {
        return None;
    };
    let is_undetermined = |ty| {
        let kind = types.get_raw_kind(ty);
        kind.as_variable().is_some() || matches!(kind, TypeKind::Family(_))
    };
    let mut substitution = Vec::new();
    collect_leaf_pairs(types, [pattern, application], step).into_iter().find_map(|(pair, _)| {
        let [pattern, argument] = pair;
        let TypeKind::TyVar(binder) = types.get_raw_kind(pattern) else {
            return is_undetermined(argument).then_some([argument, pattern]);
        };
        let Some(&(_, first)) = substitution.iter().find(|&&(bound, _)| bound == binder) else {
            substitution.push((binder, argument));
            return None;
        };
        let pairs = collect_leaf_pairs(types, [first, argument], step).into_iter();
        pairs.map(|(pair, _)| pair).find_map(|[left, right]| match is_undetermined(left) {
            _ if left == right || types.is_same_leaf(left, right) => None,
            true => Some([left, right]),
            false => is_undetermined(right).then_some([right, left]),
        })
    })
}

/// Returns the first invisible arguments that differ, if both of `sides` apply one constructor.
///
/// For `Proxy Maybe` and `Proxy Int` those are `Type -> Type` and `Type`.
pub fn find_kind_difference(types: &Types, sides: [Type; 2], step: Step) -> Option<[Type; 2]> {
    let [left_head, right_head] = sides.map(|ty| types.get_head_con(ty));
    if left_head.is_none() || left_head != right_head {
        return None;
    }
    let is_meta_var = |ty| matches!(types.get_raw_kind(ty), TypeKind::MetaVar(_));
    let pairs = collect_leaf_pairs(types, sides, step).into_iter();
    pairs.filter(|&(_, is_invisible)| is_invisible).map(|(pair, _)| pair).find(|&[left, right]| {
        !is_meta_var(left) && !is_meta_var(right) && !types.is_same_leaf(left, right)
    })
}
