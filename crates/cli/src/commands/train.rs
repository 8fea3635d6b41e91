use std::path::PathBuf;

use effortcast_core::Result;
use effortcast_io::store::check_outputs;
use effortcast_jobs::TrainOptions;

use crate::args::{Settings, open_all};
use crate::console::{save, show, tell, tell_notices};
use crate::progress::watched;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Finished projects; several files are one history
    #[arg(required = true)]
    history: Vec<PathBuf>,
    /// The model file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Save no past project's name or row; the model then names no similar projects, and needs every predictor
    #[arg(long)]
    without_projects: bool,
    #[command(flatten)]
    options: TrainOptions,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(
    Arguments { history, output, without_projects, mut options, settings }: Arguments,
    threads: Option<usize>,
) -> Result<()> {
    check_outputs(&[&output], &settings.and(&history))?;
    settings.apply(&mut options.common.read)?;
    let history = open_all(&history)?;
    let mut saved = watched(threads, |cx| effortcast_jobs::train(&history, &options, cx))?;
    let document = effortcast_report::build::model(&saved.model);
    show(&document)?;
    tell_notices(&document.notices);
    if without_projects {
        saved.model.forget_past();
    }
    save(&output, &saved.to_bytes())?;
    let (label, text) = match (saved.model.holds_rows(), without_projects) {
        (true, false) => (
            "warning",
            "This model holds your past projects' names, values and efforts. Share it as you would the history, or use --without-projects.",
        ),
        (true, true) => (
            "warning",
            "This model still holds your past projects' values and efforts, without their names, because its learner predicts from them.",
        ),
        (false, _) => (
            "note",
            "This model holds no past project's name or row. It does hold column and category names, and figures drawn from the history.",
        ),
    };
    tell(label, text);
    Ok(())
}
