//! The leak guard: which columns may predict. A column leaks if it was not known when the work was
//! quoted.

use std::collections::BTreeMap;

use effortcast_core::data::Meaning;
use effortcast_core::notice::first_few;
use effortcast_core::{Context, Notice, Result};
use itertools::Itertools;

use super::candidate::{Candidate, Hints};
use super::giveaways::{Giveaway, LeakGuard, Standing, Suspect};
use super::roles::Roles;
use super::rows::Rows;
use super::sheet::{Sheet, listed};
use crate::cells::Kind;
use effortcast_core::{Change, Detailed};

/// Why a column does not predict.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// It is the effort, a name or a date.
    Role(&'static str),
    Ignored,
    NotUsed,
    Identity(Option<String>),
    Afterwards,
    Tracked(&'static str),
    Status,
    Id,
    FreeText,
    Constant,
    Sparse,
    OtherDate,
    FurtherValue,
    DiffersWithinId,
    SameAs(String),
}

impl Reason {
    pub(super) fn is_leak(&self) -> bool {
        matches!(
            self,
            Self::Identity(_) | Self::Afterwards | Self::Tracked(_) | Self::Status
        )
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Role(role) => format!("the {role}"),
            Self::Ignored => "you left it out".into(),
            Self::NotUsed => "not among the columns that you chose".into(),
            Self::Identity(None) => "worked out from the effort".into(),
            Self::Identity(Some(other)) => {
                format!("gives the effort exactly, together with \"{other}\"")
            }
            Self::Afterwards => "known only after the work".into(),
            Self::Tracked(source) => format!("filled in or changed in {source} during the work"),
            Self::Status => "a final status".into(),
            Self::Id => "an id".into(),
            Self::FreeText => "free text, or different in nearly every row".into(),
            Self::Constant => "the same in every row".into(),
            Self::Sparse => "empty in nearly every row".into(),
            Self::OtherDate => "a date, but neither the start nor the finish".into(),
            Self::FurtherValue => "further values of a repeated header".into(),
            Self::DiffersWithinId => "differs between the rows of one id".into(),
            Self::SameAs(other) => format!("says the same as \"{other}\""),
        }
    }
}

/// What became of one column.
pub(super) struct Verdict {
    /// Its values, unless they could not be settled or were not needed.
    pub(super) candidate: Option<Candidate>,
    /// Why it does not predict. If it is `wanted`, why it perhaps should not.
    pub(super) reason: Option<Reason>,
    /// Whether the user asked for it.
    wanted: bool,
}

impl Verdict {
    pub(super) fn predictor(&self) -> Option<&Candidate> {
        self.candidate
            .as_ref()
            .filter(|_| self.wanted || self.reason.is_none())
    }
}

/// Decides every column, and gives the guard that can do so again for some of the rows.
pub(super) fn judge(
    sheet: &Sheet,
    roles: &Roles,
    rows: &Rows,
    cx: &Context,
) -> Result<(Vec<Verdict>, LeakGuard)> {
    let (table, options, hints) = (sheet.table, sheet.options, Hints::new(sheet)?);
    let (used, ignored) = (
        listed(table, &options.use_only, "use")?,
        listed(table, &options.ignore, "ignore")?,
    );
    let vouched = [
        &options.keep[..],
        &options.size,
        options.team_estimate.as_slice(),
    ]
    .concat();
    let kept = listed(table, &vouched, "keep")?;
    if used.contains(&sheet.target) || kept.contains(&sheet.target) {
        let problem = format!(
            "\"{}\" is the actual effort, so it cannot predict",
            sheet.header(sheet.target)
        );
        return Err(effortcast_core::Error::usage(
            problem,
            "name it only as the target",
        ));
    }
    let mut verdicts = cx.map(&(0..table.columns.len()).collect_vec(), |&at, _| {
        let wanted = !ignored.contains(&at) && (used.contains(&at) || kept.contains(&at));
        let roles = [
            (Some(sheet.target), "effort"),
            (roles.name, "name"),
            (roles.date, "start date"),
            (roles.finish, "finish date"),
        ];
        let reason = match roles.iter().find(|role| role.0 == Some(at)) {
            Some((_, "finish date")) if wanted => Some(Reason::Afterwards),
            Some((_, role)) if !wanted => Some(Reason::Role(role)),
            _ if ignored.contains(&at) => Some(Reason::Ignored),
            _ if !used.is_empty() && !wanted => Some(Reason::NotUsed),
            _ => None,
        };
        if reason.is_some() && !wanted {
            return Ok(Verdict {
                candidate: None,
                reason,
                wanted,
            });
        }
        let reason = reason.or_else(|| by_name(sheet, &hints, rows, at));
        // A cell that can be read two ways stops the work only in a column that is needed.
        let candidate = match Candidate::new(sheet, &hints, at, rows) {
            Err(error) if wanted || reason.is_none() => return Err(error),
            candidate => candidate.ok(),
        };
        let by_values = candidate
            .as_ref()
            .and_then(|candidate| by_values(sheet, rows, at, candidate));
        let reason = if matches!(by_values, Some(Reason::Constant | Reason::Sparse)) && !wanted {
            by_values
        } else {
            reason.or(by_values)
        };
        Ok(Verdict {
            candidate,
            reason,
            wanted,
        })
    })?;
    find_copies(&mut verdicts);
    let suspects = verdicts
        .iter()
        .enumerate()
        .filter_map(|(at, verdict)| suspect(sheet, at, verdict))
        .collect();
    let (guard, giveaways) = LeakGuard::new(suspects, rows.efforts.clone());
    for (at, giveaway) in giveaways {
        verdicts[at].reason = Some(match giveaway {
            Giveaway::Alone => Reason::Identity(None),
            Giveaway::Follows => Reason::Afterwards,
            Giveaway::With(other) => Reason::Identity(Some(sheet.header(other).into())),
        });
    }
    Ok((verdicts, guard))
}

