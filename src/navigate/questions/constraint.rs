//! Traces a class constraint to the code that needs it, through instances and inferred types.

use super::Question;
use crate::library::DefinitionSite;
use crate::navigate::goals::{self, quote_goal};
use crate::navigate::{Answer, Finding};
use crate::program::Program;
use crate::proof::{ConstraintOrigin, GoalId, GoalKind, Origin, Proof, Status};
use crate::source::Span;
use crate::types::{Step, TyConId};

pub const QUESTION: Question =
    Question { title: "Why is this class constraint needed?", is_applicable, build_answer };

/// The maximum number of definitions that a constraint is traced through.
const MAX_DEFINITION_COUNT: usize = 8;

fn is_constraint(proof: &Proof, goal: GoalId) -> bool {
    matches!(proof[goal].kind, GoalKind::Constraint(_))
}

/// Returns the constraint goals that `goal` belongs to, or that its own code emits.
fn collect_own_constraints(proof: &Proof, goal: GoalId) -> Vec<GoalId> {
    match proof[goal].kind {
        GoalKind::Constraint(_) => vec![goal],
        GoalKind::Candidate(..) | GoalKind::Given | GoalKind::Quantified | GoalKind::Default(_) => {
            proof[goal].parent.into_iter().collect()
        }
        _ => {
            let literal = goals::find_premise(proof, goal, |kind| kind == GoalKind::Literal);
            let emitters = [
                Some(goal),
                goals::find_head_lookup(proof, goal).filter(|&lookup| lookup != goal),
                literal,
            ];
            let premises =
                emitters.into_iter().flatten().flat_map(|premise| &proof[premise].premises);
            premises.copied().filter(|&premise| is_constraint(proof, premise)).collect()
        }
    }
}

/// Returns the definition whose type `goal` states, if that type has a context.
fn find_qualified_definition(program: &Program, goal: GoalId) -> Option<GoalId> {
    let proof = program.proof();
    let definition = match proof[goal].kind {
        GoalKind::Signature | GoalKind::SignatureContext | GoalKind::Generalise { .. } => {
            proof[goal].parent?
        }
        _ => goal,
    };
    let GoalKind::Definition(_) = proof[definition].kind else { return None };
    (!program.env.types.get_scheme(proof[definition].actual?).context.is_empty())
        .then_some(definition)
}

fn is_applicable(program: &Program, goal: GoalId) -> bool {
    find_qualified_definition(program, goal).is_some()
        || !collect_own_constraints(program.proof(), goal).is_empty()
}

fn build_answer(program: &mut Program, goal: GoalId) -> Option<Answer> {
    let Some(definition) = find_qualified_definition(program, goal) else {
        let mut constraints = collect_own_constraints(program.proof(), goal);
        if constraints
            .iter()
            .any(|&constraint| program.proof()[constraint].status == Status::Failed)
        {
            constraints.retain(|&constraint| program.proof()[constraint].status == Status::Failed);
        }
        let mut answers =
            constraints.into_iter().map(|constraint| explain_constraint(program, constraint));
        let mut first = answers.next()?;
        for other in answers {
            first.question = QUESTION.title.to_owned();
            first.findings.extend(other.findings);
        }
        return Some(Answer::new(first.question, first.findings));
    };
    let types = &program.env.types;
    let context =
        types.lists[types.get_scheme(program.proof()[definition].actual?).context].to_vec();
    let (mut findings, mut names) = (Vec::new(), Vec::new());
    for (index, &constraint) in context.iter().enumerate() {
        let name = goals::format_type(program, definition, constraint, Step::END);
        match find_constraint_use(program, definition, index) {
            Some(user) => {
                let (mut chain, types) = (trace_constraint(program, user), &program.env.types);
                let class = program.proof()[user].actual.and_then(|ty| types.get_head_con(ty));
                if let Some(need) = chain.iter_mut().find(|finding| {
                    finding.goal == Some(user) && class != types.get_head_con(constraint)
                }) {
                    need.why += &format!(", which `{name}` includes");
                }
                findings.extend(chain);
            }
            None => {
                let why =
                    format!("nothing in `{}` needs `{name}`", quote_goal(program, definition));
                let span = goals::get_subject_span(program.proof(), definition);
                findings.push(Finding::new_at_span(program, Some(definition), span, why));
            }
        }
        names.push(format!("`{name}`"));
    }
    Some(Answer::new(
        format!("Why does `{}` need {}?", quote_goal(program, definition), names.join(" and ")),
        findings,
    ))
}

/// Returns the first constraint in `definition` that is solved from the one at `index` of its
/// context.
fn find_constraint_use(program: &mut Program, definition: GoalId, index: usize) -> Option<GoalId> {
    let (proof, types) = (program.proof(), &program.env.types);
    let stated = *types.lists[types.get_scheme(proof[definition].actual?).context].get(index)?;
    let mentioned = |ty| {
        super::variable::collect_variables(types, ty, Step::END)
            .into_iter()
            .map(|entry| entry.0)
            .collect::<Vec<_>>()
    };
    let implied = collect_superclasses(program, types.get_head_con(stated)?);
    let met = proof
        .iter_section(definition)
        .filter(|&member| matches!(proof[member].kind, GoalKind::Given | GoalKind::Quantified));
    let met = met.filter_map(|leaf| {
        let ty = proof[leaf].actual?;
        let distance = implied.iter().position(|&class| Some(class) == types.get_head_con(ty))?;
        mentioned(ty)
            .iter()
            .all(|variable| mentioned(stated).contains(variable))
            .then_some((distance, proof[leaf].parent?))
    });
    met.min_by_key(|&(distance, goal)| (distance, proof[goal].span.start)).map(|entry| entry.1)
}

