//! A budget that is being spent.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rayon::prelude::*;
use web_time::Instant;

use super::system::{self, Allowed};
use super::{Budget, Limit, Progress, Stop};

/// What is held counts against the memory limit from here on. Less is part of the program's own size.
const UNCOUNTED: usize = 1 << 20;

/// The limits of one piece of work. Its clones share the threads and the [`Cancel`](super::Cancel) flag.
#[derive(Clone)]
pub(crate) struct Meter {
    shared: Arc<Shared>,
    deadline: Option<Instant>,
    /// How long work may go on after the deadline, or after it is cancelled.
    grace: Duration,
    /// The bytes that this work and its callers may take together.
    memory: usize,
    /// The bytes that its callers have taken.
    held: usize,
    threads: usize,
    reports_progress: bool,
}

struct Shared {
    budget: Budget,
    allowed: Allowed,
    /// When the raised flag was first seen.
    cancelled_at: OnceLock<Instant>,
    /// Made on first use, so that a small solve starts no thread. `None` if the system refuses threads.
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Meter {
    /// Enough to confirm the best plan so far, which a limit must not cost.
    pub(crate) const GRACE_TO_CONFIRM: Duration = Duration::from_millis(300);
    /// Enough to print and draw what is known. It includes the grace to confirm, since both count from the limit.
    pub(crate) const GRACE_TO_SHOW: Duration = Duration::from_millis(550);

    pub(super) fn new(budget: &Budget) -> Self {
        Self::with(budget.clone(), system::memory(budget.memory_limit), system::threads(budget.threads))
    }

    /// For a public function that takes no budget, and so has no limits to keep.
    pub(crate) fn unlimited() -> Self {
        Self::with(Budget::default(), Allowed { bytes: u64::MAX, set_by: None }, 1)
    }

    fn with(budget: Budget, allowed: Allowed, threads: usize) -> Self {
        Self {
            deadline: deadline_from_now(&budget),
            shared: Arc::new(Shared { budget, allowed, cancelled_at: OnceLock::new(), pool: OnceLock::new() }),
            grace: Duration::ZERO,
            memory: usize::try_from(allowed.bytes).unwrap_or(usize::MAX),
            held: 0,
            threads,
            reports_progress: true,
        }
    }

    /// Fails once the time is up or the work is cancelled. It reads the clock, so a tight loop uses a
    /// [`Pace`](super::Pace).
    pub(crate) fn check(&self) -> Result<(), Limit> {
        let Shared { budget, cancelled_at, .. } = &*self.shared;
        let is_past = |moment: Instant| Instant::now().checked_duration_since(moment) >= Some(self.grace);
        if budget.cancel.is_raised() && is_past(*cancelled_at.get_or_init(Instant::now)) {
            Err(Stop::Cancelled.into())
        } else if self.deadline.is_some_and(is_past) {
            Err(Limit::time(budget.time_limit.unwrap_or_default(), budget.remedies.time))
        } else {
            Ok(())
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.shared.budget.cancel.is_raised()
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// A meter that runs out after `share` of the time that is left.
    pub(crate) fn part(&self, share: f64) -> Self {
        self.time_left().map_or_else(|| self.clone(), |left| self.at_most(left.mul_f64(share)))
    }

    /// A meter that runs out after `time`, or with this one.
    pub(crate) fn at_most(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self.clone() }
    }

    /// A meter for the short work that must follow a limit, such as confirming or showing what was found.
    pub(crate) fn with_grace(&self, grace: Duration) -> Self {
        Self { grace, ..self.clone() }
    }

    /// A meter with the whole time limit, for the next graph of a stream.
    pub(crate) fn restarted(&self) -> Self {
        Self { deadline: deadline_from_now(&self.shared.budget), ..self.clone() }
    }

    /// A meter that does not count `time`, which was spent waiting for input.
    pub(crate) fn postponed(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.and_then(|deadline| deadline.checked_add(time)), ..self.clone() }
    }

    /// A meter for one of many jobs that run side by side, each on one thread and within `memory`.
    pub(crate) fn for_one_job(&self, memory: usize) -> Self {
        Self { threads: 1, ..self.within_memory(memory).unreported() }
    }

    /// A meter for side work, whose progress would be mistaken for that of the answer.
    pub(crate) fn unreported(&self) -> Self {
        Self { reports_progress: false, ..self.clone() }
    }

    /// A meter for work that may take at most `bytes` of what is left.
    pub(crate) fn within_memory(&self, bytes: usize) -> Self {
        Self { memory: bytes.min(self.memory()), held: 0, ..self.clone() }
    }

    /// The bytes that are left.
    pub(crate) fn memory(&self) -> usize {
        self.memory.saturating_sub(self.held.saturating_sub(UNCOUNTED))
    }

    /// Fails unless `bytes` more may be taken.
    pub(crate) fn fit(&self, bytes: usize) -> Result<(), Limit> {
        if self.held.saturating_add(bytes) <= self.memory.saturating_add(UNCOUNTED) {
            Ok(())
        } else {
            Err(self.too_large(bytes as f64))
        }
    }

    /// As [`fit`](Self::fit), for something that is still growing, so that `bytes` is no estimate of its size.
    pub(crate) fn fit_so_far(&self, bytes: usize) -> Result<(), Limit> {
        self.fit(bytes).map_err(|_| self.out_of_memory())
    }

    /// A meter for the work that is done while `bytes` more are kept.
    pub(crate) fn holding(&self, bytes: usize) -> Result<Self, Limit> {
        self.fit(bytes)?;
        Ok(Self { held: self.held + bytes, ..self.clone() })
    }

    /// As [`holding`](Self::holding), where `bytes` is no estimate of what the whole work needs.
    pub(crate) fn holding_so_far(&self, bytes: usize) -> Result<Self, Limit> {
        self.holding(bytes).map_err(|_| self.out_of_memory())
    }

    /// The memory limit, for work that would take `bytes` more than is held.
    pub(crate) fn too_large(&self, bytes: f64) -> Limit {
        let held = self.held.saturating_sub(UNCOUNTED) as f64;
        self.memory_limit(Some((held + bytes).ceil() as u64))
    }

    /// The memory limit, for work that has used it up and cannot tell how much more it needs.
    pub(crate) fn out_of_memory(&self) -> Limit {
        self.memory_limit(None)
    }

    fn memory_limit(&self, needed: Option<u64>) -> Limit {
        let Shared { budget, allowed, .. } = &*self.shared;
        Limit::memory(allowed.bytes, needed, allowed.set_by.or(budget.remedies.memory))
    }

    pub(crate) fn report(&self, progress: &Progress) {
        if let Some(listener) = &self.shared.budget.listener
            && self.reports_progress
        {
            listener(progress);
        }
    }

    /// Passes on the best premove queue so far, in UCI.
    pub(crate) fn report_queue(&self, queue: &str) {
        if let Some(listener) = &self.shared.budget.queue_listener
            && self.reports_progress
        {
            listener(queue);
        }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// Runs `work` on one of the budget's threads, which makes its many calls to [`map`](Self::map) cheaper.
    pub(crate) fn among_threads<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Applies `work` to each job on the budget's threads. The results keep the jobs' order.
    pub(crate) fn map<J: Send, R: Send>(&self, jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
        match (jobs.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| jobs.into_par_iter().with_max_len(1).map(&work).collect()),
            None => jobs.into_iter().map(work).collect(),
        }
    }

    #[inline]
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        // A browser gives no threads. Saying so here leaves the code for them out of the static site.
        if cfg!(target_family = "wasm") {
            return None;
        }
        let build = || rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        (self.threads > 1).then(|| self.shared.pool.get_or_init(build).as_ref())?
    }
}

fn deadline_from_now(budget: &Budget) -> Option<Instant> {
    budget.time_limit.and_then(|limit| Instant::now().checked_add(limit))
}
