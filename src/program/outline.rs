//! The first level of a module's proof: one goal for each declaration, with its status.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Program;
use crate::library::{DefinitionSite, Entity};
use crate::proof::{DeclarationKind, GoalId, GoalKind, Outcome, Proof, Remark, Status, counted};
use crate::resolve::{UncheckedReason, collect_binders};
use crate::syntax::ast::{DeclId, DeclKind, OpaqueForm, TypeExprKind};
use crate::types::Types;

/// What a declaration's goal asks; none if it has no goal of its own.
fn get_goal_kind(program: &Program, decl: DeclId) -> Option<GoalKind> {
    let ast = &program.module.ast;
    let span = ast[decl].span;
    Some(match ast[decl].kind {
        DeclKind::Function { name, .. } => GoalKind::Definition(ast[name].span),
        DeclKind::Pattern(pattern, _) => GoalKind::Definition(ast[pattern].span),
        DeclKind::Data(data) => {
            GoalKind::Declaration(DeclarationKind::Type, ast[ast[data].name].span)
        }
        DeclKind::Synonym { name, .. } => {
            GoalKind::Declaration(DeclarationKind::Type, ast[name].span)
        }
        DeclKind::Class(class) => {
            GoalKind::Declaration(DeclarationKind::Class, ast[ast[class].name].span)
        }
        DeclKind::Instance { mut head, .. } | DeclKind::Deriving { mut head, .. } => {
            while let TypeExprKind::Forall(_, inner) | TypeExprKind::Qualified(_, inner) =
                ast[head].kind
            {
                head = inner;
            }
            GoalKind::Declaration(DeclarationKind::Instance, ast[head].span)
        }
        DeclKind::Opaque(opaque) => match ast[ast[opaque].values] {
            [name, ..] if ast[opaque].form == OpaqueForm::Binding => {
                GoalKind::Definition(ast[name].span)
            }
            _ => GoalKind::Declaration(DeclarationKind::Other, span),
        },
        DeclKind::Pragma(_, types) if types.is_empty() => return None,
        DeclKind::Signature(..) | DeclKind::KindSignature(..) | DeclKind::Fixity(..) => {
            return None;
        }
        _ => GoalKind::Declaration(DeclarationKind::Other, span),
    })
}

pub(super) fn build_outline(program: &Program) -> Proof {
    let (ast, source) = (&program.module.ast, program.source());
    let mut proof = Proof::new(GoalKind::Module, source.span());
    let step = program.env.types.get_step();
    let mut homonym_counts = FxHashMap::<u64, u32>::default();
    for &decl in &program.module.module.decls {
        let Some(kind @ (GoalKind::Definition(name) | GoalKind::Declaration(_, name))) =
            get_goal_kind(program, decl)
        else {
            continue;
        };
        let goal = proof.add(Some(Proof::ROOT), kind, ast[decl].span, step);
        let key = FxBuildHasher.hash_one((kind.name(), source.slice(name)));
        let count = homonym_counts.entry(key).and_modify(|count| *count += 1).or_default();
        (proof[goal].key, proof[goal].outcome) =
            (key.wrapping_add(u64::from(*count)), Outcome::Unrecorded(Status::Proved));
        proof.register_name(ast[decl].span, goal);
        if let GoalKind::Definition(name_span) = kind {
            proof.register_name(name_span, goal);
            collect_binders(ast, decl)
                .iter()
                .for_each(|&binder| proof.register_name(ast[binder].span, goal));
        }
        if let DeclKind::Function { name, .. } = ast[decl].kind {
            proof[goal].actual = Some(program.get_type(program.module.get_res(name)))
                .filter(|&ty| ty != Types::ERROR);
        }
    }
    for &decl in &program.module.module.decls {
        if proof.find_named_goal(ast[decl].span).is_none() {
            let find_owner =
                |entity: Entity| match (entity, program.env.get_definition_site(entity)) {
                    (Entity::Value(_), DefinitionSite::File(_, name_span)) => {
                        proof.find_named_goal(name_span)
                    }
                    _ => proof.find_named_goal(ast[program.get_index().find_definer(entity)?].span),
                };
            if let Some(goal) = program.collect_subjects(decl).into_iter().find_map(find_owner) {
                proof.register_name(ast[decl].span, goal);
                proof[goal].span = proof[goal].span.to(ast[decl].span);
            }
        }
    }
    mark_errors(program, &mut proof);
    proof
}

/// Gives each declaration the status that the first check found, and the root the errors outside all of them.
fn mark_errors(program: &Program, proof: &mut Proof) {
    let find_owner = |proof: &Proof, span| {
        proof.find_named_goal(program.module.ast[program.find_decl_at(span)?].span)
    };
    for remark in collect_remarks(program) {
        let Some(goal) = find_owner(proof, remark.0) else {
            add_remark(program, proof, Proof::ROOT, remark);
            continue;
        };
        let has_failed = remark.1 == Outcome::Fails
            || proof[goal].outcome == Outcome::Unrecorded(Status::Failed);
        proof[goal].outcome =
            Outcome::Unrecorded(if has_failed { Status::Failed } else { Status::Unchecked });
        proof.remarks.entry(goal).or_default().push(remark);
    }
    for error in &program.errors.types {
        if let Some(goal) = proof.find_named_goal(program.module.ast[error.owner].span) {
            proof[goal].outcome = Outcome::Unrecorded(Status::Failed);
        }
    }
    let mut premises = std::mem::take(&mut proof[Proof::ROOT].premises);
    premises.sort_by_key(|&goal| proof[goal].span.start);
    premises.iter().for_each(|&goal| proof.compute_status(goal));
    proof[Proof::ROOT].premises = premises;
    proof.compute_status(Proof::ROOT);
    set_root_answer(
        proof,
        program
            .proof_state
            .reported_error_count
            .unwrap_or_else(|| program.errors.get_error_spans().count()),
    );
}

fn set_root_answer(proof: &mut Proof, error_count: usize) {
    let answer = match proof[Proof::ROOT].status {
        Status::Failed => format!("No: {}", counted(error_count, "error")),
        Status::Unchecked => "Perhaps: part of it could not be checked".to_owned(),
        _ => "Yes".to_owned(),
    };
    proof[Proof::ROOT].note = Some(answer.into());
}

fn collect_remarks(program: &Program) -> impl Iterator<Item = Remark> {
    let errors =
        program.errors.get_untyped_errors().map(|(span, note)| (span, Outcome::Fails, note));
    let imports = program
        .errors
        .imports
        .iter()
        .filter(|problem| !problem.is_error())
        .map(|problem| (problem.span, problem.to_string()));
    let unchecked = program.errors.unchecked.iter().filter(|(decl, unchecked)| {
        unchecked.reason != UncheckedReason::Error
            || !matches!(program.module.ast[*decl].kind, DeclKind::Opaque(_))
    });
    let unchecked =
        unchecked.map(|(_, entry)| (entry.span, program.describe_unchecked_reason(entry.reason)));
    errors.chain(imports.chain(unchecked).map(|(span, note)| (span, Outcome::Unchecked, note)))
}

pub(super) fn add_remark(
    program: &Program,
    proof: &mut Proof,
    parent: GoalId,
    (span, outcome, note): Remark,
) {
    let goal = proof.add(Some(parent), GoalKind::Remark, span, program.env.types.get_step());
    proof[goal].key = FxBuildHasher.hash_one(&note);
    (proof[goal].outcome, proof[goal].note) = (outcome, Some(note.into()));
}
