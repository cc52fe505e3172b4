//! Works out what each sample was running, and adds up the time.
//!
//! Code memory is reused, so an address means something only together with a time. The samples and the compiles are
//! therefore gone through in the order in which they happened.

use std::collections::BTreeMap;
use std::time::Duration;

use interp::Glance;
use interp_jit::events::{Compile, Origin};
use interp_runtime::world::Method;
use interp_runtime::{Activity, TraceFrame};

use super::figures::Tally;
use super::log::Log;
use super::sampler::Sample;

/// The activities that the time is divided among, with their names. What observing takes is left out.
pub const PARTS: [(Activity, &str); 7] = [
    (Activity::Interpreter, "interpreter"),
    (Activity::Compiled, "compiled code"),
    (Activity::Compiler, "compiler"),
    (Activity::Collector, "collector"),
    (Activity::Native, "natives"),
    (Activity::Loader, "loader"),
    (Activity::Exceptions, "exceptions"),
];

/// The time in the code of one compile, with the helpers that it called.
#[derive(Default)]
pub struct CodeProfile {
    pub total: Duration,
    pub by_offset: Tally<u32, Duration>,
    /// By scope, with the scopes that were inlined into each.
    pub by_scope: Tally<u32, Duration>,
    pub by_origin: Tally<Origin, Duration>,
    /// In the code that was called from each origin, by the index of its compile. What that called in turn is left out.
    pub in_callees: Tally<(Origin, usize), Duration>,
}

#[derive(Default)]
pub struct Profile {
    pub total: Duration,
    pub by_activity: Tally<Activity, Duration>,
    /// The time, activity and weight of each sample.
    pub history: Vec<(Duration, Activity, Duration)>,
    /// By the method that has the frame, so with all that was inlined into it.
    pub by_method: Tally<Method, Duration>,
    pub interpreted: Tally<Method, Duration>,
    /// On the program's thread.
    pub compiling: Tally<Method, Duration>,
    /// In a method's own frames, and in those of the methods that it was inlined into.
    pub wherever_inlined: Tally<Method, Duration>,
    /// By the innermost op that is not the base library's.
    pub by_op: Tally<TraceFrame, Duration>,
    /// One for each of the log's compiles.
    pub code: Vec<CodeProfile>,
}

/// The code that was installed at one moment. It may include some that had been thrown away, where nothing runs.
struct CodeMap<'a> {
    log: &'a Log,
    by_address: BTreeMap<usize, usize>,
    installed: usize,
}

impl CodeMap<'_> {
    fn advance_to(&mut self, time: Duration) {
        while let Some((_, compile)) = self.log.compiles.get(self.installed).filter(|&&(at, _)| at <= time) {
            while let Some((&overwritten, _)) =
                self.by_address.range(compile.address..compile.address + compile.bytes).next()
            {
                self.by_address.remove(&overwritten);
            }
            self.by_address.insert(compile.address, self.installed);
            self.installed += 1;
        }
    }

    /// The index of the compile, and the offset in its code.
    fn find(&self, address: usize) -> Option<(usize, u32)> {
        let (&start, &index) = self.by_address.range(..=address).next_back()?;
        (address - start < self.log.compiles[index].1.bytes).then_some((index, (address - start) as u32))
    }

    /// The call that a return address follows.
    fn find_call(&self, (_, address): (u32, usize)) -> Option<(usize, u32)> {
        self.find(address - 1)
    }
}

impl Profile {
    pub fn new(samples: &[Sample], log: &Log, interpreted_frame: &dyn Fn(&Glance) -> Option<TraceFrame>) -> Self {
        let mut profile = Self::default();
        profile.code.resize_with(log.compiles.len(), CodeProfile::default);
        let mut map = CodeMap { log, by_address: BTreeMap::new(), installed: 0 };
        for &Sample { time, weight, ref glance } in samples {
            map.advance_to(time);
            let activity = match glance.activity {
                Activity::Observer => continue,
                Activity::Compiled if glance.pc.is_none() => Activity::Native,
                activity => activity,
            };
            profile.total += weight;
            profile.by_activity.add(activity, weight);
            profile.history.push((time, activity, weight));
            match glance.activity {
                Activity::Compiled => profile.add_compiled(&map, glance, weight),
                Activity::Interpreter | Activity::Native => {
                    let Some(frame) = interpreted_frame(glance) else { continue };
                    profile.add_frames(&[frame], weight);
                    if activity == Activity::Interpreter {
                        profile.interpreted.add(frame.method, weight);
                    }
                }
                Activity::Compiler => {
                    interpreted_frame(glance).into_iter().for_each(|it| profile.compiling.add(it.method, weight))
                }
                Activity::Loader | Activity::Collector | Activity::Exceptions | Activity::Observer => {}
            }
        }
        profile
    }

    /// A sample in a stub or a helper counts for the call that led there.
    fn add_compiled(&mut self, map: &CodeMap, glance: &Glance, weight: Duration) {
        let (running, returns) = (glance.pc.and_then(|pc| map.find(pc)), glance.returns.iter().flatten().copied());
        let Some((index, offset)) = running.or_else(|| returns.clone().find_map(|found| map.find_call(found))) else {
            return;
        };
        let (compile, code): (&Compile, _) = (&map.log.compiles[index].1, &mut self.code[index]);
        let origin = compile.origin_at(offset);
        code.total += weight;
        code.by_offset.add(offset, weight);
        code.by_origin.add(origin, weight);
        compile.path(origin).for_each(|origin| code.by_scope.add(origin.scope, weight));
        self.add_frames(&compile.frames(origin).collect::<Vec<_>>(), weight);

        let at_distance = |wanted| returns.clone().find(|&(distance, _)| distance == wanted);
        let return_address = running.and(at_distance(compile.frame_size).or(at_distance(0)));
        if let Some((caller, offset)) = return_address.and_then(|found| map.find_call(found)) {
            self.code[caller].in_callees.add((map.log.compiles[caller].1.origin_at(offset), index), weight);
        }
    }

    /// They come innermost first, and the last has the frame.
    fn add_frames(&mut self, frames: &[TraceFrame], weight: Duration) {
        let own = frames[frames.len() - 1];
        self.by_method.add(own.method, weight);
        self.by_op
            .add(frames.iter().copied().find(|frame| frame.method.assembly.is_user_code()).unwrap_or(own), weight);
        for (index, frame) in frames.iter().enumerate() {
            if frames[..index].iter().all(|inner| inner.method != frame.method) {
                self.wherever_inlined.add(frame.method, weight);
            }
        }
    }

    pub fn share(&self, time: Duration) -> f64 {
        if self.total.is_zero() { 0.0 } else { time.div_duration_f64(self.total) }
    }
}
