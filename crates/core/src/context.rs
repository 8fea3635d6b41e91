//! Threads, progress and cancellation.
//!
//! A context owns a share of the whole job. It hands parts of that share to the work it starts, and
//! whatever it still owns counts as done when it is dropped, so progress always ends at one.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::{Change, Detailed};
use crate::{Error, Result};

const WHOLE: u64 = 1 << 52;

/// Watches a job from another thread, and can stop it.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<(AtomicU64, AtomicBool)>);

impl Monitor {
    /// The share of the job that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.0.0.load(Relaxed) as f64 / WHOLE as f64
    }

    /// Asks the job to stop. It then fails with [`Error::cancelled`].
    pub fn cancel(&self) {
        self.0.1.store(true, Relaxed);
    }
}

/// A job's threads. They start when first needed, which takes longer than many a fit.
struct Threads {
    count: Option<usize>,
    pool: OnceLock<Result<ThreadPool, ThreadPoolBuildError>>,
}

impl Threads {
    /// Does a task for each number below `count`. It is not generic, so it is compiled once.
    fn share(&self, count: usize, task: &(dyn Fn(usize) + Sync)) -> Result<()> {
        // One queue per call, taken in order. With a job per item, a thread that waits for an inner
        // call would keep starting outer items, and hold all their memory at once.
        let next = AtomicUsize::new(0);
        let work = || {
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|at| *at < count)
                .for_each(task)
        };
        match self.for_tasks(count)? {
            Some(pool) => {
                let workers = (0..pool.current_num_threads().min(count))
                    .into_par_iter()
                    .with_max_len(1);
                pool.install(|| workers.for_each(|_| work()));
            }
            None => work(),
        }
        Ok(())
    }

    /// The pool for some tasks, or `None` if this thread should do them itself.
    fn for_tasks(&self, tasks: usize) -> Result<Option<&ThreadPool>> {
        if tasks <= 1 || self.count == Some(1) {
            return Ok(None);
        }
        let pool = self.pool.get_or_init(|| {
            ThreadPoolBuilder::new()
                .num_threads(self.count.unwrap_or(0))
                .build()
        });
        pool.as_ref().map(Some).map_err(|error| {
            Error::access(format!("could not start threads: {error}"), "use fewer")
                .remedied_by([Change::choose("threads")])
        })
    }
}

/// A value on its way from one thread to another.
struct Slot<T>(Mutex<Option<T>>);

impl<T> Slot<T> {
    fn empty() -> Self {
        Self(Mutex::new(None))
    }

    fn holding(value: T) -> Self {
        Self(Mutex::new(Some(value)))
    }

    fn put(&self, value: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
    }

    fn take(&self) -> T {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .expect("a slot is filled, and then emptied once")
    }
}

/// What a piece of work runs in.
pub struct Context {
    threads: Arc<Threads>,
    monitor: Monitor,
    owned: AtomicU64,
}

impl Context {
    /// A context for a whole job, on `threads` threads or else on all cores.
    pub fn new(threads: Option<usize>) -> Self {
        let threads = Arc::new(Threads {
            count: threads,
            pool: OnceLock::new(),
        });
        Self {
            threads,
            monitor: Monitor::default(),
            owned: AtomicU64::new(WHOLE),
        }
    }

    /// The handle for watching this job.
    pub fn monitor(&self) -> Monitor {
        self.monitor.clone()
    }

    /// Fails once the job has been cancelled.
    pub fn check(&self) -> Result<()> {
        if self.monitor.0.1.load(Relaxed) {
            Err(Error::cancelled())
        } else {
            Ok(())
        }
    }

    fn take(&self, amount: u64) -> Self {
        let before = self
            .owned
            .fetch_update(Relaxed, Relaxed, |owned| Some(owned.saturating_sub(amount)));
        let owned = AtomicU64::new(before.unwrap_or(0).min(amount));
        Self {
            threads: self.threads.clone(),
            monitor: self.monitor.clone(),
            owned,
        }
    }

