"""Archive one of each thing that a build stores: ``freeze_stored.py BINARY ARCHIVE.tgz``.

Run it once for each new format, into ``crates/cli/tests/fixtures``. The tests then hold every later build to what this
one answered. All of it comes from the made-up examples.
"""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"

# The flags for each kind of fitted model, and for each preparation that a model keeps.
MODELS = {
    "auto": "--learner auto",
    "auto-without-projects": "--learner auto --without-projects",
    "median": "--learner median",
    "linear": "--learner linear",
    "decision-table": "--learner decision-table",
    "rt": "--learner rt",
    "rt-prepared": "--learner rt:impute,log,cfs,trim",
    "mlp": "--learner mlp",
    "ncl": "--learner ncl",
    "rbf": "--learner rbf",
    "bag-rt": "--learner bag-rt:members=3",
    "bag-rbf-clustered": "--learner bag-rbf:members=4,cluster=1",
    "self-tuning-mlp": "--learner self-tuning-mlp",
    "atlm": "--learner atlm",
    "lp4ee": "--learner lp4ee",
    "analogy": "--learner analogy",
    "cocomo": "--learner cocomo",
    "forest": "--learner forest:trees=5",
    "boost": "--learner boost:trees=5",
}


def commands() -> list[str]:
    """What is stored, each followed by the answer that it gave."""
    lines = []
    for name, flags in MODELS.items():
        lines.append(f"train history.csv {flags} -o models/{name}.json")
        lines.append(f"estimate models/{name}.json new.csv -o quotes/{name}.json")
    return [
        *lines,
        "inspect history.csv --ignore platform --write-settings settings.toml",
        "inspect history.csv --settings settings.toml -o inspection.json",
        "compare history.csv --learners none --validation kfold:4x2 --export-splits splits.csv",
        "compare history.csv --learners median --splits splits.csv -o comparison.json",
    ]


def ownerless(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def freeze(binary: Path, archive: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name in ("history.csv", "new.csv"):
            shutil.copy(EXAMPLES / name, folder)
        for name in ("models", "quotes"):
            (folder / name).mkdir()
        for line in commands():
            subprocess.run([binary, *line.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(archive, "w:gz") as packed:
            for path in sorted(folder.iterdir()):
                packed.add(path, path.name, filter=ownerless)


if __name__ == "__main__":
    freeze(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
