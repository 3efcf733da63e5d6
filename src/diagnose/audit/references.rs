//! The variables and functions that a definition uses.

use rustc_hash::FxHashSet;

use super::Loss;
use crate::library::DefinitionSite;
use crate::program::Program;
use crate::resolve::Res;
use crate::syntax::Node;
use crate::syntax::ast::{DeclId, ExprKind, NameId};

/// The library functions that fail on some arguments.
const PARTIAL_FUNCTIONS: &str = "head tail last init !! ! read readLn maximum minimum maximumBy \
    minimumBy foldr1 foldl1 fromJust chr digitToInt intToDigit toEnum decodeUtf8";

/// The library functions that only change how a value is represented or how a function is applied.
const ADAPTER_FUNCTIONS: &str = "return pure lift liftIO fromIntegral fromInteger toInteger \
    realToFrac show read pack unpack toList fromList map fmap concatMap mapM mapM_ flip curry \
    uncurry id $ . <$> <*> >>= =<<";

fn is_listed(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|entry| entry == name)
}

/// Names are compared as text, because the two versions may belong to different programs.
#[derive(Default)]
pub(super) struct References {
    pub unused_binders: Vec<NameId>,
    unused_variables: Vec<String>,
    /// One entry for each occurrence of a function, other than an adapter.
    calls: Vec<String>,
    partial_calls: Vec<String>,
    /// One entry for each occurrence of any variable, function or constructor.
    occurrences: Vec<String>,
}

/// Returns the multiset difference of `left` and `right`.
fn subtract<'a>(left: &'a [String], right: &[String]) -> Vec<&'a String> {
    let mut counts = rustc_hash::FxHashMap::<&str, isize>::default();
    right.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    let is_surplus = |name: &&'a String| {
        counts.get_mut(name.as_str()).is_none_or(|count| {
            *count -= 1;
            *count < 0
        })
    };
    left.iter().filter(is_surplus).collect()
}

impl References {
    /// Collects the references of `decls`, which the current trial has checked.
    pub fn collect(program: &Program, decls: &[DeclId]) -> Self {
        let (module, ast, env) = (&program.module, &program.module.ast, &program.env);
        let get_text = |name: NameId| env.symbols[ast[name].symbol].to_owned();
        let (mut references, mut used_binders) = (Self::default(), FxHashSet::default());
        let mut visit = |node| {
            match node {
                Node::Name(name) if module.get_res(name) == Res::Local(name) => {
                    references.unused_binders.push(name)
                }
                Node::Expr(expr) if let ExprKind::Var(name) = ast[expr].kind => {
                    if let Res::Local(binder) = module.get_res(name) {
                        used_binders.insert(binder);
                    }
                    references.add_occurrence(program, module.get_res(name), get_text(name));
                }
                Node::Expr(expr) if let ExprKind::Con(name) = ast[expr].kind => {
                    references.occurrences.push(get_text(name))
                }
                _ => {}
            }
            !matches!(node, Node::Type(_))
        };
        decls.iter().for_each(|&decl| ast.walk(Node::Decl(decl), &mut visit));
        references.unused_binders.retain(|binder| !used_binders.contains(binder));
        references.unused_variables =
            references.unused_binders.iter().map(|&binder| get_text(binder)).collect();
        references
    }

    fn add_occurrence(&mut self, program: &Program, target: Res, name: String) {
        let (env, types) = (&program.env, &program.env.types);
        let is_library = matches!(target, Res::Value(value)
            if !matches!(env.values[value].site, DefinitionSite::File(..)));
        if is_library && is_listed(PARTIAL_FUNCTIONS, &name) {
            self.partial_calls.push(name.clone());
        }
        let ty = types.get_scheme(program.get_trial_type(target)).body;
        if types.as_function(ty).is_some() && !(is_library && is_listed(ADAPTER_FUNCTIONS, &name)) {
            self.calls.push(name.clone());
        }
        self.occurrences.push(name);
    }

    /// Returns what the version `after` loses.
    pub fn find_losses(&self, after: &Self) -> Vec<Loss> {
        let unused = subtract(&after.unused_variables, &self.unused_variables);
        let mut losses: Vec<_> =
            unused.iter().map(|&name| Loss::UnusedVariable(name.clone())).collect();
        if subtract(&after.occurrences, &self.occurrences).is_empty() {
            let removed = subtract(&self.occurrences, &after.occurrences);
            let dropped = removed
                .into_iter()
                .find(|name| self.calls.contains(name) && !unused.contains(name));
            losses.extend(dropped.cloned().map(Loss::DroppedCall));
        }
        if after.partial_calls.len() > self.partial_calls.len() {
            let added = subtract(&after.partial_calls, &self.partial_calls);
            losses.extend(added.first().map(|&name| Loss::PartialFunction(name.clone())));
        }
        losses
    }
}
