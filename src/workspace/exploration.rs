//! The proof of an [`Analysis`], for users of the library: select, walk and ask.

use super::Analysis;
use crate::navigate::{self, Answer, Helper};
use crate::proof::{GoalId, Proof, Status};
use crate::source::Span;

/// One question that the checker asked, in words. Code and types are in backquotes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// What sort of question it is, as `tree --format json` names it.
    pub kind: &'static str,
    /// What it asks.
    pub question: String,
    /// Its answer in short.
    pub answer: String,
    /// What became of it, its premises included.
    pub status: Status,
    /// The code that it asks about.
    pub span: Span,
    /// The goal that it is a premise of; the root has none.
    pub conclusion: Option<GoalId>,
    /// The goals that it rests on, in the order in which they were tried.
    pub premises: Vec<GoalId>,
    /// Whether it is a detail, such as a step of unification, that the window starts by hiding.
    pub is_hidden: bool,
}

/// The first check keeps no proof. These methods solve a declaration again when they first need its
/// goals, which is why they take `&mut self`. A [`GoalId`] is only valid for the analysis that gave
/// it: with another's they may panic.
impl Analysis {
    /// The conclusion of the whole proof. It has one premise for each declaration.
    pub fn root(&self) -> GoalId {
        Proof::ROOT
    }

    /// The goal about the smallest piece of code around `span`; none outside every declaration.
    pub fn select(&mut self, span: Span) -> Option<GoalId> {
        self.program.record_goal_at(span)
    }

    /// What is known of `goal` without solving anything again. A declaration that has no error and
    /// has not been visited is [`Status::Omitted`], so this finds the erroneous ones of a large file at
    /// no cost.
    pub fn status(&self, goal: GoalId) -> Status {
        self.program.proof()[goal].status
    }

    /// What `goal` asks and answers, and its neighbours in the proof.
    ///
    /// ```
    /// # use typedbg::{Analysis, Depth, Options, Source, Status};
    /// let source = Source::new("Main.hs", "flag = not 'x'");
    /// let mut analysis = Analysis::new(source, Options::default(), Depth::Report);
    ///
    /// // Follow the failed premises from the root up to the error.
    /// let mut goal = analysis.goal(analysis.root());
    /// while let Some(failed) = (goal.premises.iter())
    ///     .map(|&premise| analysis.goal(premise))
    ///     .find(|premise| premise.status == Status::Failed && !premise.is_hidden)
    /// {
    ///     goal = failed;
    /// }
    /// assert_eq!(analysis.source().slice(goal.span), "'x'");
    /// ```
    pub fn goal(&mut self, goal: GoalId) -> Goal {
        self.program.record_goal(goal);
        let (renderer, record) = (self.program.create_goal_renderer(), &self.program.proof()[goal]);
        Goal {
            kind: record.kind.name(),
            question: renderer.format_question(goal),
            answer: renderer.format_answer(goal),
            status: record.status,
            span: record.span,
            conclusion: record.parent,
            premises: record.premises.to_vec(),
            is_hidden: record.get_topic().is_some(),
        }
    }

    /// The type of the smallest piece of code around `span` that has one.
    ///
    /// ```
    /// # use typedbg::{Analysis, Depth, Options, Source, Span};
    /// let source = Source::new("Main.hs", "sizes = map length [\"a\", \"bc\"]");
    /// let mut analysis = Analysis::new(source, Options::default(), Depth::Report);
    /// assert_eq!(analysis.type_at(Span::new(12, 18)).as_deref(), Some("[Char] -> Int"));
    /// ```
    pub fn type_at(&mut self, span: Span) -> Option<String> {
        navigate::find_type_at(&mut self.program, span).map(|typed| typed.ty)
    }

    /// The helpers that have something to say about `goal`.
    pub fn helpers(&mut self, goal: GoalId) -> Vec<Helper> {
        self.program.record_goal(goal);
        Helper::ALL.into_iter().filter(|helper| helper.applies(&self.program, goal)).collect()
    }

    /// The answer of `helper` for `goal`; none if it has nothing to say there.
    ///
    /// ```
    /// # use typedbg::{Analysis, Depth, Helper, Options, Source, Span};
    /// let source = Source::new("Main.hs", "limit :: Int\nlimit = True");
    /// let mut analysis = Analysis::new(source, Options::default(), Depth::Report);
    /// let goal = analysis.select(Span::new(21, 25)).unwrap();
    ///
    /// let answer = analysis.ask(Helper::Expected, goal).unwrap();
    /// let origin = answer.findings.last().unwrap();
    /// assert_eq!(origin.location.to_string(), "Main.hs:1:10");
    /// assert_eq!(origin.why, "the signature of `limit` says `Int`");
    /// assert!(analysis.ask(Helper::Defaulted, goal).is_none());
    /// ```
    pub fn ask(&mut self, helper: Helper, goal: GoalId) -> Option<Answer> {
        Some(helper.ask(&mut self.program, goal)).filter(|answer| !answer.findings.is_empty())
    }
}