fn collect_superclasses(program: &Program, class: TyConId) -> Vec<TyConId> {
    let (mut all, mut next) = (vec![class], 0);
    while let Some(&class) = all.get(next) {
        for &superclass in program.env.get_class(class).iter().flat_map(|class| &class.superclasses)
        {
            all.extend(
                program.env.types.get_head_con(superclass).filter(|class| !all.contains(class)),
            );
        }
        next += 1;
    }
    all
}

/// Returns the findings from the code that emits a constraint, through instances, to `constraint`.
pub fn describe_instance_chain(program: &Program, constraint: GoalId) -> Vec<Finding> {
    let proof = program.proof();
    let mut path: Vec<_> = proof
        .ancestors(constraint)
        .take_while(|&ancestor| is_constraint(proof, ancestor))
        .collect();
    path.reverse();
    let show = |goal| goals::format_goal_type(program, goal);
    let asked = path.first().and_then(|&root| {
        let GoalKind::Constraint(need) = proof[root].kind else { return None };
        let lookup = proof[root].parent.filter(|&parent| {
            need == ConstraintOrigin::Use && matches!(proof[parent].kind, GoalKind::Lookup(_))
        });
        let who = lookup.map_or_else(
            || need.describe(&quote_goal(program, root)),
            |lookup| format!("`{}`", goals::format_signature(program, lookup, Step::END)),
        );
        let end =
            if need == ConstraintOrigin::Superclass { ", for its superclass" } else { " here" };
        Some(Finding::new(program, root, format!("{who} needs `{}`{end}", show(root))))
    });
    let through = path.windows(2).filter_map(|pair| {
        let chosen = goals::find_premise(proof, pair[0], |kind| {
            matches!(kind, GoalKind::Candidate(_, true))
        })?;
        let GoalKind::Candidate(instance, _) = proof[chosen].kind else { return None };
        let instance = program.env.instances[instance];
        let whose =
            if let DefinitionSite::File(..) = instance.site { "" } else { "the library's " };
        let (written, [outer, inner]) =
            (program.env.format_type(instance.ty), [pair[0], pair[1]].map(show));
        let why = format!("{whose}`instance {written}` gives `{outer}` only if there is `{inner}`");
        Some(Finding::new(program, pair[1], why).with_definition_site(program, instance.site))
    });
    asked.into_iter().chain(through).collect()
}

/// Returns the definition site of the name that emits `constraint`, and the index in its context.
fn find_requiring_definition(
    program: &Program,
    constraint: GoalId,
) -> Option<(DefinitionSite, usize)> {
    let proof = program.proof();
    let root = proof
        .ancestors(constraint)
        .take_while(|&ancestor| is_constraint(proof, ancestor))
        .last()?;
    let lookup = proof[root].parent?;
    let site = match proof[lookup].kind {
        GoalKind::Lookup(Origin::Local(name_span)) => {
            DefinitionSite::File(program.module.file, name_span)
        }
        GoalKind::Lookup(Origin::Value(value)) => program.env.values[value].site,
        _ => return None,
    };
    Some((
        site,
        proof[lookup]
            .premises
            .iter()
            .filter(|&&premise| is_constraint(proof, premise))
            .position(|&premise| premise == root)?,
    ))
}

/// Explains the constraint at `index` of the definition at `name_span`, and returns the goal to
/// continue at.
fn enter_definition(
    program: &mut Program,
    name_span: Span,
    index: usize,
    findings: &mut Vec<Finding>,
) -> Option<GoalId> {
    let definition = program.proof().find_named_goal(name_span)?;
    program.record_goal(definition);
    let (proof, types) = (program.proof(), &program.env.types);
    let stated = *types.lists[types.get_scheme(proof[definition].actual?).context].get(index)?;
    let (name, shown) = (
        quote_goal(program, definition),
        goals::format_type(program, definition, stated, Step::END),
    );
    if let Some(signature) =
        goals::find_premise(proof, definition, |kind| kind == GoalKind::Signature)
    {
        let span = proof
            .find_creating_goal(stated)
            .map_or(proof[signature].span, |written| proof[written].span);
        findings.push(Finding::new_at_span(
            program,
            Some(signature),
            span,
            format!("the signature of `{name}` asks for `{shown}`"),
        ));
        return None;
    }
    let why = format!("`{name}` has no signature, and `{shown}` is inferred from its definition");
    findings.push(Finding::new_at_span(program, Some(definition), name_span, why));
    find_constraint_use(program, definition, index)
}

fn trace_constraint(program: &mut Program, mut constraint: GoalId) -> Vec<Finding> {
    let mut findings = Vec::new();
    for _ in 0..MAX_DEFINITION_COUNT {
        findings.extend(describe_instance_chain(program, constraint));
        let Some((DefinitionSite::File(file, name_span), index)) =
            find_requiring_definition(program, constraint)
        else {
            break;
        };
        if file != program.module.file {
            let Some(mut other) = program.check_imported_file(file) else { break };
            let mut imported_findings = Vec::new();
            let next = enter_definition(&mut other, name_span, index, &mut imported_findings);
            imported_findings
                .extend(next.into_iter().flat_map(|next| trace_constraint(&mut other, next)));
            findings.extend(imported_findings.into_iter().map(Finding::into_imported));
            break;
        }
        let Some(next) = enter_definition(program, name_span, index, &mut findings) else { break };
        constraint = next;
    }
    findings
}

pub fn explain_constraint(program: &mut Program, constraint: GoalId) -> Answer {
    let question = format!("Why is `{}` needed?", goals::format_goal_type(program, constraint));
    Answer::new(question, trace_constraint(program, constraint))
}
