//! Any bytes as an ARFF file.
#![no_main]

use effortcast_io::Input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(Input::new("fuzz.arff", [b"@relation fuzz\n", bytes].concat()).table(None, &[]));
});
