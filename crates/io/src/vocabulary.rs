//! What a column's name, or a status, says.

use crate::cells::Unit;

const EFFORT: &str = "effort efforts eff aufwand esfuerzo work workload";
const ACTUAL: &str = "actual actuals act spent real logged worked booked tracked ist istaufwand";
const ESTIMATE: &str = "estimate estimates estimated estimation est plan planned budget budgeted quote quoted forecast predicted expected soll schätzung geschätzter";
const AGREED: &str = "target required requirement requirements due deadline contract contracted allowed available experience exp constraint";
const NEUTRAL: &str = "total person man staff in of time dev development project task";
const FIRST: &str = "original orig first initial team our expert manager own pm baseline";
const SIZE: &str = "size fp fps afp ufp cfp ucp rtfp loc sloc kloc ksloc kdsi points point pts sp storypoints cosmic lines größe groesse umfang taille";
const ID: &str = "id iid key no nr num number ref uuid guid recordnumber index idx";
const LABEL: &str = "name title summary subject project projekt projet task ticket story item feature job projectname";
const START: &str =
    "start started starts begin began created opened kickoff date day when datum on";
const FINISH: &str = "end ended finish finished completed completion closed resolved delivered delivery done shipped released ende";
const WHEN: &str = "date year day month time on at";

/// Words that only hindsight can fill in.
const AFTERWARDS: &str = "duration dur elapsed productivity pdr npdr npdu overrun overruns slippage slip variance remaining final rework defects reopened invoiced billed dauer";

/// Words that may mean hindsight, and do if the column follows effort.
const SUSPECT: &str = "length cost costs spend price amount revenue margin profit invoice kosten prod lneff bugs errors faults incidents commits comments delay schedule";

const CODES: &str = "language lang type kind code hardware platform mode category site client customer region department domain database method resource";
const DONE: &str = "done closed complete completed finished resolved released delivered shipped fixed accepted live erledigt abgeschlossen geschlossen gelöst fermé résolu terminé";
const OPEN: &str = "open opened reopened new todo progress wip ongoing running active started backlog pending planned proposed draft hold blocked waiting review testing \
    doing committed approved authorise estimated template feedback unresolved unfinished incomplete selected development offen neu bearbeitung laufend nouveau cours";
const CANCELLED: &str = "cancelled canceled abandoned aborted rejected removed withdrawn dropped terminated duplicate invalid wont obsolete declined deferred reproduce \
    abgebrochen abgewiesen storniert rejeté annulé";

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    Done,
    Open,
    Cancelled,
}

/// A name as lower-case words: `HoursActual` is "hours actual".
pub(crate) struct Name(Vec<String>);

fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

impl Name {
    pub(crate) fn new(name: &str) -> Self {
        let chars: Vec<char> = name
            .chars()
            .filter(|c| !['\'', '’'].contains(c))
            .take(200)
            .collect();
        let mut spaced = String::new();
        for (at, &c) in chars.iter().enumerate() {
            let (before, after) = (
                at.checked_sub(1).map_or(' ', |at| chars[at]),
                chars.get(at + 1).copied().unwrap_or(' '),
            );
            if c.is_uppercase()
                && (before.is_lowercase()
                    || (before.is_uppercase() && after.is_lowercase() && after != 's'))
            {
                spaced.push(' ');
            }
            spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
        }
        Self(spaced.split_whitespace().map(str::to_owned).collect())
    }

