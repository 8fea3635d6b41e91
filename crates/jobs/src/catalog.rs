//! The public data sets: where each is published, its checksum, and whom to credit.

/// One data set.
#[derive(Clone, Copy, Debug)]
pub struct PublicSet {
    /// Its usual name.
    pub name: &'static str,
    /// The name that it is saved under.
    pub file: &'static str,
    /// Its rows as published.
    pub rows: usize,
    /// Its effort column. One that only adds columns to another set has none.
    pub target: &'static str,
    /// Whom to cite.
    pub credit: &'static str,
    /// What its publishers say about its use.
    pub licence: &'static str,
    /// The GitHub repository and commit that hold it.
    repository: &'static str,
    /// Its path there, and after ` :: ` its path within that archive.
    path: &'static str,
    /// The SHA-256 of the file or, in an archive, of the xz file that holds it.
    pub sha256: &'static str,
}

impl PublicSet {
    /// Its address on [`HOST`], or on a mirror with the same layout.
    pub fn address(&self, host: &str) -> String {
        let path = self
            .path
            .split_once(" :: ")
            .map_or(self.path, |(archive, _)| archive);
        format!("{}/{}/{path}", host.trim_end_matches('/'), self.repository)
    }

    /// The xz file that holds it, if its address is that of a gzipped tar archive.
    pub fn member(&self) -> Option<&'static str> {
        self.path.split_once(" :: ").map(|(_, member)| member)
    }
}

/// The set with a name, in any letter case.
pub fn find(name: &str) -> Option<&'static PublicSet> {
    SETS.iter().find(|set| set.name.eq_ignore_ascii_case(name))
}

/// Where the files are served from.
pub const HOST: &str = "https://raw.githubusercontent.com";

const JONES: &str =
    "Derek-Jones/Software-estimation-datasets/e3fbd4faa2a5aec94b06535369664c3ebbcbac39";
const DASE: &str = "danrodgar/DASE/bf018ab169be6b4a49458a7e932b16a7b238ce1f";
const OIL: &str = "arennax/effort_oil_2019/80b3390591c14c25cbccb04b40cecd5bfca925c3";

const PROMISE: &str = "PROMISE: acknowledge the source";
const CC_BY_SA: &str = "CC BY-SA 3.0";
const UNSTATED: &str = "none stated";

