//! The local variables in scope, and which local definitions refer to which.

use crate::source::{ArenaMap, Symbol, Word};
use crate::syntax::ast::{Fixity, NameId};

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub symbol: Symbol,
    pub binder: NameId,
    pub fixity: Option<Fixity>,
    pub signed: bool,
    /// The open block and the binding in it that define it.
    pub definer: Option<(u32, u32)>,
    /// The Template Haskell level of the binder.
    pub level: i32,
    shadowed: Option<u32>,
}

/// A block whose bindings are being resolved.
#[derive(Default)]
pub(super) struct OpenBlock {
    pub current: u32,
    /// From a binding to one that it needs the inferred type of.
    pub edges: Vec<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Locals {
    pub stack: Vec<Local>,
    innermost: ArenaMap<Word, Option<u32>>,
    pub blocks: Vec<OpenBlock>,
    /// The number of enclosing quotations minus the number of enclosing splices.
    pub level: i32,
}

impl Locals {
    /// Brings `binder` into scope. Returns the binder that it shadows, if that has an index of at least `since`.
    pub fn bind(&mut self, symbol: Symbol, binder: NameId, since: usize) -> Option<NameId> {
        let hidden = self.find_since(symbol, since).map(|local| local.binder);
        self.restore(Local {
            symbol,
            binder,
            fixity: None,
            signed: false,
            definer: None,
            level: self.level,
            shadowed: None,
        });
        hidden
    }

    /// Brings back into scope a variable that [`Self::truncate`] removed.
    pub fn restore(&mut self, local: Local) {
        let shadowed = self.innermost.set(local.symbol, Some(self.stack.len() as u32));
        self.stack.push(Local { shadowed, ..local });
    }

    /// Returns the innermost variable named `symbol`, if it has an index of at least `since`.
    pub fn find_since(&mut self, symbol: Symbol, since: usize) -> Option<&mut Local> {
        let index = self.innermost.get(symbol)? as usize;
        self.stack.get_mut(index).filter(|_| index >= since)
    }

    /// Returns the binder of `symbol` and its level, and records the dependency that the use creates.
    #[inline]
    pub fn record_use(&mut self, symbol: Symbol) -> Option<(NameId, i32)> {
        let local = self.stack[self.innermost.get(symbol)? as usize];
        if let Some((block, binding)) = local.definer
            && !local.signed
            && let Some(block) = self.blocks.get_mut(block as usize)
        {
            block.edges.push((block.current, binding));
        }
        Some((local.binder, local.level))
    }

    /// Removes all but the first `len` variables from scope, and returns them in order.
    pub fn truncate(&mut self, len: usize) -> std::vec::Drain<'_, Local> {
        for local in self.stack[len..].iter().rev() {
            self.innermost.set(local.symbol, local.shadowed);
        }
        self.stack.drain(len..)
    }
}
