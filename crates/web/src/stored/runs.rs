//! The workspaces' studies, which run one at a time and save themselves.
//!
//! A run belongs to its workspace and question, and not to a page. So any page finds it again, and
//! starting it twice starts one.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Instant, UNIX_EPOCH};

use effortcast_core::{Context, Monitor};
use effortcast_workspace::{Fingerprint, Outcome, Question, Workspace};
use serde::Serialize;
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use crate::reply::Refusal;
use crate::turns::in_turn;

/// Before this many seconds, and this share of the work, its pace is not known.
const SETTLING_SECONDS: f64 = 1.0;
const SETTLING_SHARE: f64 = 0.002;

pub(super) struct Runs {
    /// When this server started, in milliseconds since 1970. No run outlasts it.
    pub(super) since: u64,
    /// In the order in which they were started.
    runs: Mutex<Vec<Arc<Run>>>,
    turn: Arc<Semaphore>,
}

struct Run {
    workspace: String,
    workspace_name: String,
    question: Question,
    inputs: Fingerprint,
    monitor: Monitor,
    began: OnceLock<Instant>,
    failure: OnceLock<Refusal>,
}

/// A study that is waiting, running or has failed.
#[derive(Serialize, ToSchema)]
pub(super) struct RunStatus {
    workspace: String,
    workspace_name: String,
    question: Question,
    /// Whether another has to finish first.
    waiting: bool,
    /// From 0 to 1.
    progress: f64,
    seconds_left: Option<f64>,
    failure: Option<Refusal>,
}

impl Run {
    fn is(&self, workspace: &str, question: Question) -> bool {
        self.workspace == workspace && self.question == question
    }

    fn status(&self) -> RunStatus {
        let progress = self.monitor.progress();
        let seconds = self.began.get().map(|began| began.elapsed().as_secs_f64());
        let settled =
            seconds.filter(|seconds| *seconds > SETTLING_SECONDS && progress > SETTLING_SHARE);
        RunStatus {
            workspace: self.workspace.clone(),
            workspace_name: self.workspace_name.clone(),
            question: self.question,
            waiting: seconds.is_none(),
            progress,
            seconds_left: settled.map(|seconds| seconds * (1.0 - progress) / progress),
            failure: self.failure.get().cloned(),
        }
    }
}

impl Default for Runs {
    fn default() -> Self {
        Self {
            since: UNIX_EPOCH
                .elapsed()
                .map_or(0, |time| time.as_millis() as u64),
            runs: Mutex::default(),
            turn: Arc::new(Semaphore::new(1)),
        }
    }
}

impl Runs {
    fn runs(&self) -> MutexGuard<'_, Vec<Arc<Run>>> {
        self.runs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn all(&self) -> Vec<RunStatus> {
        self.runs().iter().map(|run| run.status()).collect()
    }

    /// Starts a study, unless it is under way. One on other inputs gives way to it.
    pub(super) fn start(
        self: &Arc<Self>,
        workspace: &Workspace,
        question: Question,
        cx: Context,
        work: impl FnOnce(&Context) -> Outcome<()> + Send + 'static,
    ) {
        let inputs = workspace.fingerprint(question);
        let is_under_way = |run: &Arc<Run>| {
            run.is(&workspace.id, question) && run.inputs == inputs && run.failure.get().is_none()
        };
        if self.runs().iter().any(is_under_way) {
            return;
        }
        self.cancel(&workspace.id, question);
        let run = Arc::new(Run {
            workspace: workspace.id.clone(),
            workspace_name: workspace.name.clone(),
            question,
            inputs,
            monitor: cx.monitor(),
            began: OnceLock::new(),
            failure: OnceLock::new(),
        });
        self.runs().push(run.clone());
        tokio::spawn(self.clone().see_through(run, cx, work));
    }

    async fn see_through(
        self: Arc<Self>,
        run: Arc<Run>,
        cx: Context,
        work: impl FnOnce(&Context) -> Outcome<()> + Send + 'static,
    ) {
        let timed = run.clone();
        let outcome = in_turn(self.turn.clone(), cx, move |cx| {
            timed.began.get_or_init(Instant::now);
            work(cx)
        });
        match outcome.await {
            Ok(()) => self.runs().retain(|other| !Arc::ptr_eq(other, &run)),
            Err(refusal) => drop(run.failure.set(refusal)),
        }
    }

    /// Stops a study, or forgets that it failed.
    pub(super) fn cancel(&self, workspace: &str, question: Question) {
        let mut runs = self.runs();
        for run in runs.extract_if(.., |run| run.is(workspace, question)) {
            run.monitor.cancel();
        }
    }
}
