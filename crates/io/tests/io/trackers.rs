//! Made-up exports in each tracker's layout, and in ISBSG's.

use effortcast_core::data::Meaning;
use effortcast_core::replicate::isbsg::{productivity_anova, subsets};
use effortcast_io::reading::isbsg;
use effortcast_io::{Input, ReadOptions, Reading};

use crate::{cx, read, refusal};

/// A header, six finished items in which `N` counts from 1, and any further rows.
fn export(header: &str, finished: &str, more: &str) -> String {
    let row = |n: usize| {
        let spent = [2, 3, 7, 5, 11, 9][n - 1];
        let estimate = [1, 4, 5, 6, 8, 12][n - 1];
        let figures = [
            ("SPENT_S", spent * 3600),
            ("EST_S", estimate * 3600),
            ("SPENT", spent),
            ("EST", estimate),
            ("POINTS", [1, 2, 5, 3, 8, 5][n - 1]),
            ("@", n),
        ];
        figures.iter().fold(
            finished.replace("KIND", ["Bug", "Story"][n % 2]),
            |row, (key, value)| row.replace(key, &value.to_string()),
        ) + "\n"
    };
    format!("{header}\n{}{more}", (1..=6).map(row).collect::<String>())
}

fn check(reading: &Reading, predictors: &[&str]) {
    let history = &reading.history;
    let frame = &reading.history.data.frame;
    assert_eq!(history.data.efforts, [2.0, 3.0, 7.0, 5.0, 11.0, 9.0]);
    assert_eq!(history.summary().predictors, predictors);
    assert_eq!(
        frame
            .column(frame.find(Meaning::TeamEstimate).unwrap())
            .collect::<Vec<_>>(),
        [1.0, 4.0, 5.0, 6.0, 8.0, 12.0]
    );
    assert_eq!(
        (
            history.items[0].name.as_str(),
            history.items.len(),
            history.items[0].ended.unwrap().floor() - history.items[0].began.unwrap().floor()
        ),
        ("Item 1", 6, 10.0)
    );
}

#[test]
fn jira_needs_no_flags() {
    let header = "Summary,Issue key,Issue id,Parent id,Issue Type,Status,Resolution,Created,Resolved,Labels,Labels,Original Estimate,Remaining Estimate,Time Spent,Σ Time Spent,Votes,Custom field (Story Points)";
    let finished = "Item @,AB-@,10@,,KIND,Done,Fixed,1@/Feb/26 10:17 PM,2@/Feb/26 9:00 AM,api,x@,EST_S,@,SPENT_S,SPENT_S,@,POINTS";
    let more = "Open,AB-7,107,,Bug,In Review,,20/Feb/26 1:00 PM,,api,,7200,0,3600,3600,0,3\nCopy,AB-8,108,,Bug,Done,Duplicate,20/Feb/26 1:00 PM,21/Feb/26 1:00 PM,api,,60,0,60,60,0,1\n";
    let reading = read(export(header, finished, more));
    check(
        &reading,
        &[
            "Issue Type",
            "Original Estimate",
            "Custom field (Story Points)",
        ],
    );
    assert_eq!(reading.history.unit.as_deref(), Some("hours"));
    // The file has seconds, but a person types hours.
    assert_eq!(reading.pending().unwrap().frame.row(0), [0.0, 2.0, 3.0]);
    assert_eq!(
        super::typed(&reading, &[vec![("Original Estimate".into(), "2".into())]])
            .frame
            .row(0),
        [2.0]
    );
}

#[test]
fn rolled_up_time_counts_sub_tasks_once() {
    let header = "Summary,Issue key,Parent id,Issue Type,Status,Created,Resolved,Σ Original Estimate,Σ Time Spent";
    let finished = "Item @,AB-@,,KIND,Done,1@/Feb/26 10:17,2@/Feb/26 09:00,EST_S,SPENT_S";
    check(
        &read(export(
            header,
            finished,
            "Part,AB-7,101,Sub-task,Done,11/Feb/26 11:00,12/Feb/26 11:00,3600,3600\n",
        )),
        &["Issue Type", "Σ Original Estimate"],
    );
}

#[test]
fn azure_devops_effort_is_a_size() {
    let header = "ID,Work Item Type,Title,State,Effort,Original Estimate,Remaining Work,Completed Work,Created Date,Closed Date,Rev";
    let finished = "\"@\",\"KIND\",\"Item @\",\"Closed\",\"POINTS\",\"EST\",\"@\",\"SPENT\",\"3/1@/2026 2:05:00 PM\",\"3/2@/2026 2:05:00 PM\",\"POINTS\"";
    let reading = read(export(
        header,
        finished,
        "\"7\",\"Bug\",\"Late\",\"Active\",\"1\",\"4\",\"2\",\"2\",\"3/20/2026 1:00:00 PM\",,\"1\"\n",
    ));
    check(&reading, &["Work Item Type", "Effort", "Original Estimate"]);
    assert_eq!(reading.history.data.frame.find(Meaning::Size), Some(1));
}

