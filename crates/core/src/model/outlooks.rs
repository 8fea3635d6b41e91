//! From new projects to a forecast, each project by a fit to the features that it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::kept::Kept;
use super::start::{self, Listed};
use super::{Model, TrackRecord, warnings};
use crate::Detailed;
use crate::data::{Feature, History, Projects, pick};
use crate::fitting::Outlook;
use crate::forecast::{Forecast, Item};
use crate::notice::{first_few, plain_header};
use crate::stats::summary::{or, order};
use crate::{Context, Error, Notice, Result, Seed, Spec};

/// A project that lacks one of this many strongest features is estimated by a refit without it.
const KEY_FEATURES: usize = 3;

/// A feature is not worth a refit if it moves estimates by less than this, on the log scale.
const LEAST_IMPORTANCE: f64 = 0.1;

/// Nor is it if this share of past projects lacked it too, because the model has then learnt what a
/// gap means.
const USUAL_GAPS: f64 = 0.1;

/// A refit's range is widened to the whole model's, within these factors. Knowing less never
/// narrows a range.
const LEAST_STRETCH: f64 = 1.02;
const MOST_STRETCH: f64 = 1.5;

fn lacking_notice(features: &[Feature], kept: &[usize]) -> Option<Notice> {
    let lacking = (0..features.len())
        .filter(|at| !kept.contains(at))
        .map(|at| &features[at].name)
        .collect_vec();
    let them = if lacking.len() == 1 { "it" } else { "them" };
    let text = format!(
        "The new work lacks {}, so the model and its track record were made without {them}.",
        first_few(
            lacking
                .iter()
                .map(|name| format!("\"{}\"", plain_header(name)))
        )
    );
    (!lacking.is_empty()).then(|| Notice::warning("missing_predictor", text).about(lacking))
}

/// New projects that can be estimated from the same features.
pub(super) struct Group {
    /// Those features, by place in the model's.
    pub(super) features: Vec<usize>,
    /// The projects, by place among all.
    pub(super) rows: Vec<usize>,
    /// The model of those features, unless they are all of them.
    refit: Option<Arc<Model>>,
}

/// New projects, matched to the fits that will estimate them.
pub(super) struct Matched<'a> {
    pub(super) asked: &'a Model,
    /// The model without the columns that the projects lack altogether, if there are any.
    narrowed: Option<Arc<Model>>,
    /// With exactly the features of [`Self::model`].
    pub(super) projects: Projects,
    pub(super) groups: Vec<Group>,
    /// For a model that is only a start.
    listed: Option<Listed>,
    /// Says which columns they lack.
    notice: Option<Notice>,
}

impl<'a> Matched<'a> {
    pub(super) fn new(asked: &'a Model, projects: &Projects, cx: &Context) -> Result<Self> {
        if projects.frame.is_empty() {
            return Err(Error::input(
                "there are no new projects to estimate",
                "give one per row, under a header",
            ));
        }
        let listed = asked
            .is_a_start()
            .then(|| Listed::of(projects))
            .transpose()?;
        let kept = Kept::in_new(&asked.features, projects);
        let notice = lacking_notice(&asked.features, &kept.features);
        let lacks_texts = !kept.texts && !asked.history.text_columns.is_empty();
        let narrowed = (notice.is_some() || lacks_texts)
            .then(|| asked.refit(&kept, &cx.part(0.8)))
            .transpose()?;
        let model = narrowed.as_deref().unwrap_or(asked);

        let place = |feature: &Feature| {
            projects
                .frame
                .features()
                .iter()
                .position(|new| new.name == feature.name)
        };
        let frame = projects
            .frame
            .with_features(&model.features.iter().filter_map(place).collect_vec());
        let projects = Projects {
            frame,
            ..projects.clone()
        };
        let group = |(features, rows): (Vec<usize>, Vec<usize>)| {
            let refit = (features.len() < model.features.len())
                .then(|| {
                    model.refit(
                        &Kept {
                            features: features.clone(),
                            texts: true,
                        },
                        &cx.part(0.4),
                    )
                })
                .transpose()?;
            Ok(Group {
                features,
                rows,
                refit,
            })
        };
        let groups = model
            .by_usable_features(&projects)
            .into_iter()
            .map(group)
            .collect::<Result<_>>()?;
        Ok(Self {
            asked,
            narrowed,
            projects,
            groups,
            listed,
            notice,
        })
    }

    /// The model of the columns that the projects have.
    pub(super) fn model(&self) -> &Model {
        self.narrowed.as_deref().unwrap_or(self.asked)
    }

    /// The model that estimates one group.
    pub(super) fn model_of<'g>(&'g self, group: &'g Group) -> &'g Model {
        group.refit.as_deref().unwrap_or(self.model())
    }

    /// The model to judge them by. If every project lacks the same strong feature, that is the one
    /// without it.
    pub(super) fn judge(&self) -> &Model {
        match &self.groups[..] {
            [only] => self.model_of(only),
            _ => self.model(),
        }
    }