    /// A context for work that is about `share` of what is left of this one's.
    pub fn part(&self, share: f64) -> Self {
        self.take((self.owned.load(Relaxed) as f64 * share) as u64)
    }

    /// A context for all that is left of this one's work, on the calling thread alone.
    pub fn on_one_thread(&self) -> Self {
        let mut part = self.part(1.0);
        part.threads = Self::new(Some(1)).threads.clone();
        part
    }

    /// Does the rest of this context's work as one task per item, in parallel. Results keep the
    /// items' order.
    pub fn map<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        task: impl Fn(&'a T, &Self) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.map_weighted(items, |_| 1.0, task)
    }

    /// [`Self::map`] for tasks of unequal cost.
    pub fn map_weighted<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        cost: impl Fn(&T) -> f64 + Sync,
        task: impl Fn(&'a T, &Self) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let per_cost = self.owned.load(Relaxed) as f64 / items.iter().map(&cost).sum::<f64>();
        let run = |item| {
            self.check()
                .and_then(|()| task(item, &self.take((cost(item) * per_cost) as u64)))
        };
        if self.threads.for_tasks(items.len())?.is_none() {
            return items.iter().map(run).collect();
        }
        self.gather(items.len(), &|at| run(&items[at]))?
            .into_iter()
            .collect()
    }

    /// What a task makes of each number below `count`, in their order.
    fn gather<R: Send>(&self, count: usize, task: &(dyn Fn(usize) -> R + Sync)) -> Result<Vec<R>> {
        let results = Vec::from_iter((0..count).map(|_| Slot::empty()));
        self.threads.share(count, &|at| results[at].put(task(at)))?;
        Ok(results.iter().map(Slot::take).collect())
    }

    /// Does two pieces of work side by side. The first is about `share` of it all.
    pub fn join<A: Send, B: Send>(
        &self,
        share: f64,
        first: impl FnOnce(&Self) -> Result<A> + Send,
        second: impl FnOnce(&Self) -> Result<B> + Send,
    ) -> Result<(A, B)> {
        let part = self.part(share);
        let (first, second) = match self.threads.for_tasks(2)? {
            Some(pool) => pool.join(|| first(&part), || second(self)),
            None => (first(&part), second(self)),
        };
        Ok((first?, second?))
    }

    /// A quick parallel pass that consumes its items. It counts as no progress.
    pub fn map_owned<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        task: impl Fn(T) -> R + Sync + Send,
    ) -> Result<Vec<R>> {
        let items = Vec::from_iter(items.into_iter().map(Slot::holding));
        self.gather(items.len(), &|at| task(items[at].take()))
    }

    /// [`Self::map`] over `0..count`, for tasks too small to hand out singly.
    pub fn map_rows<R: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> R + Sync,
    ) -> Result<Vec<R>> {
        let starts: Vec<usize> = (0..count).step_by(32).collect();
        let chunks = self.map(&starts, |&start, _| {
            Ok((start..count.min(start + 32))
                .map(&task)
                .collect::<Vec<_>>())
        })?;
        Ok(chunks.into_iter().flatten().collect())
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.monitor.0.0.fetch_add(*self.owned.get_mut(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_add_up_to_the_whole() {
        let cx = Context::new(Some(2));
        let monitor = cx.monitor();
        assert_eq!(
            cx.part(0.25).map(&[1, 2, 3], |n, _| Ok(n * 2)),
            Ok(vec![2, 4, 6])
        );
        assert_eq!(monitor.progress(), 0.25);
        drop(cx);
        assert_eq!(monitor.progress(), 1.0);
    }

    #[test]
    fn cancelled_work_fails() {
        let cx = Context::new(Some(1));
        cx.monitor().cancel();
        assert_eq!(cx.map(&[1], |n, _| Ok(*n)), Err(Error::cancelled()));
    }
}
