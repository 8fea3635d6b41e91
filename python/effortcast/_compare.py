"""Comparing learners, here or on an executor, with scikit-learn's regressors beside the built-in ones."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, as_completed
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias, Unpack, overload

from effortcast import _native, _splitters
from effortcast._entrants import Attempt, attempts, sort_learners
from effortcast._result import Result
from effortcast._sources import Sources
from effortcast.errors import UsageError
from effortcast.options import CompareOptions, Data, PathLike

Histories: TypeAlias = "Data | Sequence[Data] | Mapping[str, Data]"


class Files(NamedTuple):
    histories: list[_native.Source]
    isbsg: _native.Source | None
    splits: list[_native.Source]
    splits_by_name: bool
    outside: list[_native.Source]
    data: PathLike | None


class Job(NamedTuple):
    """Work that can run anywhere, and what takes its result here."""

    work: Callable[[], Any]
    take: Callable[[Any], None]


@overload
def compare(histories: Histories, learners: Literal["none"], **options: Unpack[CompareOptions]) -> Result | None: ...
@overload
def compare(histories: Histories = (), learners: Any = None, **options: Unpack[CompareOptions]) -> Result: ...
def compare(histories: Histories = (), learners: Any = None, **options: Unpack[CompareOptions]) -> Result | None:
    """Compare learners on the same splits of one or more histories, or of a ``suite``.

    ``histories`` is a path, a folder or a DataFrame, a list of those, or a dict of DataFrames by name. ``learners``
    holds built-in specs such as ``"analogy:k=3"`` and scikit-learn regressors, alone or as ``(name, regressor)``.
    One with ``predict_quantiles(X, levels)`` has its ranges scored. ``splits`` may be a scikit-learn splitter, with
    ``groups``. ``executor`` is any ``concurrent.futures`` executor, or a Dask client; the result is the same without
    one. With no learners and ``export_splits``, only that is done.
    """
    keywords: dict[str, Any] = dict(options)
    executor = keywords.pop("executor", None)
    outputs = {key: keywords.pop(key, None) for key in ("export_splits", "predictions", "times")}
    paths = {key: path for key, path in outputs.items() if isinstance(path, str | os.PathLike)}
    specs, regressors = sort_learners(learners)
    sources = Sources()
    study = _study(histories, keywords | {"learners": specs, "timed": bool(outputs["times"])}, sources)
    inputs = [*sources.paths, *study.paths]
    _native.check_outputs(list(paths.values()), inputs)
    if "export_splits" in paths:
        _native.save(paths.pop("export_splits"), inputs, study.splits())
        if not (regressors or study.has_entrants()):
            return None
    # An executor decides how many units run at once, so each takes one thread unless asked otherwise.
    _share_out(study, regressors, executor, 1 if outputs["times"] else options.get("threads") or 1)
    answer = study.run()
    for key, path in paths.items():
        _native.save(path, inputs, answer.records()[key])
    return Result(answer, inputs)


def _study(histories: Histories, keywords: dict[str, Any], sources: Sources) -> _native.Study:
    splits, groups, isbsg, outside, data, resume, threads = (
        keywords.pop(key, None) for key in ("splits", "groups", "isbsg", "outside", "data", "resume", "threads")
    )
    is_splitter = hasattr(splits, "get_n_splits") or (hasattr(splits, "split") and not isinstance(splits, str))
    if groups is not None and not is_splitter:
        raise UsageError('groups need a splitter, such as splits=GroupKFold(); or give validation="grouped:COLUMN"')
    files = Files(
        histories=[*_expand(histories, "history", sources), *sources.joined(keywords)],
        isbsg=None if isbsg is None else sources.one(isbsg, "isbsg"),
        splits=[] if splits is None or is_splitter else list(_expand(splits, "splits", sources)),
        splits_by_name=isinstance(splits, str | os.PathLike) and os.path.isdir(splits),
        outside=[] if outside is None else sources.several(outside, "outside"),
        data=data,
    )
    if is_splitter:
        unsplit = _native.Study(
            files._replace(outside=[]), sources.options(keywords | {"train_rows": None}), None, threads
        )
        files = files._replace(splits=[sources.one(_splitters.table_of(splits, groups, unsplit.cases()), "splits")])
    return _native.Study(files, sources.options(keywords), resume, threads)


def _share_out(study: _native.Study, regressors: dict[str, Any], executor: Any, threads: int) -> None:
    """Runs the regressors and, on an executor, the built-in learners too."""
    study.expect(list(regressors))
    made: defaultdict[tuple[int, str], list[Attempt]] = defaultdict(list)
    cases = study.cases() if regressors else []
    jobs = [
        Job(partial(attempts, model, case), made[case["study"], name].extend)
        for case in cases
        for name, model in regressors.items()
    ]
    if executor is not None:
        jobs += [Job(partial(run_task, task, threads), partial(study.keep, unit)) for unit, task in study.tasks()]
        _run_on(executor.get_executor() if hasattr(executor, "get_executor") else executor, jobs)
    else:
        for job in jobs:
            job.take(job.work())
    for (place, name), own in made.items():
        study.add(place, name, sorted(own, key=lambda attempt: attempt.place))


def run_task(task: str, threads: int) -> str:
    """Run one unit of a study. Workers find this function by its name."""
    return _native.run_task(task, threads)


def _run_on(executor: Executor, jobs: Sequence[Job]) -> None:
    futures: dict[Future[Any], Job] = {}
    try:
        for job in jobs:
            futures[executor.submit(job.work)] = job
        for future in as_completed(futures):
            futures[future].take(future.result())
    except BaseException:
        for future in futures:
            future.cancel()
        raise


def _expand(data: Any, name: str, sources: Sources) -> Iterator[_native.Source]:
    if isinstance(data, Mapping):
        yield from (sources.one(part, key) for key, part in data.items())
    elif isinstance(data, list | tuple):
        for number, part in enumerate(data, 1):
            yield from _expand(part, f"{name} {number}" if len(data) > 1 else name, sources)
    elif isinstance(data, str | os.PathLike):
        yield from (sources.one(path, name) for path in _native.tables_in(data))
    else:
        yield sources.one(data, name)
