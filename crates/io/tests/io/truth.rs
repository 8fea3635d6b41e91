//! Made-up histories whose truth is known, kept in many ways. Each reads as the tidy one does or
//! asks a question, and never gives another number.

use effortcast_core::data::Meaning;
use effortcast_core::{ErrorKind, Result};
use effortcast_io::cells::show_date;
use effortcast_io::{Adds, Input, ReadOptions, Reading};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cx;

/// The first of January 2021.
const FIRST_DAY: f64 = 18_628.0;

/// Id, name, start, finish, size, kind, estimate, status, duration, cost and effort; then the words
/// for finished, for two kinds of running, and for a total.
const LANGUAGES: [[&str; 15]; 8] = [
    [
        "ID",
        "Project",
        "Started",
        "Finished",
        "Function points",
        "Platform",
        "Estimated hours",
        "Status",
        "Lead time",
        "Fee",
        "Actual hours",
        "Done",
        "In progress",
        "UAT",
        "Total",
    ],
    [
        "Ref",
        "Job name",
        "Kick-off",
        "Go-live date",
        "Screens",
        "Stack",
        "Hours sold",
        "Stage",
        "Days open",
        "Turnover",
        "Hours worked",
        "Delivered",
        "Build",
        "Parked",
        "All jobs total",
    ],
    [
        "Nr",
        "Projekt",
        "Beginn",
        "Ende",
        "Umfang",
        "Plattform",
        "Planstunden",
        "Stand",
        "Laufzeit",
        "Kosten",
        "Iststunden",
        "Abgeschlossen",
        "Läuft",
        "Abnahme",
        "Summe",
    ],
    [
        "Réf",
        "Projet",
        "Début",
        "Fin",
        "Taille",
        "Plateforme",
        "Heures prévues",
        "Statut",
        "Durée",
        "Coût",
        "Heures réelles",
        "Terminé",
        "En cours",
        "Recette",
        "Total",
    ],
    [
        "Clave",
        "Proyecto",
        "Inicio",
        "Fin",
        "Tamaño",
        "Plataforma",
        "Horas estimadas",
        "Estado",
        "Duración",
        "Coste",
        "Horas reales",
        "Finalizado",
        "En curso",
        "Pruebas",
        "Suma",
    ],
    [
        "Chave",
        "Projeto",
        "Início",
        "Término",
        "Tamanho",
        "Plataforma",
        "Horas previstas",
        "Situação",
        "Duração",
        "Custo",
        "Horas trabalhadas",
        "Concluído",
        "Em andamento",
        "Homologação",
        "Soma",
    ],
    [
        "Tunnus",
        "Hanke",
        "Alku",
        "Loppu",
        "Koko",
        "Alusta",
        "Arvio",
        "Tila",
        "Kesto",
        "Hinta",
        "Toteuma",
        "Valmis",
        "Kesken",
        "Testaus",
        "Yhteensä",
    ],
    [
        "qx", "zorp", "blix", "wumb", "frob", "snee", "glarn", "plok", "vrill", "dworf", "yeek",
        "ooka", "mibb", "tazz", "zzub",
    ],
];

const ID: usize = 0;
const NAME: usize = 1;
const START: usize = 2;
const FINISH: usize = 3;
const SIZE: usize = 4;
const KIND: usize = 5;
const ESTIMATE: usize = 6;
const STATUS: usize = 7;
const DURATION: usize = 8;
const COST: usize = 9;
const EFFORT: usize = 10;
const COLUMNS: usize = 11;
const TOTAL: usize = 14;

#[derive(Clone, Debug)]
struct Project {
    size: f64,
    estimate: f64,
    effort: f64,
    days: f64,
    /// The share of its effort that it has taken, if it is still running.
    progress: f64,
}

/// Errors are uniform and the team is biased, which the reader does not assume.
fn project() -> impl Strategy<Value = Project> {
    let draws = (
        3.6..6.4f64,
        -0.25..0.25f64,
        -0.3..0.3f64,
        20..160u32,
        0.1..0.45f64,
    );
    draws.prop_map(|(log_size, guess, luck, days, progress)| {
        let size = log_size.exp().round();
        let estimate = (0.9 * size * guess.exp()).round() * 10.0;
        Project {
            size,
            estimate,
            effort: (11.3 * size * luck.exp()).round(),
            days: f64::from(days),
            progress,
        }
    })
}

