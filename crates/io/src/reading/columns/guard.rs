//! Deciding each column: by what the user said, by its role, by its name and by its values.

use effortcast_core::data::{MIN_PROJECTS, Meaning, pick};
use effortcast_core::{Context, Error, Result};
use itertools::Itertools;

use super::candidate::Candidate;
use super::giveaways::LeakGuard;
use super::hints::Hints;
use super::suspect::{Giveaway, Standing, Suspect, Trust};
use super::upcoming::{Upcoming, has_value};
use super::verdict::{Reason, TEXT, Verdict};
use crate::cells::Kind;
use crate::reading::survey::Survey;
use crate::reading::{shape, texts};
use crate::words::Word;

/// A column that all work to do lacks leaks if that is this unlikely otherwise. Up to the second
/// chance, it leaks if it follows the effort too.
const BEYOND_CHANCE: f64 = 0.002;
const UNLIKELY: f64 = 0.05;

/// In a shorter history two different categories can agree by chance.
const LEAST_FOR_COPIES: usize = 100;

struct Judge<'a> {
    survey: &'a Survey,
    upcoming: &'a Upcoming,
    hints: Hints,
    used: Vec<usize>,
    kept: Vec<usize>,
    ignored: Vec<usize>,
}

/// Decides every column, and gives the guard that can do so again for some of the rows.
pub(in crate::reading) fn judge(
    survey: &Survey,
    upcoming: &Upcoming,
    cx: &Context,
) -> Result<(Vec<Verdict>, LeakGuard)> {
    let Survey { sheet, rows, .. } = survey;
    let judge = Judge::new(survey, upcoming)?;
    let mut verdicts = cx.map(&sheet.columns().collect_vec(), |&at, _| judge.verdict(at))?;
    find_copies(&mut verdicts);
    let chances = judge.chances_of_lacking(&verdicts);
    for (verdict, _) in verdicts
        .iter_mut()
        .zip(&chances)
        .filter(|(_, chance)| **chance < BEYOND_CHANCE)
    {
        verdict.reason = Some(Reason::LackedByNewWork);
    }
    let suspects = sheet
        .columns()
        .filter_map(|at| judge.suspect(at, &verdicts[at], chances[at]))
        .collect();
    let (guard, findings) = LeakGuard::new(suspects, pick(&rows.efforts, &rows.finished));
    for finding in findings {
        let verdict = &mut verdicts[finding.column];
        let reason = finding.giveaway.map(|giveaway| match giveaway {
            Giveaway::Alone => Reason::Identity(None),
            Giveaway::With(other) => Reason::Identity(Some(sheet.header(other).into())),
            Giveaway::Follows if chances[finding.column] < UNLIKELY => Reason::LackedByNewWork,
            Giveaway::Follows => Reason::Afterwards,
            Giveaway::TooClose => Reason::TooClose,
            Giveaway::Part => Reason::Part,
            Giveaway::Echo(other) => Reason::Echo(sheet.header(other).into()),
            Giveaway::Outcome => Reason::Outcome,
        });
        verdict.reason = reason.or(verdict.reason.take());
        verdict
            .candidate
            .iter_mut()
            .for_each(|candidate| candidate.feature.meaning = finding.meaning);
    }
    Ok((verdicts, guard))
}

impl<'a> Judge<'a> {
    fn new(survey: &'a Survey, upcoming: &'a Upcoming) -> Result<Self> {
        let sheet = &survey.sheet;
        let options = &sheet.options;
        let used = sheet.listed("use", &options.use_only)?;
        let kept = sheet.listed(
            "keep",
            &[
                &options.keep[..],
                &options.plain,
                &options.size,
                options.team_estimate.as_slice(),
            ]
            .concat(),
        )?;
        if used.contains(&survey.effort()) || kept.contains(&survey.effort()) {
            let problem = format!(
                "{} is the actual effort, so it cannot predict",
                sheet.quoted(survey.effort())
            );
            return Err(Error::usage(problem, "name it only as the target"));
        }
        let hints = Hints::new(sheet, &survey.roles, &survey.rows)?;
        Ok(Self {
            survey,
            upcoming,
            hints,
            used,
            kept,
            ignored: sheet.listed("ignore", &options.ignore)?,
        })
    }