#[test]
fn gitlab_writes_zero_for_unset() {
    let header = "ID,IID,Title,Type,State,Confidential,Author Username,Created At (UTC),Closed At (UTC),Time Estimate,Time Spent,Weight";
    let finished = "90@,@,Item @,KIND,Closed,No,dev,2026-03-1@ 10:00:00,2026-03-2@ 10:00:00,EST_S,SPENT_S,POINTS";
    let reading = read(export(
        header,
        finished,
        "907,7,Unlogged,Bug,Closed,No,dev,2026-03-01 10:00:00,2026-03-02 10:00:00,0,0,1\n",
    ));
    check(&reading, &["Type", "Time Estimate", "Weight"]);
    assert!(
        reading
            .history
            .notices
            .iter()
            .all(|notice| notice.level == effortcast_core::notice::Level::Note)
    );
}

#[test]
fn redmine_is_read_in_english_and_in_german() {
    let english =
        "#,Tracker,Status,Subject,Estimated time,Spent time,Total spent time,% Done,Created,Closed";
    check(
        &read(export(
            english,
            "@,KIND,Closed,Item @,EST.00,SPENT.00,SPENT.00,100,03/1@/2026 09:00 AM,03/2@/2026 05:00 PM",
            "",
        )),
        &["Tracker", "Estimated time"],
    );
    let german = export(
        "#;Tracker;Status;Thema;Geschätzter Aufwand;Aufgewendete Zeit;Angelegt;Geschlossen am",
        "@;KIND;Erledigt;Item @;EST,00;SPENT,00;1@.03.2026 09:00;2@.03.2026 17:00",
        "",
    );
    check(
        &read(german.chars().map(|c| c as u8).collect::<Vec<u8>>()),
        &["Tracker", "Geschätzter Aufwand"],
    );
}

#[test]
fn an_export_without_time_says_so() {
    assert!(
        refusal("ID,Title,Estimate,Cycle Number,Cycle Name,Triaged\nA-1,x,3,1,c,\n")
            .contains("export from Linear without the time worked")
    );
    assert!(
        refusal("Summary,Issue key,Issue Type\nx,A-1,Bug\n")
            .contains("export it again with \"Time Spent\"")
    );
}

#[test]
fn isbsg_is_filtered_and_divided_by_organisation() {
    let mut file = "Data Quality Rating;UFP rating;Resource Level;Count Approach;Normalised Work Effort;Summary Work Effort;Organisation Type;Development Type;Language Type;Project_PRF_Functional Size\n".to_owned();
    // Productivity alternates between two rates within each type.
    for (organisation, projects, rates) in [
        ("Banking;", 22, [9, 11]),
        ("Transport & Storage;Manufacturing;", 20, [19, 21]),
        ("Mining", 19, [5, 6]),
    ] {
        for n in 0..projects {
            let size = 100 + 10 * n;
            let kind = ["Enhancement", "New Development"][n / 3 % 2];
            let language = ["3GL", "4GL", ""][n % 3];
            file += &format!(
                "A;B;1;{};{1},0;{1},0;\"{organisation}\";{kind};{language};{size}\n",
                ["IFPUG 4+", "NESMA"][n % 2],
                size * rates[n % 2]
            );
        }
    }
    for failing in [
        "C;A;1;NESMA;900;900;Banking",
        "A;;1;NESMA;900;900;Banking",
        "A;A;2;NESMA;900;900;Banking",
        "A;A;1;COSMIC;900;900;Banking",
        "A;A;1;IFPUG old;900;900;Banking",
        "A;A;1;NESMA;990;900;Banking",
        "A;A;1;NESMA;900;900;",
    ] {
        file += &format!("{failing};Enhancement;3GL;90\n");
    }
    let filtered = isbsg::read(
        &Input::new("isbsg.csv", file),
        &[],
        &ReadOptions::default(),
        &cx(),
    )
    .unwrap();
    assert_eq!((filtered.data.len(), filtered.data.frame.width()), (61, 3));
    let subsets = subsets(&filtered);
    let sizes: Vec<_> = subsets
        .iter()
        .map(|subset| (subset.name.as_str(), subset.data.len()))
        .collect();
    assert_eq!(
        sizes,
        [
            ("Banking", 22),
            ("Manufacturing; Transport & Storage", 20),
            ("OrgAll", 42)
        ]
    );
    // Between: 10² · 22 · 20 / 42. Within: 42 over 40 degrees of freedom.
    assert!(
        (productivity_anova(&subsets).unwrap().statistic - (100.0 * 440.0 / 42.0) / (42.0 / 40.0))
            .abs()
            < 1e-9
    );
}

#[test]
fn an_export_whose_time_is_text_or_empty_is_no_crash() {
    let header = "Summary,Issue key,Issue Type,Time Spent";
    assert!(
        refusal(format!("{header}\nx,A-1,Bug,soon\n"))
            .starts_with("nobody has logged time in \"Time Spent\"")
    );
    let new = read(crate::made_up::JOBS).schema.open(
        &Input::new("new.csv", format!("{header}\nx,A-1,Bug,\n")),
        &ReadOptions::default(),
    );
    assert!(new.is_ok());
}

#[test]
fn a_timesheet_with_no_durations_teaches_nothing() {
    let text = ",2,Billable,Start time,End time,Duration\nU,u\n,0\ny\n";
    assert!(read(text).history.data.efforts.is_empty());
}