    /// All that a user should know of their estimates.
    pub(super) fn notices(&self, track_record: &TrackRecord) -> Vec<Notice> {
        let doubts = match self.listed {
            Some(_) => start::notices(self.model(), &self.projects),
            None => [
                warnings::of_history(self.judge(), track_record),
                warnings::of_oddities(self.model(), &self.projects),
            ]
            .concat(),
        };
        [
            &self.model().notices[..],
            &self.projects.notices,
            &doubts,
            self.notice.as_slice(),
        ]
        .concat()
    }

    /// What `task` makes of each (group, row), in the projects' order.
    pub(super) fn each<T: Send>(
        &self,
        cx: &Context,
        task: impl Fn(usize, usize) -> T + Sync,
    ) -> Result<Vec<T>> {
        let mut group_of = vec![0; self.projects.frame.len()];
        for (at, group) in self.groups.iter().enumerate() {
            group.rows.iter().for_each(|&row| group_of[row] = at);
        }
        cx.map_rows(group_of.len(), |row| task(group_of[row], row))
    }

    /// Each project's [`Self::outlook`]. A backlog often has many that are alike.
    fn outlooks(&self, cx: &Context) -> Result<Vec<Outlook>> {
        let firsts = self.projects.frame.first_alike();
        let own = |group: usize, row: usize| {
            (firsts[row] == row).then(|| self.outlook(&self.groups[group], row))
        };
        let mut outlooks = Vec::<Outlook>::with_capacity(firsts.len());
        for (own, &first) in self.each(cx, own)?.into_iter().zip(&firsts) {
            outlooks.push(own.unwrap_or_else(|| outlooks[first].clone()));
        }
        Ok(outlooks)
    }

    pub(super) fn forecast(&self, cx: &Context) -> Result<Forecast> {
        let item = |(row, outlook)| {
            let item = Item::new(outlook, self.projects.frame.team_estimate(row));
            match self.projects.items[row].begun {
                Some(begun) => item.having_begun(begun, self.asked.waiting),
                None => item,
            }
        };
        Ok(Forecast::new(
            self.outlooks(cx)?
                .into_iter()
                .enumerate()
                .map(item)
                .collect(),
            self.judge().record.totals.clone(),
            self.asked.seed,
        ))
    }

    /// What a project would take if it had not begun.
    pub(super) fn outlook(&self, group: &Group, row: usize) -> Outlook {
        let whole = self.projects.frame.row(row);
        let text = self.projects.frame.text(row);
        if let Some(listed) = self
            .listed
            .filter(|_| self.projects.frame.team_estimate(row).is_none())
        {
            return listed.outlook(self.model());
        }
        let usual = self.model().calibrated.outlook(whole, text);
        let Some(refit) = &group.refit else {
            return usual;
        };
        let mut outlook = refit
            .calibrated
            .outlook(&pick(whole, &group.features), text);
        let own = &outlook.distribution;
        let stretch =
            or(usual.distribution.spread() / own.spread(), 1.0).clamp(LEAST_STRETCH, MOST_STRETCH);
        outlook.distribution = own.moved(own.median().ln(), stretch);
        outlook
    }
}

impl Model {
    /// [`Self::train`] on only the features that some new projects have, which saves a refit when
    /// they are quoted.
    ///
    /// # Errors
    /// As [`Self::train`].
    pub fn train_for(
        projects: &Projects,
        history: &History,
        learner: &Spec,
        seed: Seed,
        cx: &Context,
    ) -> Result<Self> {
        if history.data.is_a_start() {
            Listed::of(projects)?;
        }
        let kept = Kept::in_new(history.data.frame.features(), projects);
        let mut model = Self::train(kept.of(history), learner, seed, cx)?;
        model.notices.extend(lacking_notice(
            history.data.frame.features(),
            &kept.features,
        ));
        Ok(model)
    }

    /// What new projects may take, alone and together. No project's outlook depends on the others.
    ///
    /// # Errors
    /// If there are none, or they lack a feature and the model cannot be refitted.
    pub fn forecast(&self, projects: &Projects, cx: &Context) -> Result<Forecast> {
        Matched::new(self, projects, cx)?.forecast(cx)
    }

    /// The rows of new projects, by the features to estimate them from.
    ///
    /// Filling in a typical value for a strong feature would drag an estimate towards a typical
    /// project's, when the other features could have told more. A refit without it lets them.
    fn by_usable_features(&self, projects: &Projects) -> BTreeMap<Vec<usize>, Vec<usize>> {
        let profiles = &self.calibrated.profiles;
        let mut key = order(
            &profiles
                .iter()
                .map(|profile| -profile.importance)
                .collect_vec(),
        );
        key.truncate(if self.past.is_some() && !self.is_a_start() {
            KEY_FEATURES
        } else {
            0
        });
        key.retain(|&at| {
            profiles[at].importance > LEAST_IMPORTANCE && profiles[at].empty_share < USUAL_GAPS
        });
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (index, row) in projects.frame.rows().enumerate() {
            let usable = (0..row.len()).filter(|at| !(row[*at].is_nan() && key.contains(at)));
            groups.entry(usable.collect()).or_default().push(index);
        }
        groups
    }
}
