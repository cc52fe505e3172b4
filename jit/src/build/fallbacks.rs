//! Has full code count the calls that its profile made little of, and uses what the samples of earlier code have shown.
//!
//! A count costs one instruction, and stands only ahead of a real call.

use std::rc::Rc;

use interp_profiler::{Effort, HotSite, Place, Seen};
use interp_runtime::Fault;
use interp_runtime::Symbol;
use interp_runtime::code::{Code, Pc};
use interp_runtime::world::Method;

use super::plan::Plan;
use super::{Builder, Path, ScopedOp};
use crate::events::Decision;
use crate::ir::{Operator, Reason, Value};
use crate::{Optimization, Stage};

/// Samples tell that a call is hot, but not that the other paths are not. So it is taken to run on at most this share of
/// the turns of its loop.
const MAX_SAMPLED_SHARE: f32 = 0.25;
/// A site with this share of the samples is inlined as if it were that hot, and one with less in proportion.
const CONVINCING_SHARE: f32 = 0.1;
/// Samples never show the profile's guarded receivers, which may still come. Those keep this part of their shares.
const UNSAMPLED_PART: f32 = 0.4;

impl<'a> ScopedOp<'a> {
    /// The op, and then each call that it was inlined through.
    pub(super) fn chain(self) -> impl Iterator<Item = ScopedOp<'a>> {
        std::iter::successors(Some(self), |at| Some(ScopedOp { scope: at.scope.caller?, pc: at.scope.call_pc }))
    }

    /// The weight that the op would have if samples found it as hot as they can.
    pub(super) fn weight_if_sampled(self) -> f32 {
        MAX_SAMPLED_SHARE * self.chain().map(|at| at.scope.plan.turns_around(at.pc)).product::<f32>()
    }
}

impl Builder<'_, '_> {
    /// `receiver` is the key that a profile would count: the class table at a virtual call, or the entry at a delegate's.
    pub(super) fn count_fallback(&mut self, at: ScopedOp, path: &Path, receiver: Option<Value>) -> Result<(), Fault> {
        let is_allowed = self.stage == Stage::Live
            && self.enables(Optimization::Reprofiling)
            && self.settings.policy.allows_sampling(&self.root.profile);
        // A quick compile may yet turn out to be a full one.
        if !is_allowed || (self.effort == Effort::Quick && self.has_held_back) {
            return Ok(());
        }
        let root = at.chain().last().map_or(at.scope.method, |root| root.scope.method);
        let cell = self.in_region(Symbol::UntilSample(root))?;
        let count = self.graph.append(path.block, Operator::Count, &[cell], None);
        self.attach_exit(at, path, count, Reason::Sample, receiver);
        self.fallback_counts.push((path.block, count));
        Ok(())
    }

    /// Quick code takes no samples, since it is replaced anyway once it is hot.
    pub(super) fn drop_fallback_counts_if_quick(&mut self) {
        if self.effort == Effort::Quick {
            for &(block, count) in &self.fallback_counts {
                self.graph[block].insts.retain(|&inst| inst != count);
            }
        }
    }

    /// The hot sites at the call or inside it, each with the places that lie inside.
    fn hot_sites_under(&self, at: ScopedOp) -> impl Iterator<Item = (&HotSite, &[Place])> {
        self.hot_sites.iter().filter_map(move |site| {
            let (inner, outer) = site.places.split_at(site.places.len().checked_sub(at.scope.depth + 1)?);
            let places = at.chain().map(|at| Place { method: at.scope.method.to_word(), pc: at.pc });
            outer.iter().copied().eq(places).then_some((site, inner))
        })
    }

    fn hot_site(&self, at: ScopedOp) -> Option<&HotSite> {
        self.hot_sites_under(at).find(|(_, inner)| inner.is_empty()).map(|(site, _)| site)
    }

    /// The least weight that samples vouch for, in a call of `target`.
    pub(super) fn sampled_weight(&self, at: ScopedOp, target: Method) -> f32 {
        let mut share = 0.0;
        for (site, inner) in self.hot_sites_under(at) {
            let is_of_target = match inner.last() {
                Some(place) => place.method == target.to_word(),
                None if site.receivers.is_empty() => true,
                None => {
                    site.receivers.iter().any(|seen| self.target_for(at.scope.code, at.pc, seen.key) == Some(target))
                }
            };
            if is_of_target {
                share += site.share;
            }
        }
        if share == 0.0 { 0.0 } else { at.weight_if_sampled() * (share / CONVINCING_SHARE).min(1.0) }
    }

    pub(super) fn note_hot_site(&self, at: ScopedOp, call: Method) {
        if let Some(site) = self.hot_site(at) {
            self.note(|| Decision::Reprofile { call, share: site.share });
        }
    }

    /// Puts the receivers that this very copy of the call has met ahead of those of its profile, which all copies share.
    pub(super) fn add_sampled_receivers(&self, at: ScopedOp, seen: &mut Vec<Seen>, least_share: f32) {
        let Some(HotSite { receivers, .. }) = self.hot_site(at) else { return };
        let total: f32 = receivers.iter().map(|sampled| sampled.share).sum();
        seen.retain(|seen| receivers.iter().all(|sampled| sampled.key != seen.key));
        let mut sampled_part = 1.0;
        for other in seen.iter_mut().filter(|other| other.share >= least_share) {
            other.share = least_share.max(other.share * UNSAMPLED_PART);
            sampled_part -= other.share;
        }
        let scale = |sampled: &Seen| least_share.max(sampled.share / total.max(1.0) * sampled_part);
        seen.splice(..0, receivers.iter().map(|sampled| Seen { share: scale(sampled), ..*sampled }));
    }

    /// The plan of the compiled method, in which the ways to hot sites are likelier than its profile says.
    pub(super) fn plan_of_root(&self, start: Pc) -> Rc<Plan> {
        let sites = self.hot_sites.iter().filter_map(|site| Some((site.places.last()?.pc, site.share)));
        self.warmed_plan(self.root, start, sites.collect())
    }

    /// The same for a callee. Only a copy of it that holds hot sites has a plan of its own.
    pub(super) fn plan_of_callee(&mut self, at: ScopedOp, method: Method, code: &'static Code) -> Rc<Plan> {
        let places = self.hot_sites_under(at).filter_map(|(site, inner)| Some((inner.last()?, site.share)));
        let own = places.filter(|(place, _)| place.method == method.to_word());
        let sites: Vec<_> = own.map(|(place, share)| (place.pc, share)).collect();
        if sites.is_empty() { self.shared_plan(method, code) } else { self.warmed_plan(code, 0, sites) }
    }

    fn warmed_plan(&self, code: &'static Code, start: Pc, sites: Vec<(Pc, f32)>) -> Rc<Plan> {
        let mut plan = Plan::new(code, &self.sketches.starting_at(code, start), start, self.pruning());
        for &(pc, _) in &sites {
            let share: f32 = sites.iter().filter(|&&(other, _)| other == pc).map(|(_, share)| share).sum();
            plan.warm(pc, share.min(MAX_SAMPLED_SHARE));
        }
        Rc::new(plan)
    }
}