/// How a history is kept.
#[derive(Clone, Debug)]
struct Keeping {
    language: usize,
    order: Vec<usize>,
    running: usize,
    has_dates: bool,
    has_status: bool,
    has_hindsight: bool,
    has_title: bool,
    has_total: bool,
    is_continental: bool,
    names_target: bool,
    layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Tidy,
    RowPerPhase,
    OverlappingFiles,
    JoinedFiles,
}

fn keeping() -> impl Strategy<Value = Keeping> {
    let layouts = prop::sample::select(vec![
        Layout::Tidy,
        Layout::Tidy,
        Layout::RowPerPhase,
        Layout::OverlappingFiles,
        Layout::JoinedFiles,
    ]);
    let order = Just(Vec::from_iter(0..COLUMNS)).prop_shuffle();
    let running = prop::sample::select(vec![0, 4, 6]);
    (
        0..LANGUAGES.len(),
        order,
        running,
        any::<[bool; 7]>(),
        layouts,
    )
        .prop_map(|(language, order, running, flags, layout)| Keeping {
            language,
            order,
            running,
            has_dates: flags[0],
            // Without either, nothing would tell running work from finished.
            has_status: flags[1] || !flags[0],
            has_hindsight: flags[2],
            has_title: flags[3],
            has_total: flags[4],
            is_continental: flags[5],
            names_target: flags[6],
            layout,
        })
}

impl Keeping {
    fn words(&self) -> [&'static str; 15] {
        LANGUAGES[self.language]
    }

    fn date(&self, day: f64) -> String {
        if self.is_continental {
            show_date(day).split('-').rev().join(".")
        } else {
            show_date(day)
        }
    }

    fn row(&self, at: usize, project: &Project, is_running: bool) -> Vec<String> {
        let start = FIRST_DAY + 19.0 * at as f64;
        let afterwards = |text: String| if is_running { String::new() } else { text };
        let effort = if is_running {
            (project.effort * project.progress).round()
        } else {
            project.effort
        };
        vec![
            format!("P-{}", 100 + at),
            format!(
                "Made up {}{}",
                char::from(b'A' + (at % 26) as u8),
                char::from(b'a' + (at / 26) as u8)
            ),
            self.date(start),
            afterwards(self.date(start + project.days)),
            project.size.to_string(),
            ["Web", "Mobile", "Kiosk"][project.days as usize % 3].into(),
            project.estimate.to_string(),
            self.words()[if is_running { 12 + at % 2 } else { 11 }].into(),
            afterwards(project.days.to_string()),
            (effort * 87.0 + project.days).to_string(),
            effort.to_string(),
        ]
    }

    fn columns(&self) -> Vec<usize> {
        let is_kept = |column: &usize| match *column {
            START | FINISH => self.has_dates,
            STATUS => self.has_status,
            DURATION => self.has_hindsight && self.has_dates,
            COST => self.has_hindsight && self.layout != Layout::RowPerPhase,
            _ => true,
        };
        self.order.iter().copied().filter(is_kept).collect()
    }

    fn file(&self, name: &str, columns: &[usize], rows: &[Vec<String>]) -> Input {
        let separator = if self.is_continental { ";" } else { "," };
        let line = |cells: &[String]| {
            let phase = cells.get(COLUMNS).cloned();
            columns
                .iter()
                .map(|&at| cells[at].clone())
                .chain(phase)
                .join(separator)
                + "\n"
        };
        let mut header =
            Vec::from_iter(self.words()[..COLUMNS].iter().map(|word| word.to_string()));
        header.extend((self.layout == Layout::RowPerPhase).then(|| "xq".into()));
        let mut text = if self.has_title {
            "Made-up projects\n\n".to_owned()
        } else {
            String::new()
        };
        text += &line(&header);
        text.extend(rows.iter().map(|row| line(row)));
        if self.has_total && columns.contains(&EFFORT) {
            let mut total = vec![String::new(); header.len()];
            total[NAME] = self.words()[TOTAL].into();
            total[EFFORT] = rows
                .iter()
                .map(|row| row[EFFORT].parse::<f64>().unwrap())
                .sum::<f64>()
                .to_string();
            text += &line(&total);
        }
        Input::new(name, text)
    }