fn by_name(sheet: &Sheet, hints: &Hints, rows: &Rows, at: usize) -> Option<Reason> {
    let name = &sheet.names[at];
    Some(match sheet.source {
        _ if hints.vouches_for(at) => return None,
        Some(source) if name.has(source.afterwards) => Reason::Tracked(source.name),
        Some(_) if sheet.table.columns[at].repeated => Reason::FurtherValue,
        _ if rows.statuses.contains(&at) => Reason::Status,
        _ if name.is_afterwards() => Reason::Afterwards,
        _ if sheet.parsed[at].kind == Kind::Text && name.is_prose() => Reason::FreeText,
        _ if sheet.parsed[at].kind == Kind::Date => Reason::OtherDate,
        _ => return None,
    })
}

fn by_values(sheet: &Sheet, rows: &Rows, at: usize, candidate: &Candidate) -> Option<Reason> {
    let (
        Candidate {
            feature,
            values,
            filled,
            ..
        },
        column,
    ) = (candidate, &sheet.table.columns[at]);
    let distinct = candidate.distinct(2);
    let is_plain = feature.meaning == Meaning::Plain;
    let running = || {
        [1.0, -1.0].iter().any(|step| {
            10 * values
                .windows(2)
                .filter(|pair| pair[1] - pair[0] == *step)
                .count()
                >= 8 * (values.len() - 1)
        })
    };
    let differing = rows
        .repeats
        .iter()
        .filter(|(first, row)| column.cell(*first) != column.cell(*row))
        .count();
    Some(match feature.levels() {
        _ if *filled < 2 || (is_plain && 50 * filled < values.len()) => Reason::Sparse,
        // One value beside empty cells is a tick box.
        _ if distinct == 1
            && (*filled == values.len() || feature.is_number() || *filled + 2 >= values.len()) =>
        {
            Reason::Constant
        }
        _ if differing >= 5 && 2 * differing > rows.repeats.len() => Reason::DiffersWithinId,
        Some(_) if sheet.names[at].is_id() && 2 * distinct > *filled => Reason::Id,
        Some(levels)
            if 10 * distinct > 9 * filled
                || (2 * distinct > *filled
                    && levels.iter().map(String::len).sum::<usize>() > 30 * distinct) =>
        {
            Reason::FreeText
        }
        None if is_plain
            && (sheet.names[at].is_id()
                || (running()
                    && candidate.distinct(*filled) == *filled
                    && !sheet.names[at].has("year"))) =>
        {
            Reason::Id
        }
        _ => return None,
    })
}

/// A column as the checks on efforts see it, unless it is of no use to them.
fn suspect(sheet: &Sheet, column: usize, verdict: &Verdict) -> Option<Suspect> {
    let candidate = verdict.candidate.as_ref()?;
    let named_afterwards = verdict.reason == Some(Reason::Afterwards);
    let checked = candidate.feature.is_number() && (verdict.reason.is_none() || named_afterwards);
    let standing = match verdict.predictor() {
        Some(_) if checked && !verdict.wanted => Standing::Open,
        Some(_) => Standing::Kept,
        None if checked => Standing::LeftOut,
        None => return None,
    };
    Some(Suspect {
        column,
        feature: candidate.feature.clone(),
        values: candidate.values.clone(),
        standing,
        checked,
        named_afterwards,
        named_suspect: sheet.names[column].is_suspect(),
        presumed_estimate: candidate.presumed_estimate,
    })
}