    fn verdict(&self, at: usize) -> Result<Verdict> {
        let Survey {
            sheet, roles, rows, ..
        } = self.survey;
        let wanted =
            !self.ignored.contains(&at) && (self.used.contains(&at) || self.kept.contains(&at));
        if let Some(verdict) = self.at_the_start(at)? {
            return Ok(verdict);
        }
        // A title that is asked for is read as words.
        let wanted = wanted && !(roles.name == Some(at) && texts::is_wordy(sheet, at));
        let reason = self.by_role(at, wanted);
        if reason.is_some() && !wanted {
            return Ok(Verdict {
                candidate: None,
                reason,
                wanted,
            });
        }
        let reason = reason.or_else(|| self.by_name(at));
        // A cell that can be read two ways stops the work only in a column that is needed.
        let candidate = match Candidate::new(sheet, roles, rows, &self.hints, at) {
            Err(error) if wanted || reason.is_none() => return Err(error),
            candidate => candidate.ok(),
        };
        let by_values = candidate
            .as_ref()
            .and_then(|candidate| self.by_values(at, candidate));
        let is_useless = matches!(
            by_values,
            Some(Reason::Constant | Reason::Empty | Reason::Sparse)
        );
        // A status is the same in every finished row, which is not why it is left out.
        let is_status = reason == Some(Reason::Status);
        let reason = if is_useless && !wanted && !is_status {
            by_values
        } else {
            reason.or(by_values)
        };
        if let Some(reason) = self.as_text(at, reason.as_ref(), wanted) {
            return Ok(Verdict::left_out(reason));
        }
        Ok(Verdict {
            candidate,
            reason,
            wanted,
        })
    }

    /// With next to no finished work, the team's estimate alone predicts.
    fn at_the_start(&self, at: usize) -> Result<Option<Verdict>> {
        let Survey {
            sheet, roles, rows, ..
        } = self.survey;
        Ok(
            match roles
                .estimate_column()
                .filter(|_| rows.finished.len() < MIN_PROJECTS)
            {
                Some(estimate) if estimate == at => {
                    let candidate = Some(Candidate::new(sheet, roles, rows, &self.hints, at)?);
                    Some(Verdict {
                        candidate,
                        reason: None,
                        wanted: true,
                    })
                }
                Some(_) => Some(Verdict::left_out(
                    self.by_role(at, false).unwrap_or(Reason::TooEarly),
                )),
                None => None,
            },
        )
    }

    /// What becomes of a column that is no category, if it is text. Notes are often written in
    /// hindsight, so a header must say what it is, or work to do must have it.
    fn as_text(&self, at: usize, reason: Option<&Reason>, wanted: bool) -> Option<Reason> {
        let sheet = &self.survey.sheet;
        let name = &sheet.names[at];
        let is_tags =
            name.has(Word::Tag) && matches!(reason, Some(Reason::FreeText | Reason::FurtherValue));
        let is_prose = reason == Some(&Reason::FreeText) && texts::is_wordy(sheet, at);
        let is_beforehand = is_tags
            || wanted
            || name.has(Word::Description)
            || name.is_label()
            || self.upcoming.has(at);
        let is_remark =
            name.has(Word::Prose) && !name.has(Word::Description) && !name.is_label() && !wanted;
        match (is_tags || is_prose) && !is_remark {
            true if is_beforehand && self.upcoming.may_have(at) => Some(Reason::Role(TEXT)),
            true => Some(Reason::Undescribed),
            false => None,
        }
    }

    fn by_role(&self, at: usize, wanted: bool) -> Option<Reason> {
        let Survey {
            sheet,
            roles,
            summed,
            ..
        } = self.survey;
        let is_part = summed
            .effort
            .iter()
            .flat_map(|effort| &effort.parts)
            .any(|part| part == sheet.header(at));
        let named = [
            (roles.effort, "effort"),
            (roles.name, "name"),
            (roles.began, "start date"),
            (roles.ended, "finish date"),
            (roles.ends.map(|ends| ends.low), "low estimate"),
        ];
        match named.into_iter().find(|(column, _)| *column == Some(at)) {
            Some(_) if wanted && roles.ended == Some(at) => Some(Reason::Afterwards),
            Some((_, role)) if !wanted => Some(Reason::Role(role)),
            _ if is_part && !wanted => Some(Reason::Role("part of the effort")),
            _ if self.ignored.contains(&at) => Some(Reason::Ignored),
            _ if !self.used.is_empty() && !wanted => Some(Reason::NotUsed),
            _ => None,
        }
    }

