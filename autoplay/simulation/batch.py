"""Plays many runs, here or in worker processes. The rows never depend on which."""

import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import lru_cache, partial
from typing import Any, Self

from autoplay.engine.errors import InputError
from autoplay.simulation.matchup import Matchup
from autoplay.simulation.model import SceneModel
from autoplay.simulation.tables import Tables, play_runs

MOST_RUNS = 10_000_000
MOST_JOBS = 256
PILOT_RUNS = 20
LARGEST_CHUNK = 20_000
CHUNK_SECONDS = 0.4
WORTH_WORKERS_SECONDS = 6.0  # each worker spends over a second importing Mesa

Progress = Callable[[int, int], None]  # runs done, and runs planned


class Runner:
    """With `jobs=None`, workers start only for a job that repays them."""

    def __init__(
        self, seed: int, jobs: int | None, events: bool = False, progress: Progress | None = None
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise InputError(f"this should be from 1 to {MOST_JOBS}", "--jobs")
        self._seed, self._jobs, self._events, self._progress = seed, jobs, events, progress
        self._done = self._planned = 0
        self._pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)

    def play(self, work: list[tuple[Matchup, range]]) -> list[Tables]:
        for _, runs in work:
            if not runs or runs.stop > MOST_RUNS:
                raise InputError(f"this should be from 1 to {MOST_RUNS:,}", "--runs")
        self._planned += sum(len(runs) for _, runs in work)
        results = []
        for matchup, runs in work:
            parts = []
            for part in self._chunks(matchup, runs):
                parts.append(part)
                self._done += len(part.runs)
                if self._progress:
                    self._progress(self._done, self._planned)
            results.append(Tables.join(parts))
        return results

    def _chunks(self, matchup: Matchup, runs: range) -> Iterator[Tables]:
        """Chunks grow until one takes long enough to time, and the rest are cut to that measure."""
        model = SceneModel(matchup, seed=self._seed, events=self._events)
        size, seconds_a_run = PILOT_RUNS, 0.0
        while runs and not (seconds_a_run and self._workers(seconds_a_run)):
            chunk, runs = runs[:size], runs[size:]
            started = time.process_time()
            part = play_runs(model, chunk)
            seconds = max(time.process_time() - started, 1e-3)
            size = max(1, min(size * 20, LARGEST_CHUNK, int(len(chunk) * CHUNK_SECONDS / seconds)))
            if self._jobs or seconds > CHUNK_SECONDS / 4 or len(chunk) == LARGEST_CHUNK:
                seconds_a_run = seconds / len(chunk)
            yield part
        if runs:
            import cloudpickle

            size = max(1, min(LARGEST_CHUNK, int(CHUNK_SECONDS / seconds_a_run)))
            task = partial(_play_chunk, cloudpickle.dumps((matchup, self._seed, self._events)))
            # Not `map`, which cancels its futures on an error and so trips loky's shutdown.
            starts = range(0, len(runs), size)
            futures = deque(self._pool.submit(task, runs[i : i + size]) for i in starts)
            while futures:
                yield futures.popleft().result()

    def _workers(self, seconds_a_run: float) -> bool:
        long_job = (self._planned - self._done) * seconds_a_run > WORTH_WORKERS_SECONDS
        if not self._pool and self._jobs != 1 and (self._jobs or long_job):
            import loky

            if (jobs := self._jobs or loky.cpu_count()) > 1:
                # loky starts fresh processes, as Polars needs, without running the user's script.
                self._pool = loky.ProcessPoolExecutor(
                    jobs, initializer=_leave_interrupts_to_parent, env={"POLARS_MAX_THREADS": "1"}
                )
        return self._pool is not None


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@lru_cache(1)
def _worker_model(job: bytes) -> SceneModel:
    import cloudpickle

    matchup, seed, events = cloudpickle.loads(job)
    return SceneModel(matchup, seed=seed, events=events)


def _play_chunk(job: bytes, runs: range) -> Tables:
    with redirect_stdout(sys.stderr):  # a strategy's prints must not spoil the caller's output
        return play_runs(_worker_model(job), runs)