    fn files(&self, projects: &[Project]) -> Vec<Input> {
        let finished = projects.len() - self.running;
        let rows = projects
            .iter()
            .enumerate()
            .map(|(at, project)| self.row(at, project, at >= finished))
            .collect_vec();
        let columns = self.columns();
        match self.layout {
            Layout::Tidy => vec![self.file("all.csv", &columns, &rows)],
            Layout::RowPerPhase => {
                vec![self.file(
                    "phases.csv",
                    &columns,
                    &rows.iter().flat_map(|row| phases(row)).collect_vec(),
                )]
            }
            Layout::OverlappingFiles => {
                vec![
                    self.file("old.csv", &columns, &rows[..18]),
                    self.file("new.csv", &columns, &rows[12..]),
                ]
            }
            Layout::JoinedFiles => {
                let (facts, own): (Vec<usize>, Vec<usize>) = columns
                    .iter()
                    .partition(|at| [SIZE, KIND, ESTIMATE].contains(at));
                let reversed = rows.iter().rev().cloned().collect_vec();
                let facts = self.file("facts.csv", &[facts, vec![ID]].concat(), &reversed);
                vec![
                    self.file("own.csv", &own, &rows),
                    facts.adding(Adds::Columns),
                ]
            }
        }
    }

    fn read(&self, projects: &[Project]) -> Result<Reading> {
        let target = self.names_target.then(|| self.words()[EFFORT].into());
        Reading::of(
            &self.files(projects),
            &ReadOptions {
                target,
                ..ReadOptions::default()
            },
            &cx(),
        )
    }
}

/// A project's row as three, which add up to it.
fn phases(row: &[String]) -> [Vec<String>; 3] {
    let effort: f64 = row[EFFORT].parse().unwrap();
    let [first, second] = [0.2, 0.5].map(|share| (share * effort).floor());
    [
        ("Alpha", first),
        ("Beta", second),
        ("Gamma", effort - first - second),
    ]
    .map(|(phase, effort)| [&row[..EFFORT], &[effort.to_string(), phase.into()]].concat())
}

fn check(reading: &Reading, keeping: &Keeping, projects: &[Project]) -> Result<(), TestCaseError> {
    let history = &reading.history;
    let words = keeping.words();
    let finished = &projects[..projects.len() - keeping.running];
    prop_assert_eq!(
        &history.data.efforts,
        &finished.iter().map(|project| project.effort).collect_vec()
    );
    prop_assert_eq!(
        reading.pending().map_or(0, |pending| pending.items.len()),
        keeping.running
    );

    let frame = &history.data.frame;
    let predictors = history
        .summary()
        .predictors
        .into_iter()
        .sorted()
        .collect_vec();
    prop_assert_eq!(
        predictors,
        [SIZE, KIND, ESTIMATE]
            .map(|at| words[at])
            .into_iter()
            .sorted()
            .collect_vec()
    );
    let meant = |meaning| {
        frame
            .find(meaning)
            .map(|at| frame.features()[at].name.as_str())
    };
    prop_assert_eq!(
        [meant(Meaning::Size), meant(Meaning::TeamEstimate)],
        [Some(words[SIZE]), Some(words[ESTIMATE])]
    );

    let first = &history.items[0];
    prop_assert_eq!(
        (first.id.as_deref(), first.name.as_str()),
        (Some("P-100"), "Made up Aa")
    );
    let dates = keeping
        .has_dates
        .then_some((FIRST_DAY, FIRST_DAY + projects[0].days));
    prop_assert_eq!(first.began.zip(first.ended), dates);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(15), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn however_it_is_kept_a_history_gives_its_truth_or_a_question(projects in prop::collection::vec(project(), 26..50), keeping in keeping()) {
        let is_unknown_language = keeping.language >= 6;
        match keeping.read(&projects) {
            Ok(reading) => check(&reading, &keeping, &projects)?,
            Err(question) => {
                prop_assert_eq!(question.kind(), ErrorKind::Question, "{}", question);
                // Only what the values cannot show may be asked.
                let shows_states = keeping.has_dates || keeping.running == 0;
                prop_assert!(is_unknown_language && !(keeping.names_target && shows_states), "{}", question);
            }
        }
    }
}