    fn by_name(&self, at: usize) -> Option<Reason> {
        let Survey {
            sheet, roles, rows, ..
        } = self.survey;
        let name = &sheet.names[at];
        let header = sheet.header(at);
        let is_width = roles.ends.is_some_and(|ends| ends.high == at);
        let is_named = roles.estimate_column() == Some(at) || roles.sizes.contains(&at) || is_width;
        Some(match sheet.layout {
            _ if is_named => return None,
            _ if roles.id == Some(at) => Reason::Id,
            _ if roles
                .parents
                .as_ref()
                .is_some_and(|parents| parents.columns.contains(&at))
                || name.has(Word::Parent) =>
            {
                Reason::Parent
            }
            Some(_)
                if sheet.is_tracker()
                    && name.has(Word::Assignee)
                    && sheet.kind(at) == Kind::Text =>
            {
                return (!self.upcoming.has_any(at)).then_some(Reason::Unassigned);
            }
            Some(layout) if layout.is_afterwards(header) => Reason::Tracked(layout.name),
            Some(layout)
                if sheet.is_tracker() && name.has_any(&[Word::Tracked, Word::Changing]) =>
            {
                Reason::Tracked(layout.name)
            }
            Some(_) if sheet.is_tracker() && sheet.table.columns[at].repeated => {
                Reason::FurtherValue
            }
            _ if rows.statuses.contains(&at) => Reason::Status,
            _ if roles.spent == Some(at) || name.has(Word::Changing) => Reason::Changing,
            _ if self.is_elapsed(at) => Reason::Elapsed,
            _ if name.is_afterwards() && !self.upcoming.has(at) => Reason::Afterwards,
            _ if sheet.kind(at) == Kind::Text && name.has(Word::Prose) => Reason::FreeText,
            _ if sheet.kind(at) == Kind::Date => Reason::OtherDate,
            _ => return None,
        })
    }

    fn is_elapsed(&self, at: usize) -> bool {
        let Survey { sheet, roles, .. } = self.survey;
        let is_between = |(began, ended)| {
            shape::is_elapsed(
                sheet.figures(at),
                sheet.figures(began),
                sheet.figures(ended),
            )
        };
        sheet.kind(at) == Kind::Number
            && !sheet.names[at].is_size()
            && roles.began.zip(roles.ended).is_some_and(is_between)
    }

    fn by_values(&self, at: usize, candidate: &Candidate) -> Option<Reason> {
        let Survey { sheet, rows, .. } = self.survey;
        let Candidate {
            feature,
            values,
            filled,
            ..
        } = candidate;
        let name = &sheet.names[at];
        let distinct = candidate.distinct(2);
        let is_plain = feature.meaning == Meaning::Plain;
        let is_numbering = || {
            shape::is_running(values)
                && candidate.distinct(*filled) == *filled
                && !name.has(Word::When)
        };
        let differing = rows
            .repeats
            .iter()
            .filter(|repeat| {
                sheet.table.part_of(repeat.kept) == sheet.table.part_of(repeat.dropped)
                    && sheet.cell(at, repeat.kept) != sheet.cell(at, repeat.dropped)
            })
            .count();
        Some(match feature.levels() {
            _ if *filled == 0 => Reason::Empty,
            _ if *filled < 2 || (is_plain && 50 * filled < values.len()) => Reason::Sparse,
            // One value beside empty cells is a tick box.
            _ if distinct == 1 && (feature.is_number() || *filled + 2 >= values.len()) => {
                Reason::Constant
            }
            _ if differing >= 5 && 2 * differing > rows.repeats.len() => Reason::DiffersWithinId,
            Some(_) if name.is_id() && 2 * distinct > *filled => Reason::Id,
            Some(levels) if is_free_text(levels, *filled) => Reason::FreeText,
            None if is_plain && feature.steps().is_none() && (name.is_id() || is_numbering()) => {
                Reason::Id
            }
            _ => return None,
        })
    }

