//! Continues a trace from the use of a name at its definition, which may be in an imported file.

use super::{ProvenanceTracer, Retention, TypeSubterm, findings};
use crate::library::{DefinitionSite, FileId, ValueId, ValueKind};
use crate::navigate::Finding;
use crate::navigate::goals::{self, Side};
use crate::proof::{GoalId, GoalKind, Origin};
use crate::source::Span;
use crate::types::{Step, Type};

impl ProvenanceTracer<'_> {
    /// Continues from the use of a name at its binder or definition.
    pub(super) fn enter_name(
        &mut self,
        subterm: &TypeSubterm,
        origin: Origin,
    ) -> Option<TypeSubterm> {
        let program = &*self.program;
        match origin {
            Origin::Local(name_span) => {
                let binding = goals::find_binding_goal(program.proof(), name_span)?;
                let inner = self.enter_definition(subterm, binding, name_span);
                inner.or_else(|| {
                    self.add_finding(findings::describe_binder(self.program, binding));
                    let root = self.program.proof()[subterm.goal].general?;
                    let is_binder = self.program.proof()[binding].kind == GoalKind::Binder;
                    let side = if is_binder { Side::Expected } else { Side::General };
                    Some(TypeSubterm {
                        goal: binding,
                        side,
                        root,
                        path: subterm.path.clone(),
                        step: subterm.step,
                    })
                })
            }
            Origin::Value(value) => {
                self.add_finding(findings::describe_value(program, subterm, value));
                match self.program.env.values[value].site {
                    DefinitionSite::File(file, name_span) if file == self.program.module.file => {
                        self.enter_value(subterm, value, name_span)
                    }
                    DefinitionSite::File(file, name_span) => {
                        self.enter_file(subterm, file, name_span)
                    }
                    DefinitionSite::BuiltIn | DefinitionSite::Library(_) => None,
                }
            }
            Origin::Unresolved => {
                let why = format!(
                    "the type of `{}` is not known",
                    goals::quote_goal(program, subterm.goal)
                );
                self.add_finding(Finding::new(self.program, subterm.goal, why));
                None
            }
        }
    }

    /// Continues in the signature of the variable at `name_span`, or else in its inferred type.
    pub(super) fn enter_definition(
        &mut self,
        subterm: &TypeSubterm,
        binding: GoalId,
        name_span: Span,
    ) -> Option<TypeSubterm> {
        let (program, proof) = (&*self.program, self.program.proof());
        let Some(inferred) = goals::find_generalisation(proof, binding, name_span) else {
            let signature =
                goals::find_premise(proof, binding, |kind| kind == GoalKind::Signature)?;
            return subterm.transfer_to(program, signature, Side::Actual);
        };
        let (inner, finding) = (
            subterm.transfer_to(program, inferred, Side::Actual),
            findings::describe_generalisation(program, inferred),
        );
        self.add_finding(finding);
        inner
    }

    fn enter_value(
        &mut self,
        subterm: &TypeSubterm,
        value: ValueId,
        name_span: Span,
    ) -> Option<TypeSubterm> {
        let goal = self.program.find_decl_goal(self.program.find_decl_at(name_span)?)?;
        self.program.record_goal(goal);
        let (proof, about) = (self.program.proof(), &self.program.env.values[value]);
        let is_together = subterm.goal != crate::proof::Proof::ROOT
            && proof[goal].section == proof[subterm.goal].section;
        let step = if is_together { subterm.step } else { Step::END };
        let root: Type = match about.kind {
            // A use within the definition's own group has the variables that lead on.
            ValueKind::Plain if is_together => proof[subterm.goal].general.unwrap_or(about.ty),
            _ => about.ty,
        };
        let declared =
            TypeSubterm { goal, side: Side::General, root, path: subterm.path.clone(), step };
        let is_definition = matches!(proof[goal].kind, GoalKind::Definition(_));
        let inner =
            is_definition.then(|| self.enter_definition(&declared, goal, name_span)).flatten();
        inner.or_else(|| {
            self.add_finding(findings::describe_declaration(self.program, goal, value, name_span));
            self.last_retention =
                if is_definition { Retention::Replaceable } else { Retention::Placeholder };
            Some(declared)
        })
    }

    /// Checks an imported file by itself, since only the file that was asked about has a proof.
    fn enter_file(
        &mut self,
        subterm: &TypeSubterm,
        file: FileId,
        name_span: Span,
    ) -> Option<TypeSubterm> {
        let mut other = self.program.check_imported_file(file)?;
        let site = DefinitionSite::File(other.module.file, name_span);
        let value = other.env.values.iter().find(|(_, value)| value.site == site)?.0;
        let mut tracer = ProvenanceTracer::new(&mut other);
        let outside = TypeSubterm { goal: crate::proof::Proof::ROOT, ..subterm.clone() };
        if let Some(inner) = tracer.enter_value(&outside, value, name_span) {
            tracer.follow_subterm(inner);
        }
        self.findings.extend(tracer.findings.into_iter().map(Finding::into_imported));
        None
    }
}
