//! Running work without the interpreter, and turning its errors into the package's exceptions.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use effortcast_core::{Context, Error, ErrorKind, Result};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::remedy::as_keyword;

pyo3::import_exception!(effortcast.errors, InputError);
pyo3::import_exception!(effortcast.errors, UsageError);
pyo3::import_exception!(effortcast.errors, AccessError);
pyo3::import_exception!(effortcast.errors, FitError);

pub(crate) fn raised(error: Error) -> PyErr {
    let help = error
        .details()
        .advise(error.help().unwrap_or_default(), as_keyword);
    let text = format!("{error}; {help}");
    match error.kind() {
        ErrorKind::Input | ErrorKind::Question => InputError::new_err(text),
        ErrorKind::Usage => UsageError::new_err(text),
        ErrorKind::Access => AccessError::new_err(text),
        ErrorKind::Fit => FitError::new_err(text),
        ErrorKind::Cancelled => PyKeyboardInterrupt::new_err(()),
    }
}

/// Options from the JSON of a call's keywords.
pub(crate) fn options<T: Default + serde::Serialize + serde::de::DeserializeOwned>(
    json: &str,
) -> PyResult<T> {
    let given = serde_json::from_str(json)
        .map_err(|error| UsageError::new_err(format!("an option is not a plain value: {error}")))?;
    effortcast_jobs::from_json(given).map_err(raised)
}

/// Runs work on another thread. This one lets go of the interpreter, but for looking out for
/// Ctrl-C.
pub(crate) fn run<T: Send>(
    py: Python,
    threads: Option<usize>,
    work: impl FnOnce(&Context) -> Result<T> + Send,
) -> PyResult<T> {
    let cx = Context::new(threads);
    let monitor = cx.monitor();
    let (running, finished) = channel::<()>();
    let finished = Mutex::new(finished);
    let still_running = || {
        finished.lock().is_ok_and(|finished| {
            finished.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout)
        })
    };
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _running = running;
            work(&cx)
        });
        let mut signalled = Ok(());
        while py.detach(still_running) {
            signalled = signalled
                .and_then(|()| py.check_signals())
                .inspect_err(|_| monitor.cancel());
        }
        let outcome = worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        signalled.and_then(|()| outcome.map_err(raised))
    })
}