    /// For each column, how likely it is that work to do would lack it as it does. Where that work
    /// lacks most columns it has only been jotted down, and its gaps show nothing.
    fn chances_of_lacking(&self, verdicts: &[Verdict]) -> Vec<f64> {
        let Survey { sheet, rows, .. } = self.survey;
        let is_open = |at: &usize| verdicts[*at].reason.is_none();
        let (lacked, others): (Vec<usize>, Vec<usize>) = sheet
            .columns()
            .filter(is_open)
            .partition(|&at| self.upcoming.lacks(at));
        let is_jotted = lacked.len() > others.len().max(1) && !sheet.is_tracker();
        let mut chances = vec![1.0; verdicts.len()];
        for at in lacked.into_iter().filter(|_| !is_jotted) {
            let is_plain = verdicts[at]
                .candidate
                .as_ref()
                .is_some_and(|candidate| candidate.feature.meaning == Meaning::Plain);
            if is_plain && !verdicts[at].wanted && !sheet.names[at].is_planned() {
                let filled = rows
                    .finished
                    .iter()
                    .filter(|&&row| has_value(sheet, at, row))
                    .count();
                chances[at] = self
                    .upcoming
                    .chance_of_lacking(at, filled, rows.finished.len());
            }
        }
        chances
    }

    /// A column as the checks on efforts see it, unless it is of no use to them.
    fn suspect(&self, column: usize, verdict: &Verdict, chance_of_lacking: f64) -> Option<Suspect> {
        let Survey { sheet, roles, .. } = self.survey;
        let candidate = verdict.candidate.as_ref()?;
        let name = &sheet.names[column];
        let is_hindsight = verdict
            .reason
            .as_ref()
            .is_some_and(|reason| reason.is_leak() && *reason != Reason::Status);
        let standing = match verdict.predictor() {
            Some(_) if verdict.wanted => Standing::Kept,
            Some(_) => Standing::Open,
            None if is_hindsight
                && candidate.feature.is_number()
                && !matches!(verdict.reason, Some(Reason::Tracked(_))) =>
            {
                Standing::LeftOut
            }
            None => return None,
        };
        let is_money = sheet.holds_money(column) && !name.is_planned();
        // S, M and L are a size by their values, which vouches for nothing.
        let meaning = if candidate.feature.steps().is_some() {
            Meaning::Plain
        } else {
            candidate.feature.meaning
        };
        let trust = match meaning {
            _ if roles.vouch_for(column) => Trust::Vouched,
            _ if is_hindsight => Trust::Hindsight,
            _ if self.upcoming.has(column) => Trust::Known,
            Meaning::Plain
                if name.is_wholly_suspect() || is_money || chance_of_lacking < UNLIKELY =>
            {
                Trust::Doubtful
            }
            Meaning::Plain if name.is_suspect() => Trust::Suspect,
            // "Over budget" has a word for a plan, and is none.
            Meaning::Plain
                if !(name.is_size() || (name.is_planned() && candidate.feature.is_number())) =>
            {
                Trust::Plain
            }
            _ => Trust::Named,
        };
        Some(Suspect {
            column,
            feature: candidate.feature.clone(),
            values: candidate.values.clone(),
            standing,
            trust,
            presumed_estimate: candidate.presumed_estimate,
            stays_plain: roles.plain.contains(&column),
            could_be_estimate: name.is_unknown()
                || name.has_any(&[Word::Estimate, Word::Effort])
                || name.unit().is_some(),
        })
    }
}

fn is_free_text(levels: &[String], filled: usize) -> bool {
    /// Categories are shorter than this, on average.
    const LONG: usize = 30;
    let is_long = levels.iter().map(String::len).sum::<usize>() > LONG * levels.len();
    10 * levels.len() > 9 * filled || (2 * levels.len() > filled && is_long)
}

/// Flags a category that only renames an earlier one, as a project's name does its key.
fn find_copies(verdicts: &mut [Verdict]) {
    let mut seen = foldhash::HashMap::default();
    for verdict in verdicts
        .iter_mut()
        .filter(|verdict| verdict.reason.is_none())
    {
        let is_comparable = |candidate: &&Candidate| {
            !candidate.feature.is_number() && candidate.filled >= LEAST_FOR_COPIES
        };
        let Some(candidate) = verdict.candidate.as_ref().filter(is_comparable) else {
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
