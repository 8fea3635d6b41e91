"""The first paper's full protocol, against Weka's time as projected from timed fits."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import pandas as pd

from . import made_up, timing

# Five rounds of 225 settings, each for one network and for ensembles of 10, 25 and 50: bagged, random, and NCL at three
# penalties, which Weka lacks and is costed as a committee. The final rounds add 2,580 fits on average.
NETWORK_FITS = 5 * 225 * (1 + 5 * 85) + 2580
HIDDEN, EPOCHS = (3, 5, 9), (100, 500, 1000)
HELD_OUT = 10


def run(binary: str, folder: Path, histories: Sequence[Path]) -> Iterator[dict[str, object]]:
    own = folder / "made-up-30x6.csv"
    made_up.numbers(30, 6).to_csv(own, index=False)
    for path in [*histories, own]:
        specs = [
            f"functions.MultilayerPerceptron -H {hidden} -N {epochs} -L 0.1" for hidden in HIDDEN for epochs in EPOCHS
        ]
        weka = NETWORK_FITS * mean(timing.weka(pd.read_csv(path)[HELD_OUT:], specs))
        study = [binary, "compare", path, "--target", "effort", "--protocol", "minku-yao", "--threads"]
        one, two = timing.process(*study, 1), timing.process(*study, 2)
        avx2 = timing.process(*study, 2, EFFORTCAST_SIMD="avx2")
        yield {
            "history": path.stem,
            "Weka, projected CPU s": weka,
            "CPU s": one.cpu,
            "× Weka": weka / one.cpu,
            "× Weka with AVX2": weka / avx2.cpu,
            "2 threads × 1": one.wall / two.wall,
            "MB": two.megabytes,
        }
