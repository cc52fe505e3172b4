//! Makes a program run on several threads, with a checksum that does not depend on their order.
//!
//! Each thread goes through `Run`, from a tick of its own. The clock, and all statics that could change or lead to an object,
//! are thread statics. So the threads share their code, and what the compiler has assumed, but no object. Beyond that they
//! share only what comes out the same in any order:
//!
//! - totals, which they add to under a lock or through `Interlocked`;
//! - the results of slow static constructors;
//! - statics that settle: each thread stores the same value at a late tick, and counts what it reads only from then on.

use super::types::Type::{I32, Object};
use super::{Generator, TICKS};

pub const THREAD_STATIC: &str = "@System.ThreadStaticAttribute::.ctor()";
const THREAD: &str = "System.Threading.Thread";
const YIELD: &str = "call System.Threading.Thread::Yield() -> bool";
const RACED_CLASSES: u32 = 2;

pub struct Threads {
    /// The tick at which the main thread starts each of the others.
    starts: Vec<u32>,
    /// The tick at which each of the settling statics gets its value.
    settlings: Vec<u32>,
}

impl Generator {
    pub(super) fn choose_threads(&mut self) {
        let starts = (0..self.random.u32(1..4)).map(|_| if self.chance(70) { 0 } else { self.random.u32(..TICKS) });
        let starts = starts.collect();
        let settlings = (0..self.random.u32(1..4)).map(|_| self.late_tick()).collect();
        self.threads = Some(Threads { starts, settlings });
    }

    pub(super) fn is_threaded(&self) -> bool {
        self.threads.is_some()
    }

    fn plan(&self) -> &Threads {
        self.threads.as_ref().expect("the program is threaded")
    }

    /// The threads besides the main one, which is number 0.
    fn thread_numbers(&self) -> std::ops::RangeInclusive<usize> {
        1..=self.plan().starts.len()
    }

    pub(super) fn threaded_main(&mut self) {
        emit!(self, "static.set Shared::gate, {}", compute!(self, Object, "new System.Object::.ctor()"));
        emit!(self, "call Shared::Work0");
        for number in self.thread_numbers() {
            let thread = compute!(self, Object, "static.get Shared::thread{number}");
            self.unless(&format!("eq {thread}, 0"), |g| emit!(g, "call {THREAD}::Join(this), {thread}"));
        }
        let results = (0..=self.plan().starts.len()).map(|number| format!("result{number}"));
        for field in results.chain(["added", "locked", "constructed"].map(String::from)) {
            self.part(|g| {
                let value = compute!(g, I32, "static.get Shared::{field}");
                g.observe(&value, I32, 0);
            });
        }
        emit!(self, "return hash");
    }

    /// What `Run` does first at each tick.
    pub(super) fn begin_threaded_tick(&mut self) {
        emit!(self, "call Shared::Step");
        self.part(Self::read_settling);
        self.part(Self::shared_statement);
    }

    pub(super) fn shared_statement(&mut self) {
        match self.random.u32(..10) {
            0..2 => {
                let amount = self.value(I32, 1);
                self.add_atomically("added", &amount);
            }
            2..4 => self.add_under_lock(),
            4..6 => self.read_raced(),
            6..8 => self.read_settling(),
            _ => self.give_way(),
        }
    }

    fn give_way(&mut self) {
        compute!(self, I32, "{YIELD}");
    }

    fn add_atomically(&mut self, total: &str, amount: &str) {
        let address = compute!(self, "i32&", "static.addr Shared::{total}");
        compute!(self, I32, "call System.Threading.Interlocked::Add(i32&, i32) -> i32, {address}, {amount}");
    }

    /// Nothing can throw while the lock is held.
    fn add_under_lock(&mut self) {
        let (amount, gate) = (self.value(I32, 1), compute!(self, Object, "static.get Shared::gate"));
        emit!(self, "call System.Threading.Monitor::Enter(object), {gate}");
        let total = compute!(self, I32, "static.get Shared::locked");
        if self.chance(60) {
            self.part(Self::give_way);
        }
        emit!(self, "{total} = add {total}, {amount}");
        emit!(self, "static.set Shared::locked, {total}");
        emit!(self, "call System.Threading.Monitor::Exit(object), {gate}");
    }

    fn read_raced(&mut self) {
        let read = |g: &mut Self| {
            let value = compute!(g, I32, "static.get Raced{}::value", g.random.u32(..RACED_CLASSES));
            g.observe(&value, I32, 0);
        };
        if self.chance(60) {
            let early = self.early();
            self.unless(&early, read);
        } else {
            read(self);
        }
    }