    /// Whether any word is in a list of words.
    pub(crate) fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| listed(list, word))
    }

    /// Whether every word is in one of some lists, or is a unit of time.
    fn only(&self, lists: &[&str]) -> bool {
        self.0
            .iter()
            .all(|word| Unit::named(word).is_some() || lists.iter().any(|list| listed(list, word)))
    }

    /// The unit of time that it names. A single letter counts only as the last of several words.
    pub(crate) fn unit(&self) -> Option<Unit> {
        let last = self.0.len().saturating_sub(1);
        let telling = |(at, word): &(usize, &String)| {
            word.len() > 1 || (*at == last && last > 0 && !["m", "s"].contains(&word.as_str()))
        };
        self.0
            .iter()
            .enumerate()
            .rev()
            .filter(telling)
            .find_map(|(_, word)| Unit::named(word))
            .filter(|_| !self.has("per"))
    }

    fn is_planned(&self) -> bool {
        self.has(ESTIMATE) || self.has(AGREED)
    }

    /// How clearly it is the actual effort: 0 is the clearest.
    pub(crate) fn effort_rank(&self) -> Option<u8> {
        let worked = self.has(
            "hours hrs stunden manhours personhours mandays persondays manmonths personmonths mm",
        ) || (self.has("person man staff") && self.unit().is_some());
        let (effort, actual) = (self.has(EFFORT) || worked, self.has(ACTUAL));
        match self.only(&[EFFORT, ACTUAL, NEUTRAL]) {
            _ if self.is_planned() || self.has("per rate") || self.has(AFTERWARDS) => None,
            true if actual => Some(0),
            true if effort => Some(1),
            false if effort => Some(2),
            _ => None,
        }
    }

    pub(crate) fn is_team_estimate(&self) -> bool {
        self.has(ESTIMATE) && self.only(&[ESTIMATE, EFFORT, NEUTRAL, FIRST])
    }

    pub(crate) fn is_size(&self) -> bool {
        let sized = self.has(SIZE)
            || self
                .0
                .iter()
                .any(|word| ["kloc", "sloc", "fp"].iter().any(|end| word.ends_with(end)));
        sized && !self.has("team staff crew company org database db per ln log factor rate")
    }

    /// Whether its last word says that it identifies something.
    pub(crate) fn is_id(&self) -> bool {
        let counts = self.0.len() > 1 && self.has("num no nr number");
        let labels = self.has(LABEL) || self.has("issue record row serial");
        self.0.last().is_none_or(|last| listed(ID, last)) && (labels || !counts)
    }

    /// Whether it identifies the row itself, and not, say, its client.
    pub(crate) fn is_own_id(&self) -> bool {
        self.is_id()
            && self.0.iter().all(|word| {
                listed(ID, word) || listed(LABEL, word) || listed("issue work record", word)
            })
    }

    pub(crate) fn is_label(&self) -> bool {
        self.has(LABEL) && self.0.iter().all(|word| listed(LABEL, word))
    }

    /// Whether its last word names a moment, as in "started" or "end date".
    pub(crate) fn is_moment(&self) -> bool {
        self.0
            .last()
            .is_some_and(|last| listed(START, last) || listed(FINISH, last) || last == "at")
    }

    /// For a column of dates.
    pub(crate) fn is_start(&self) -> bool {
        (self.has(START) || self.has(ESTIMATE))
            && !self.has(FINISH)
            && !self.has(AGREED)
            && !self.has("updated changed modified viewed last")
    }

    /// For a column of dates.
    pub(crate) fn is_finish(&self) -> bool {
        self.has(FINISH) && !self.is_planned()
    }

    pub(crate) fn is_status(&self) -> bool {
        self.has("status state resolution outcome statut zustand")
            || (self.0.len() == 1 && (self.has(DONE) || self.has("cancelled canceled")))
    }

    /// Whether only hindsight can fill it in, by its name alone.
    pub(crate) fn is_afterwards(&self) -> bool {
        let finish_time = self.has(FINISH) && self.has(WHEN);
        let per_unit =
            self.has("per") && (self.has(EFFORT) || self.has("hours hrs cost")) && self.has(SIZE);
        !self.is_planned()
            && (self.has(AFTERWARDS)
                || (self.has(ACTUAL) && !self.has(START) && !self.has("real act"))
                || finish_time
                || per_unit
                || self.0 == ["length"])
    }

    /// Whether it may be another record of the effort, or of what followed from it.
    pub(crate) fn is_suspect(&self) -> bool {
        !self.is_planned()
            && (self.has(SUSPECT)
                || self.has(ACTUAL)
                || self.effort_rank().is_some()
                || self.unit().is_some())
    }

    pub(crate) fn is_prose(&self) -> bool {
        self.has("description note notes comment comments remark remarks summary url beschreibung bemerkung")
    }

    pub(crate) fn suggests_codes(&self) -> bool {
        self.has(CODES)
    }

    /// What a status says, if it is a known one.
    pub(crate) fn state(&self) -> Option<State> {
        if self.has(CANCELLED) {
            Some(State::Cancelled)
        } else if self.has(DONE) && !self.has("not") {
            Some(State::Done)
        } else {
            (self.has(OPEN) || self.has("not") || self.0 == ["to", "do"]).then_some(State::Open)
        }
    }
}
