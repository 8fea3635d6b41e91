//! The figures in Minku and Yao's tables.

pub(super) const NONE: f64 = f64::NAN;

/// Table 1: projects, features, and the least, greatest, mean and deviation of effort.
pub const SETS: [(&str, [f64; 6]); 5] = [
    ("cocomo81", [63., 17., 5.9, 11_400., 683.53, 1821.51]),
    ("nasa93", [93., 17., 8.4, 8211., 624.41, 1135.93]),
    ("nasa", [60., 16., 8.4, 3240., 406.41, 656.95]),
    ("sdr", [12., 23., 1., 22., 5.73, 6.84]),
    ("desharnais", [81., 9., 546., 23_940., 5046.31, 4418.77]),
];

/// Tables 5, 6(a) and 6(b), each for the PROMISE sets and then the ISBSG ones.
pub(super) const TALLIES: [(&str, [f64; 6]); 8] = [
    ("rt", [2., 1., 4., 5., 1., 5.]),
    ("bag-mlp", [1., 1., 3., 5., 3., 2.]),
    ("bag-rt", [0., 2., 2., 0., 2., 1.]),
    ("bag-rbf", [0., 1., 0., 3., 0., 1.]),
    ("mlp", [0., 2., 1., 1., 1., 2.]),
    ("rbf", [0., 0., 0., 0., 0., 2.]),
    ("rand-mlp", [1., 0., 0., 1., 3., 3.]),
    ("ncl", [1., 1., 0., 1., 0., 0.]),
];

/// Table 7: p-values for MMRE and PRED(25).
pub(super) const DUELS: [(&str, [f64; 2]); 13] = [
    ("cocomo81", [0.8723, 0.0003]),
    ("nasa93", [0.0001, 0.0]),
    ("nasa", [0.0073, 0.0001]),
    ("sdr", [0.3256, 0.2339]),
    ("desharnais", [0.1014, 0.5829]),
    ("Org1", [0.7634, 0.7170]),
    ("Org2", [0.3820, 0.3449]),
    ("Org3", [0.8400, 0.6004]),
    ("Org4", [0.3552, 0.0325]),
    ("Org5", [0.9604, 0.1423]),
    ("Org6", [0.0059, 0.2807]),
    ("Org7", [0.9040, 0.3331]),
    ("OrgAll", [0.6522, 0.0031]),
];

/// Table 8, in CFS's order: the tree level, and the percentage of trees. The printed table has the
/// figures of `rely` and `time` one row too high.
pub(super) const FEATURES: [(&str, [f64; 2]); 17] = [
    ("loc", [0., 100.]),
    ("dev_mode", [NONE; 2]),
    ("rely", [1., 90.]),
    ("modp", [NONE; 2]),
    ("time", [2., 73.33]),
    ("data", [2., 83.34]),
    ("stor", [NONE; 2]),
    ("turn", [NONE; 2]),
    ("pcap", [NONE; 2]),
    ("acap", [NONE; 2]),
    ("lexp", [NONE; 2]),
    ("vexp", [NONE; 2]),
    ("sced", [NONE; 2]),
    ("aexp", [2., 66.67]),
    ("tool", [NONE; 2]),
    ("virt", [NONE; 2]),
    ("cplx", [NONE; 2]),
];

/// Table 9: the correlation of covariance with test and training MMRE.
pub(super) const DIVERSITY: [(&str, [f64; 2]); 4] = [
    ("desharnais", [0.24, 0.14]),
    ("Org2", [0.70, 0.38]),
    ("Org7", [-0.42, -0.37]),
    ("sdr", [-0.99, -0.99]),
];
