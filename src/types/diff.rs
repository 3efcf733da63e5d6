//! Two types side by side, cut into the pieces in which they agree and differ.

use std::ops::Range;

use super::{Precedence, Printed, Printer, Type, TypeKind};
use crate::source::limits;

/// One column of two aligned types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The first type's text.
    pub left: String,
    /// The second type's text.
    pub right: String,
    /// Whether the two cannot be made equal here.
    pub differs: bool,
}

impl Printer<'_> {
    /// Returns the aligned pieces of `left` and `right`. Concatenated, each side is its type.
    pub fn diff(&mut self, left: Type, right: Type) -> Vec<Piece> {
        let printed = [left, right].map(|ty| self.print(ty, Precedence::Top));
        let mut pieces = Vec::new();
        let mut offsets = [0, 0];
        let mut cut = |ends: [usize; 2], differs| {
            let [left, right] =
                [0, 1].map(|side| printed[side].text[offsets[side]..ends[side]].to_owned());
            if !(left.is_empty() && right.is_empty()) {
                pieces.push(Piece { left, right, differs });
            }
            offsets = ends;
        };
        let mut differences = Vec::new();
        self.collect_differences([left, right], &printed, &mut [0, 0], &mut differences);
        for [left, right] in differences {
            cut([left.start, right.start], false);
            cut([left.end, right.end], true);
        }
        cut([printed[0].text.len(), printed[1].text.len()], false);
        pieces
    }

    /// Appends the smallest subterms that differ to `found`. `from` is the offset reached in each text.
    fn collect_differences(
        &mut self,
        pair: [Type; 2],
        printed: &[Printed; 2],
        from: &mut [usize; 2],
        found: &mut Vec<[Range<usize>; 2]>,
    ) {
        let find_range = |side: usize| {
            let mut parts = printed[side].parts.iter();
            let part = parts.find(|(range, ty)| *ty == pair[side] && range.start >= from[side]);
            part.map(|(range, _)| range.clone())
        };
        let (Some(left), Some(right)) = (find_range(0), find_range(1)) else { return };
        *from = [left.start, right.start];
        let [(left_head, lefts), (right_head, rights)] = pair.map(|ty| self.split_app(ty));
        if self.types.is_same_leaf(left_head, right_head) && lefts.len() == rights.len() {
            for (left, right) in lefts.into_iter().zip(rights) {
                limits::ensure_sufficient_stack(|| {
                    self.collect_differences([left, right], printed, from, found)
                });
            }
        } else if !self.agree(pair[0], pair[1]) {
            found.push([left.clone(), right.clone()]);
        }
        *from = [left.end, right.end];
    }

    /// Whether the two agree wherever both are known, with synonyms expanded.
    pub fn agree(&self, left: Type, right: Type) -> bool {
        self.are_compatible([left, right], &mut 0)
    }

    fn are_compatible(&self, pair: [Type; 2], node_count: &mut u32) -> bool {
        let [left, right] = pair.map(|mut ty| {
            while let TypeKind::Alias(_, expansion) =
                self.types.get_raw_kind(self.types.shallow_resolve_at(ty, self.step))
            {
                ty = expansion;
            }
            self.types.shallow_resolve_at(ty, self.step)
        });
        *node_count += 1;
        match (self.types.get_raw_kind(left), self.types.get_raw_kind(right)) {
            _ if *node_count > 500 => true,
            (TypeKind::MetaVar(_) | TypeKind::Error, _)
            | (_, TypeKind::MetaVar(_) | TypeKind::Error) => true,
            (TypeKind::Apply(a, b), TypeKind::Apply(c, d))
            | (TypeKind::KindApply(a, b), TypeKind::KindApply(c, d))
            | (TypeKind::Function(a, b), TypeKind::Function(c, d)) => {
                self.are_compatible([a, c], node_count) && self.are_compatible([b, d], node_count)
            }
            (TypeKind::Family(left), TypeKind::Family(right)) => {
                self.are_compatible([left, right], node_count)
            }
            _ => self.types.is_same_leaf(left, right),
        }
    }
}