/// Every set.
pub const SETS: &[PublicSet] = &[
    PublicSet {
        name: "cocomo81",
        file: "cocomo81.csv",
        rows: 63,
        target: "actual",
        credit: "B. W. Boehm, Software Engineering Economics, 1981",
        licence: PROMISE,
        repository: JONES,
        path: "COCOMO-81.csv",
        sha256: "f7deb2ceffcb5f6631899e2439cbde5a0b25e22852f29c9bbe22d2f22435ab78",
    },
    PublicSet {
        name: "nasa93",
        file: "nasa93.arff",
        rows: 93,
        target: "act_effort",
        credit: "Jairus Hihn (JPL/NASA); donor Tim Menzies, 2006",
        licence: PROMISE,
        repository: JONES,
        path: "nasa93.arff",
        sha256: "bcc97ecc9ab3f0f05da692075288d682478866bf8a7bb2b779b6b8de617d41d5",
    },
    PublicSet {
        name: "nasa",
        file: "nasa.arff",
        rows: 60,
        target: "ACT_EFFORT",
        credit: "Jairus Hihn (JPL/NASA); donor Tim Menzies",
        licence: PROMISE,
        repository: DASE,
        path: "datasets/effortEstimation/cocomonasa_v1.arff",
        sha256: "590040d7c79eeb2999d1f353b61084a1c4272bb3d1768651b0548338af770c8a",
    },
    PublicSet {
        name: "sdr",
        file: "sdr.arff",
        rows: 12,
        target: "ACTUAL EFFORT",
        credit: "Softlab, Bogazici University (E. Kocaguneli, A. Bener), 2009",
        licence: PROMISE,
        repository: DASE,
        path: "datasets/effortEstimation/cocomo_sdr.arff",
        sha256: "90796193dfa0854f86e81b73b62fcf172ef3a5a1b7dd95c1c1ecd7b319259ace",
    },
    PublicSet {
        name: "desharnais",
        file: "desharnais.arff",
        rows: 81,
        target: "Effort",
        credit: "J.-M. Desharnais, MSc thesis 1988/89; donor M. Shepperd; corrections D. Port",
        licence: PROMISE,
        repository: DASE,
        path: "datasets/effortEstimation/desharnais_1_1.arff",
        sha256: "6ab4d00a4c3158fbde3372a3f47336e78a8a437e1a9b8558b9074962d0d07430",
    },
    PublicSet {
        name: "miyazaki94",
        file: "miyazaki94.arff",
        rows: 48,
        target: "MM",
        credit: "Y. Miyazaki, M. Terakado, K. Ozaki, H. Nozaki, JSS 27(1) 1994; donor S. Amasaki",
        licence: UNSTATED,
        repository: JONES,
        path: "miyazaki94.arff",
        sha256: "eeeb66f91c7f832aea975d69957f74154cc3088e960fabe123dfb4af1dc85186",
    },
    PublicSet {
        name: "china",
        file: "china.arff",
        rows: 499,
        target: "Effort",
        credit: "Fang Hon Yun, 2010, zenodo.org/records/268446",
        licence: UNSTATED,
        repository: JONES,
        path: "china.arff",
        sha256: "ae9df9c52c5bc5ba03b9732ecc159093f0c500ffa0f3d8260ddd7350f0a22c58",
    },
    PublicSet {
        name: "kitchenham",
        file: "kitchenham.arff",
        rows: 145,
        target: "Actual.effort",
        credit: "B. Kitchenham, S. L. Pfleeger, B. McColl, S. Eagan, JSS 64(1) 2002",
        licence: UNSTATED,
        repository: JONES,
        path: "kitchenham.arff",
        sha256: "0832342b248418cca324cebe77d86d2f90ae223c1119af9360783bdbad0b2ac0",
    },
    PublicSet {
        name: "albrecht",
        file: "albrecht.arff",
        rows: 24,
        target: "Effort",
        credit: "A. J. Albrecht and J. E. Gaffney, IEEE TSE 9(6) 1983; donor Yanfu Li",
        licence: PROMISE,
        repository: JONES,
        path: "albrecht.arff",
        sha256: "cfd9713c6a0a45e318fd5345d3f45ac1cfbbf59191d91a645eabd6541890fd18",
    },
    PublicSet {
        name: "kemerer",
        file: "kemerer.arff",
        rows: 15,
        target: "EffortMM",
        credit: "C. F. Kemerer, CACM 30(5) 1987",
        licence: UNSTATED,
        repository: OIL,
        path: "data/kemerer.arff",
        sha256: "04b46eb8c106ad39d6076ad60dc00f1d51045e631421bc61050c85c15a20402d",
    },
    PublicSet {
        name: "telecom",
        file: "telecom.csv",
        rows: 18,
        target: "effort",
        credit: "M. Shepperd and C. Schofield, IEEE TSE 23(12) 1997",
        licence: UNSTATED,
        repository: DASE,
        path: "datasets/effortEstimation/Telecom1.csv",
        sha256: "e435f065f4ead3f62e0e032207dfd46f2c2a19656dc00c371b3a491fb0566d60",
    },
    PublicSet {
        name: "nasa18",
        file: "nasa18.csv",
        rows: 18,
        target: "effort",
        credit: "J. W. Bailey and V. R. Basili, ICSE 1981",
        licence: UNSTATED,
        repository: DASE,
        path: "datasets/effortEstimation/bailey.csv",
        sha256: "3a115974c489c5103876ceaad893f868d79253fd19b65dd2b5868b4f4861c81b",
    },
    PublicSet {
        name: "belady",
        file: "belady.csv",
        rows: 33,
        target: "effort",
        credit: "L. A. Belady and M. M. Lehman, 1979",
        licence: UNSTATED,
        repository: DASE,
        path: "datasets/effortEstimation/belady.csv",
        sha256: "2e369f9f176de67fe70e747ab981048f8c770f417bcd8a885727f547d117e1c8",
    },
    PublicSet {
        name: "atkinson",
        file: "atkinson.csv",
        rows: 16,
        target: "Act Effort",
        credit: "K. Atkinson and M. Shepperd, 1994",
        licence: UNSTATED,
        repository: DASE,
        path: "datasets/effortEstimation/atkinson.csv",
        sha256: "ca82edf3e1684c9293b93891502c2203fb6c4983b5ad1a4d91a8c391fe31aca3",
    },
    PublicSet {
        name: "finnish",
        file: "finnish.arff",
        rows: 38,
        target: "dev.eff.hrs.",
        credit: "Finnish data set, as used by B. Sigweni and M. Shepperd, EASE 2015",
        licence: UNSTATED,
        repository: JONES,
        path: "finnish.arff",
        sha256: "abaf7925580e89de54cb5d9d44b6f12e4db83aa80e2a7080ca57e62f8b91a42e",
    },
    PublicSet {
        name: "usp05",
        file: "usp05.arff",
        rows: 203,
        target: "Effort",
        credit: "Jingzhou Li and Guenther Ruhe, University of Calgary",
        licence: CC_BY_SA,
        repository: DASE,
        path: "datasets/effortEstimation/usp05.arff",
        sha256: "b3ddae0aec7695a84cc74e25b6384002a61fa2b3ab8c50875c4084d2d1656109",
    },
    PublicSet {
        name: "heiat",
        file: "heiat.arff",
        rows: 33,
        target: "effort",
        credit: "A. Heiat and N. Heiat, JSS 39(1) 1997",
        licence: UNSTATED,
        repository: DASE,
        path: "datasets/effortEstimation/heiat.arff",
        sha256: "d6ce95277a6b4fcdcca41ec8261415f506128f158501d95e982a72df8187575b",
    },
    PublicSet {
        name: "sip",
        file: "sip.csv",
        rows: 12299,
        target: "HoursActual",
        credit: "D. M. Jones and S. Cullum, arXiv:1901.01621",
        licence: UNSTATED,
        repository: JONES,
        path: "SiP/Sip-task-info.csv",
        sha256: "28621aa8b0ce05c270085a78e96a4d37f1bb39c1a5d260059ff3c197de961a4a",
    },
    PublicSet {
        name: "sip_dates",
        file: "sip_dates.csv",
        rows: 12299,
        target: "",
        credit: "D. M. Jones and S. Cullum, arXiv:1901.01621",
        licence: UNSTATED,
        repository: JONES,
        path: "SiP/est-act-dates.csv",
        sha256: "4d5a5ea633969dd782ab3d6b2b0c6cf2fcc65d9bb1c22f332ac7d9abf5ead1e9",
    },
    PublicSet {
        name: "cesaw",
        file: "cesaw.csv",
        rows: 61817,
        target: "task_actual_time_minutes",
        credit: "D. M. Jones and W. R. Nichols (SEI), arXiv:2106.03679",
        licence: UNSTATED,
        repository: JONES,
        path: "CESAW.tgz :: data/CESAW_task_fact.csv.xz",
        sha256: "058a5a11da7b6bee72485fa51792c4a041fa1bb2b89097fc65387a458f633467",
    },
];
