//! A progress bar for work that turns out to be long, and a clean stop on Ctrl-C.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use effortcast_core::{Context, Monitor, Result};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const QUIET: Duration = Duration::from_millis(700);

/// Work checks for cancellation far more often than this. Only a blocked read takes longer.
const GRACE: Duration = Duration::from_secs(3);

/// The work that Ctrl-C stops. A process has one handler, and a question makes work start again.
static WATCHED: Mutex<Option<Monitor>> = Mutex::new(None);

struct Watching;

impl Watching {
    fn start(monitor: Monitor) -> Self {
        Self::watched().replace(monitor);
        // Without a handler Ctrl-C still ends the process, and files are still whole.
        drop(ctrlc::set_handler(|| {
            let monitor = Self::watched().clone();
            if let Some(monitor) = monitor {
                monitor.cancel();
                std::thread::sleep(GRACE);
            }
            std::process::exit(1);
        }));
        Self
    }

    fn watched() -> MutexGuard<'static, Option<Monitor>> {
        WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        Self::watched().take();
    }
}

/// Runs a command's work. The bar is drawn only on a terminal.
pub(crate) fn watched<T>(
    threads: Option<usize>,
    work: impl FnOnce(&Context) -> Result<T>,
) -> Result<T> {
    let cx = Context::new(threads);
    let monitor = cx.monitor();
    let _watching = Watching::start(cx.monitor());
    let (running, finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let start = Instant::now();
            let mut bar = None;
            while finished.recv_timeout(if bar.is_some() { QUIET / 5 } else { QUIET })
                == Err(RecvTimeoutError::Timeout)
            {
                let style = || {
                    ProgressStyle::with_template("{bar:30} {percent:>3}% {msg}")
                        .expect("the template is valid")
                };
                let bar = bar.get_or_insert_with(|| ProgressBar::new(1000).with_style(style()));
                let done = monitor.progress();
                bar.set_position((1000.0 * done) as u64);
                if done > 0.01 {
                    bar.set_message(format!(
                        "about {} left",
                        HumanDuration(start.elapsed().mul_f64((1.0 - done).max(0.0) / done))
                    ));
                }
            }
            bar.iter().for_each(ProgressBar::finish_and_clear);
        });
        let _running = running;
        work(&cx)
    })
}