/// Flags a category that only renames an earlier one, as a project's name does its key.
fn find_copies(verdicts: &mut [Verdict]) {
    let mut seen = std::collections::HashMap::new();
    for verdict in verdicts
        .iter_mut()
        .filter(|verdict| verdict.reason.is_none())
    {
        // In a short history two different columns can agree by chance.
        let Some(candidate) = verdict
            .candidate
            .as_ref()
            .filter(|candidate| candidate.feature.levels().is_some() && candidate.filled >= 100)
        else {
            continue;
        };
        let mut first_rows = vec![None; candidate.feature.level_count().unwrap_or(0)];
        let first_row = |(row, level): (usize, &f64)| {
            (!level.is_nan()).then(|| *first_rows[*level as usize].get_or_insert(row as u32))
        };
        let pattern = candidate
            .values
            .iter()
            .enumerate()
            .map(first_row)
            .collect_vec();
        let first = seen
            .entry(pattern)
            .or_insert(candidate.feature.name.clone());
        verdict.reason = (*first != candidate.feature.name).then(|| Reason::SameAs(first.clone()));
    }
}

/// One notice for each reason, naming its columns and the option that brings them back.
pub(super) fn notices(sheet: &Sheet, verdicts: &[Verdict]) -> Vec<Notice> {
    let mut grouped = BTreeMap::<_, Vec<&str>>::new();
    for (at, verdict) in verdicts.iter().enumerate() {
        let told = |reason: &&Reason| {
            if verdict.wanted {
                reason.is_leak()
            } else {
                !matches!(reason, Reason::Role(_) | Reason::Ignored | Reason::NotUsed)
            }
        };
        // A tracker's repeated header is named once.
        if let Some(reason) = verdict.reason.as_ref().filter(told).filter(|reason| {
            sheet.source.is_none()
                || !sheet.table.columns[at].repeated
                || **reason == Reason::FurtherValue
        }) {
            grouped
                .entry((verdict.wanted, reason))
                .or_default()
                .push(sheet.header(at));
        }
    }
    let notice = |((wanted, reason), columns): ((bool, &Reason), Vec<&str>)| {
        let (names, why) = (
            first_few(columns.iter().map(|name| format!("\"{name}\""))),
            reason.describe(),
        );
        let keep = if columns.len() <= 6 {
            Change::set("keep", columns.clone())
        } else {
            Change::choose("keep")
        };
        let it = if columns.len() == 1 { "it" } else { "them" };
        let notice = match reason {
            _ if wanted => Notice::warning(
                "leak",
                format!(
                    "Predicting from {names} as asked, but the result may look better than it is: {why}."
                ),
            ),
            Reason::Identity(_) | Reason::Afterwards => Notice::warning(
                "leak",
                format!("Left out {names}: {why}. If you know {it} beforehand, keep {it}."),
            ),
            _ => Notice::note(
                if reason.is_leak() {
                    "leak"
                } else {
                    "column_left_out"
                },
                format!("Left out {names}: {why}. You can keep {it}."),
            ),
        };
        notice.about(columns).remedied_by((!wanted).then_some(keep))
    };
    let mut notices = grouped.into_iter().map(notice).collect_vec();

    let predictors = || {
        verdicts
            .iter()
            .enumerate()
            .filter_map(|(at, verdict)| Some((at, verdict.predictor()?)))
    };
    let named = |is: &dyn Fn(usize, &Candidate) -> bool| {
        first_few(
            predictors()
                .filter(|(at, c)| is(*at, c))
                .map(|(at, _)| format!("\"{}\"", sheet.header(at))),
        )
    };
    let (merged, repeated) = (
        named(&|_, candidate| candidate.merged),
        named(&|at, _| sheet.table.columns[at].repeated),
    );
    notices.extend((!merged.is_empty()).then(|| {
        Notice::note(
            "merged_categories",
            format!("Merged categories that differ only in case or spaces in {merged}."),
        )
    }));
    notices.extend((!repeated.is_empty()).then(|| {
        Notice::warning(
            "repeated_header",
            format!("A header is repeated. Each of its columns predicts separately, the later as {repeated}."),
        )
    }));
    notices.extend(predictors().flat_map(|(_, candidate)| candidate.notices.clone()));
    notices
}
