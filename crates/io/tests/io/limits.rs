//! Input that is too large. `python/tests/test_limits.py` repeats the worst under a memory cap.

use crate::refusal;

#[test]
fn tables_past_a_limit_are_refused() {
    assert!(refusal("a,".repeat(2001) + "\n").contains("2,000 columns"));
    assert!(refusal("hours\n".to_owned() + &"1\n".repeat(1_048_577)).contains("1,048,576 rows"));
    assert!(
        refusal("a,".repeat(1999) + "b\n" + &"1\n".repeat(30_000)).contains("50,000,000 cells")
    );
}

#[test]
fn a_far_flung_cell_is_refused_without_filling_the_sheet() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .write(0, 0, "hours")
        .unwrap()
        .write(1_000_000, 16_000, 1)
        .unwrap();
    assert!(refusal(workbook.save_to_buffer().unwrap()).contains("2,000 columns"));
}

#[test]
fn sparse_rows_are_counted_before_they_are_filled_in() {
    let header: String = (0..2000)
        .map(|at| format!("@attribute a{at} numeric\n"))
        .collect();
    // Filling in would stop at the first row, which is faulty.
    let file = format!(
        "@relation r\n{header}@data\n{{0 x}}\n{}",
        "{0 1}\n".repeat(25_000)
    );
    assert!(refusal(file).contains("50,000,000 cells"));
}
