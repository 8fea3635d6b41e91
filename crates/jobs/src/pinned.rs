//! The role of each column of each public set. They are pinned, so that a benchmark does not move
//! when the reader learns something new. Only what is known before work starts predicts, but for
//! delivered sizes and Desharnais's year, which the literature uses.

use std::path::Path;

use effortcast_core::{Context, Result};
use effortcast_io::{Adds, Input, ReadOptions, Reading};

use crate::catalog::{self, PublicSet};

/// How one set is read. Lists of columns have commas between them.
#[derive(Clone, Copy)]
pub(crate) struct Pinned {
    pub(crate) name: &'static str,
    sizes: &'static str,
    team_estimate: Option<&'static str>,
    categories: &'static str,
    /// The other predictors.
    others: &'static str,
    /// The columns of the start and the finish.
    dates: Option<[&'static str; 2]>,
    /// A set that holds more of its columns.
    joined: Option<&'static str>,
    /// Whether `auto` was designed, or its priors learnt, with it in view.
    pub(crate) guided_auto: bool,
}

const fn sized(name: &'static str, sizes: &'static str, others: &'static str) -> Pinned {
    Pinned {
        name,
        sizes,
        team_estimate: None,
        categories: "",
        others,
        dates: None,
        joined: None,
        guided_auto: true,
    }
}

const COCOMO_81: &str =
    "rely,data,cplx,time,stor,virt,turn,acap,aexp,pcap,vexp,lexp,modp,tool,sced";
const COCOMO_II: &str = "PREC,FLEX,RESL,TEAM,PMAT,RELY,DATA,CPLX,RUSE,DOCU,TIME,STOR,PVOL,ACAP,PCAP,PCON,AEXP,PEXP,LTEX,TOOL,SITE,SCED";

const ALL: [Pinned; 18] = [
    sized(
        "albrecht",
        "AdjFP",
        "Input,Output,Inquiry,File,FPAdj,RawFPcounts",
    ),
    Pinned {
        team_estimate: Some("Est Effort"),
        ..sized(
            "atkinson",
            "EA-RTFP,UA-RTFP",
            "Est Dur,IMT,IAT,IT,OMT,OAT,OT,ER,EA,ERA",
        )
    },
    sized("belady", "size", ""),
    Pinned {
        categories: "Resource",
        ..sized(
            "china",
            "AFP",
            "Input,Output,Enquiry,File,Interface,Added,Changed,Deleted",
        )
    },
    Pinned {
        categories: "dev_mode",
        ..sized("cocomo81", "loc", COCOMO_81)
    },
    Pinned {
        categories: "Language",
        ..sized(
            "desharnais",
            "PointsNonAdjust,PointsAjust",
            "TeamExp,ManagerExp,YearEnd,Transactions,Entities,Adjustment",
        )
    },
    Pinned {
        categories: "hw,at,co",
        ..sized("finnish", "FP", "")
    },
    sized("heiat", "size", ""),
    Pinned {
        categories: "Language,Hardware",
        ..sized("kemerer", "KSLOC,AdjFP,RAWFP", "")
    },
    Pinned {
        team_estimate: Some("First.estimate"),
        categories: "Client.code,Project.type,First.estimate.method",
        ..sized("kitchenham", "Adjusted.function.points", "")
    },
    sized("miyazaki94", "KLOC", "SCRN,FORM,FILE,ESCRN,EFORM,EFILE"),
    sized("nasa", "LOC", COCOMO_81),
    sized("nasa18", "size", ""),
    Pinned {
        categories: "mode",
        ..sized("nasa93", "equivphyskloc", COCOMO_81)
    },
    sized("sdr", "LOC", COCOMO_II),
    Pinned {
        team_estimate: Some("EstTotal"),
        ..sized("telecom", "size", "")
    },
    Pinned {
        team_estimate: Some("HoursEstimate"),
        categories: "ProjectCode,Category,SubCategory",
        dates: Some(["EstimateOn", "CompletedOn"]),
        joined: Some("sip_dates"),
        ..sized("sip", "", "Priority")
    },
    Pinned {
        team_estimate: Some("task_plan_time_minutes"),
        categories: "project_key,team_key,phase_short_name,process_name",
        dates: Some(["task_actual_start_date", "task_actual_complete_date"]),
        ..sized("cesaw", "", "")
    },
];

fn listed(columns: &str) -> Vec<String> {
    columns.split_terminator(',').map(Into::into).collect()
}

impl Pinned {
    pub(crate) fn of(name: &str) -> Self {
        ALL.into_iter()
            .find(|pinned| pinned.name == name)
            .expect("each set that is run is pinned")
    }

    /// Its own file first.
    pub(crate) fn files(self) -> Vec<&'static PublicSet> {
        let find = |name| catalog::find(name).expect("each pinned set is in the catalog");
        [self.name]
            .into_iter()
            .chain(self.joined)
            .map(find)
            .collect()
    }

    fn options(self) -> ReadOptions {
        let predictors = [
            self.sizes,
            self.team_estimate.unwrap_or_default(),
            self.categories,
            self.others,
        ];
        ReadOptions {
            target: Some(self.files()[0].target.into()),
            use_only: predictors.into_iter().flat_map(listed).collect(),
            size: listed(self.sizes),
            team_estimate: self.team_estimate.map(Into::into),
            categorical: listed(self.categories),
            date: self.dates.map(|[start, _]| start.into()),
            finish: self.dates.map(|[_, finish]| finish.into()),
            ..ReadOptions::default()
        }
    }

    /// Reads it from a folder. `on_changed` is told of each file that is not the published one.
    pub(crate) fn read(
        self,
        folder: &Path,
        group: Option<&str>,
        mut on_changed: impl FnMut(&Input) -> Result<()>,
        cx: &Context,
    ) -> Result<Reading> {
        let mut inputs = Vec::new();
        for set in self.files() {
            let input = set.open(folder)?;
            if !set.is_published(input.bytes(), folder) {
                on_changed(&input)?;
            }
            inputs.push(if inputs.is_empty() {
                input
            } else {
                input.adding(Adds::Columns)
            });
        }
        let options = ReadOptions {
            group: group.map(Into::into),
            ..self.options()
        };
        let mut reading = Reading::of(&inputs, &options, cx)?;
        // The reader's remarks are advice on roles, which are not the user's to change here.
        reading.history.notices.clear();
        Ok(reading)
    }
}