    /// There is no branch, which would leave the compiled code that has taken the static for a constant.
    fn read_settling(&mut self) {
        let settlings = self.plan().settlings.clone();
        let index = self.random.usize(..settlings.len());
        let value = compute!(self, I32, "static.get Shared::settling{index}");
        let has_settled = compute!(self, I32, "cmp.ge {}, {}", self.tick(), settlings[index]);
        emit!(self, "{value} = mul {value}, {has_settled}");
        self.observe(&value, I32, 0);
    }

    pub(super) fn declare_shared(&mut self) {
        self.declare("class Shared", |g| {
            emit!(g, "field public static gate: object");
            for total in ["added", "locked", "constructed"] {
                emit!(g, "field public static {total}: i32");
            }
            for index in 0..g.plan().settlings.len() {
                emit!(g, "field public static settling{index}: i32");
            }
            g.thread_numbers().for_each(|number| emit!(g, "field public static thread{number}: {THREAD}"));
            emit!(g, "{THREAD_STATIC}");
            emit!(g, "field public static number: i32");
            for number in 0..=g.plan().starts.len() {
                emit!(g, "field public static result{number}: i32");
                g.add_method(&format!("public static Work{number}()"), |g| g.work(number));
            }
            g.add_method("public static noinline Step()", Self::step);
        });
        for index in 0..RACED_CLASSES {
            self.declare(&format!("class Raced{index}"), |g| {
                emit!(g, "field public static value: i32");
                g.add_method("private static specialname rtspecialname .cctor()", |g| g.construct_slowly(index));
            });
        }
    }

    fn work(&mut self, number: usize) {
        emit!(self, "hash = const {number}");
        for field in ["Shared::number", "Clock::tick", "Clock::sum"] {
            emit!(self, "static.set {field}, hash");
        }
        self.prepare_thread_statics();
        emit!(self, "call Program::Run");
        self.part(|g| emit!(g, "call Program::Finish"));
        emit!(self, "hash = static.get Clock::sum");
        emit!(self, "static.set Shared::result{number}, hash");
    }

    /// Settles statics, starts threads and gives way, each at its ticks, while `Run` waits for it in compiled code.
    fn step(&mut self) {
        let (tick, own_number) = (self.tick(), compute!(self, I32, "static.get Shared::number"));
        for (index, settling) in self.plan().settlings.clone().into_iter().enumerate() {
            self.part(|g| {
                g.unless(&format!("ne {tick}, {settling}"), |g| {
                    let value = compute!(g, I32, "const {}", g.random.u32(1..1000));
                    emit!(g, "static.set Shared::settling{index}, {value}");
                });
            });
        }
        self.unless(&format!("ne {own_number}, 0"), |g| {
            for (number, start) in g.thread_numbers().zip(g.plan().starts.clone()) {
                g.part(|g| g.unless(&format!("ne {tick}, {start}"), |g| g.start(number)));
            }
        });
        // Outside the stress modes, few turns would end by themselves in so short a program.
        self.part(|g| {
            let phase = compute!(g, I32, "rem {tick}, {}", g.random.u32(1..5));
            g.unless(&format!("ne {phase}, 0"), Self::give_way);
        });
    }

    fn start(&mut self, number: usize) {
        let nobody = compute!(self, Object, "zero");
        let body = compute!(self, Object, "delegate.new {THREAD}Start, {nobody}, Shared::Work{number}");
        let thread = compute!(self, Object, "new {THREAD}::.ctor({THREAD}Start), {body}");
        emit!(self, "static.set Shared::thread{number}, {thread}");
        emit!(self, "call {THREAD}::Start(this), {thread}");
    }

    /// A thread that did not wait would see an unfinished value, and a second run would show in a total.
    fn construct_slowly(&mut self, index: u32) {
        emit!(self, "again:");
        emit!(self, "hash = add hash, 1");
        let value = compute!(self, I32, "static.get Raced{index}::value");
        emit!(self, "{value} = add {value}, hash");
        emit!(self, "static.set Raced{index}::value, {value}");
        self.part(|g| {
            let phase = compute!(g, I32, "rem hash, {}", g.random.u32(2..16));
            g.unless(&format!("ne {phase}, 0"), Self::give_way);
        });
        emit!(self, "br.lt hash, {}, again", self.random.u32(2..40));
        self.add_atomically("constructed", "hash");
    }
}
