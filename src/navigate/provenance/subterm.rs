//! A subterm of one of a goal's types, as a path from the root.
//!
//! The path matters as well as its end: if a metavariable stands for a list type, the provenance of
//! the element type includes the goal that bound that metavariable.

use smallvec::SmallVec;

use super::rewrite::Rewrites;
use crate::navigate::goals::{self, Side};
use crate::program::Program;
use crate::proof::GoalId;
use crate::types::{Step, Type, TypeKind, Types};

/// The maximum number of subterms that one search visits.
const MAX_SUBTERM_COUNT: usize = 20_000;

/// One step into a type. A function type is the arrow applied to its parameter and its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathSegment {
    Head,
    Argument,
    /// From a family application to its constructor and arguments. Any other segment at a family
    /// application continues in the type that it reduces to.
    Family,
}

pub type Path = Vec<PathSegment>;

#[derive(Clone, Debug)]
pub struct TypeSubterm {
    pub goal: GoalId,
    pub side: Side,
    pub root: Type,
    pub path: Path,
    /// Bindings after this step are ignored.
    pub step: Step,
}

/// Returns `ty` with the bindings up to `step` followed, and without outer synonyms or `forall`s.
pub fn unwrap_type(types: &Types, mut ty: Type, step: Step) -> Type {
    loop {
        ty = types.shallow_resolve_at(ty, step);
        ty = match types.get_raw_kind(ty) {
            TypeKind::Alias(_, expansion) => expansion,
            TypeKind::Forall(scheme) => types.schemes[scheme].body,
            _ => return ty,
        }
    }
}

/// Returns the direct subterms of `ty`, each with its path.
pub fn get_children(types: &Types, ty: Type) -> SmallVec<(&'static [PathSegment], Type), 2> {
    let subterms: &[(&'static [PathSegment], Type)] = match types.get_raw_kind(ty) {
        TypeKind::Apply(head, last) => {
            &[(&[PathSegment::Head], head), (&[PathSegment::Argument], last)]
        }
        TypeKind::Function(parameter, result) => &[
            (&[PathSegment::Head, PathSegment::Argument], parameter),
            (&[PathSegment::Argument], result),
        ],
        // An invisible argument is never printed, so no path leads to it.
        TypeKind::KindApply(head, _) => &[(&[PathSegment::Head], head)],
        TypeKind::Family(application) => &[(&[PathSegment::Family], application)],
        _ => &[],
    };
    subterms.into()
}

/// Returns the direct subterm of `ty` that `path` starts with, and the rest of `path`.
pub fn follow_segment<'a>(
    types: &Types,
    ty: Type,
    path: &'a [PathSegment],
) -> Option<(Type, &'a [PathSegment])> {
    let mut parts = get_children(types, ty).into_iter();
    parts.find_map(|(segments, subterm)| Some((subterm, path.strip_prefix(segments)?)))
}

/// Returns the subterm of `ty` at `path`, or at the longest prefix of `path` that exists.
pub fn follow_path(types: &Types, mut ty: Type, mut path: &[PathSegment], step: Step) -> Type {
    while let Some(next) = follow_segment(types, unwrap_type(types, ty, step), path) {
        (ty, path) = next;
    }
    ty
}

/// Returns the first metavariable on `path`, or else its end, with the rest of `path`. Without a
/// metavariable, the outermost synonym on `path` is returned, since that is what the user wrote.
pub fn follow_path_to_variable<'a>(
    types: &Types,
    mut ty: Type,
    mut path: &'a [PathSegment],
) -> (Type, &'a [PathSegment]) {
    let mut synonym = None;
    loop {
        (ty, path) = match (types.get_raw_kind(ty), follow_segment(types, ty, path)) {
            (TypeKind::MetaVar(_), _) => return (ty, path),
            (TypeKind::Alias(_, expansion), _) => {
                synonym = synonym.or(Some((ty, path)));
                (expansion, path)
            }
            (TypeKind::Forall(scheme), _) => (types.schemes[scheme].body, path),
            (_, Some(next)) => next,
            (_, None) => return synonym.unwrap_or((ty, path)),
        }
    }
}

/// Visits the subterms of `root` in pre-order, and returns the path of the first that satisfies
/// `is_last`.
pub fn search_subterms(
    types: &Types,
    root: Type,
    step: Step,
    mut is_last: impl FnMut(Type, &[PathSegment]) -> bool,
) -> Option<Path> {
    let (mut pending, mut path) = (vec![(0, &[][..], root)], Path::new());
    for _ in 0..MAX_SUBTERM_COUNT {
        let (depth, segments, ty) = pending.pop()?;
        path.truncate(depth);
        path.extend(segments);
        if is_last(ty, &path) {
            return Some(path);
        }
        let parts = get_children(types, unwrap_type(types, ty, step)).into_iter().rev();
        pending.extend(parts.map(|(segments, subterm)| (path.len(), segments, subterm)));
    }
    None
}

