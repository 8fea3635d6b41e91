//! Any text as a model file, and as a model's content past its checksum. What loads must then quote
//! without a panic.
#![no_main]

use effortcast_core::Context;
use effortcast_core::model::Terms;
use effortcast_io::store::SavedModel;
use effortcast_io::{Input, ReadOptions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let cx = Context::new(Some(1));
    drop(SavedModel::load(&Input::new("fuzz.json", text), &cx));
    let Ok(saved) =
        SavedModel::from_content(text, 2).or_else(|_| SavedModel::from_content(text, 1))
    else {
        return;
    };
    let project = saved
        .schema
        .features()
        .map(|feature| (feature.name.clone(), "1".to_owned()))
        .collect();
    if let Ok(new) = saved
        .schema
        .open_typed(&[project], &ReadOptions::default())
        .and_then(|new| saved.schema.projects(&new))
    {
        drop(saved.model.quote(&new, &Terms::default(), &cx));
    }
});
