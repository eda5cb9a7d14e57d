"""Other processes to play in: on this machine, or on a Dask cluster."""

import os
import signal
import sys
import threading
import time
from concurrent.futures import BrokenExecutor
from importlib import import_module
from typing import Any, Protocol

from autoplay.engine.errors import InputError

MOST_JOBS = 256
CONNECTING_SECONDS = 10


class Workers(Protocol):
    death: type[Exception]  # what a result raises when its worker has died

    def count(self) -> int: ...

    def submit(self, *call: Any) -> Any:
        """Takes a function and its arguments, and gives a future."""

    def stop(self) -> None: ...


class Processes:
    """loky starts fresh processes, as Polars needs, without running the user's script again."""

    death: type[Exception] = BrokenExecutor

    def __init__(self, count: int) -> None:
        import loky

        self._count = count
        self._pool = loky.ProcessPoolExecutor(
            count, initializer=_settle_in, initargs=[os.getpid()], env={"POLARS_MAX_THREADS": "1"}
        )

    def count(self) -> int:
        return self._count

    def submit(self, *call: Any) -> Any:
        return self._pool.submit(*call)

    def stop(self) -> None:
        self._pool.shutdown(kill_workers=True)


class Cluster:
    """Dask plays a lost worker's pieces again elsewhere."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            remedy = 'In autoplay\'s folder, run: pip install ".[cluster]"'
            raise InputError(f"this needs Dask. {remedy}", "--cluster") from error
        self.death: type[Exception] = distributed.KilledWorker
        try:
            self._client = distributed.Client(
                address, timeout=CONNECTING_SECONDS, set_as_default=False
            )
            self._client.wait_for_workers(1, timeout=CONNECTING_SECONDS)
        except (OSError, ValueError) as error:
            problem = f'no scheduler with a worker answers at "{address}" ({error}).'
            raise InputError(f"{problem} Check the address.", "--cluster") from error

    def count(self) -> int:
        return max(int(sum(self._client.nthreads().values())), 1)

    def submit(self, *call: Any) -> Any:
        return self._client.submit(*call, pure=False)

    def stop(self) -> None:
        self._client.close()


def cores() -> int:
    import loky

    return int(loky.cpu_count())


def _settle_in(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the parent's to handle
    sys.stdout = sys.stderr  # a strategy's prints must not spoil the parent's output
    threading.Thread(target=_leave_with, args=[parent], daemon=True).start()
    import_module("autoplay.simulation.jobs")


def _leave_with(parent: int) -> None:
    """A parent that is killed outright cannot dismiss its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