/// Returns the path from `root` to `variable`, if that is an unbound metavariable.
pub fn find_occurrence(types: &Types, variable: Type, root: Type, step: Step) -> Option<Path> {
    let get_kind = |ty| types.get_raw_kind(types.shallow_resolve_at(ty, step));
    let TypeKind::MetaVar(var) = get_kind(variable) else { return None };
    search_subterms(
        types,
        root,
        step,
        |ty, _| matches!(get_kind(ty), TypeKind::MetaVar(other) if other == var),
    )
}

/// Returns whether the head of `ty` is a bound metavariable, as in the `m a` of a `do` block. The
/// provenance of `ty` is then that of its head.
pub fn has_bound_head(types: &Types, ty: Type, step: Step) -> bool {
    let is_open = |ty| matches!(types.get_raw_kind(ty), TypeKind::MetaVar(_));
    matches!(types.get_raw_kind(ty), TypeKind::Apply(head, _) if is_open(head) && !is_open(types.shallow_resolve_at(head, step)))
}

/// Returns the path from `root` to the node `subterm`.
pub fn find_path(types: &Types, root: Type, subterm: Type, step: Step) -> Option<Path> {
    let is_part = |ty| ty == subterm || unwrap_type(types, ty, step) == subterm;
    search_subterms(types, root, step, |ty, _| ty == subterm)
        .or_else(|| search_subterms(types, root, step, |ty, _| is_part(ty)))
}

impl TypeSubterm {
    /// Returns the root of one side of `goal`, at the step of its failure or else at the last step.
    pub fn from_goal(program: &Program, goal: GoalId, side: Side) -> Option<Self> {
        let proof = program.proof();
        let root = match side {
            Side::Actual => proof[goal].actual?,
            Side::Expected => proof[goal].expected?.ty,
            Side::General => proof[goal].general?,
        };
        let step = goals::find_last_step(program, goal);
        Some(Self { goal, side, root, path: Path::new(), step })
    }

    /// Returns the subterm of one side of `goal` that clashes.
    pub fn from_clash(program: &Program, goal: GoalId, side: Side) -> Option<Self> {
        let subterm = program.proof()[goal].clash?[usize::from(side == Side::Expected)];
        let step = goals::find_last_step(program, goal);
        let origin = goals::find_deferring_goal(program.proof(), goal);
        // Both sides of an equality constraint are subterms of its actual type.
        let whole = Self::from_goal(program, origin, side)
            .or_else(|| Self::from_goal(program, origin, Side::Actual))?
            .with_step(step);
        let rewrites = Rewrites::new(program, goal, step);
        Some(match rewrites.find_rewritten_path(whole.root, subterm) {
            Some(path) => Self { path, ..whole },
            None => whole.narrow_to(program, subterm),
        })
    }

    /// Returns the node `subterm` as a subterm of this root, if it is one.
    pub fn find_subterm(&self, program: &Program, subterm: Type) -> Option<Self> {
        Some(Self { path: find_path(&program.env.types, self.root, subterm, self.step)?, ..*self })
    }

    /// Returns the last argument of the constraint of `goal`.
    pub fn from_constraint(program: &Program, goal: GoalId) -> Option<Self> {
        let whole = Self::from_goal(program, goal, Side::Actual)?;
        let root =
            follow_path(&program.env.types, whole.root, &[PathSegment::Argument], whole.step);
        Some(Self { root, ..whole })
    }

    #[must_use]
    pub fn with_step(self, step: Step) -> Self {
        Self { step, ..self }
    }

    /// Returns the node `subterm` in this root. One that is only in a synonym's arguments becomes a
    /// root.
    #[must_use]
    pub fn narrow_to(&self, program: &Program, subterm: Type) -> Self {
        self.find_subterm(program, subterm).unwrap_or(Self {
            root: subterm,
            path: Path::new(),
            ..*self
        })
    }

    /// Returns this subterm as one of `side` of `goal`, if that contained this root at `step`.
    pub fn embed_in(
        &self,
        program: &Program,
        goal: GoalId,
        side: Side,
        step: Step,
    ) -> Option<Self> {
        let whole = Self::from_goal(program, goal, side)?;
        let mut path = find_path(&program.env.types, whole.root, self.root, step)?;
        path.extend(&self.path);
        Some(Self { path, step: self.step, ..whole })
    }

    /// Returns the subterm at the same path in `side` of `goal`.
    pub fn transfer_to(&self, program: &Program, goal: GoalId, side: Side) -> Option<Self> {
        Some(Self {
            path: self.path.clone(),
            step: self.step,
            ..Self::from_goal(program, goal, side)?
        })
    }

    pub fn get_type(&self, program: &Program) -> Type {
        follow_path(&program.env.types, self.root, &self.path, self.step)
    }

    pub fn format_type(&self, program: &Program) -> String {
        goals::format_type(program, self.goal, self.get_type(program), self.step)
    }

    /// Formats the subterm after the reductions and given equalities on its path.
    pub fn format_rewritten(&self, program: &Program) -> String {
        let rewrites = Rewrites::new(program, self.goal, self.step);
        goals::format_type(
            program,
            self.goal,
            rewrites.rewrite_along(self.root, &self.path).1,
            self.step,
        )
    }

    pub fn format_root(&self, program: &Program) -> String {
        goals::format_type(program, self.goal, self.root, self.step)
    }
}
