"""Extraction and the hopper pass together, on one document or on many across all cores."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain, islice
from pathlib import Path

from kbpop.batching import batches
from kbpop.document import Document
from kbpop.errors import KbpopError
from kbpop.extract import Extractor
from kbpop.extract.neural.extractor import NeuralExtractor
from kbpop.hoppers.assign import assign_hoppers
from kbpop.hoppers.presets import DEFAULT_PRESET, find_preset
from kbpop.readers.records import checked

_TASK_CHARACTERS = 20_000
_TASK_DOCUMENTS = 64
# Less work than this is done before workers would have started.
_TASKS_WORTH_WORKERS = 8
# Enough queued to keep the workers busy while the caller writes a batch to its store.
_TASKS_AHEAD_PER_WORKER = 24


class Pipeline:
    """Finds events and hoppers, with no store.

    Args:
        model: A folder made by `kbpop train`; by default the shipped model.
        preset: How mentions are clustered into hoppers.
        given_mentions: Keep the span, type and realis of each document's mentions, and add only
            arguments and hoppers.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        preset: str = DEFAULT_PRESET,
        given_mentions: bool = False,
    ) -> None:
        self.preset = find_preset(preset)
        self.extractor: Extractor = NeuralExtractor(model)
        self.given_mentions = given_mentions

    def __call__(self, document: Document | str, *, date: str | None = None) -> Document:
        """A copy of the document, or a new one for the text, with its mentions and hoppers.

        `date` dates a document that has none.
        """
        if isinstance(document, str):
            document = Document("", document)
        extracted = self.extractor.extract(
            checked(document, date), given_mentions=self.given_mentions
        )
        assign_hoppers(extracted, self.preset)
        return extracted

    def pipe(
        self, documents: Iterable[Document], *, workers: int | None = None
    ) -> Iterator[Document]:
        """Each document's result, in order, from `workers` processes; by default one a core."""
        tasks = batches(documents, _TASK_DOCUMENTS, _TASK_CHARACTERS, lambda each: len(each.text))
        opening = list(islice(tasks, _TASKS_WORTH_WORKERS))
        if workers == 1 or len(opening) < _TASKS_WORTH_WORKERS:
            yield from map(self, chain.from_iterable(chain(opening, tasks)))
        else:
            yield from self._in_workers(chain(opening, tasks), workers)

    def _in_workers(
        self, tasks: Iterator[list[Document]], workers: int | None
    ) -> Iterator[Document]:
        # Unlike multiprocessing, loky needs neither a fork nor a guard in the caller's script.
        import loky

        workers = workers or loky.cpu_count()
        pool = loky.ProcessPoolExecutor(
            workers,
            initializer=_start_worker,
            initargs=(self, os.getpid()),
            env={"OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"},
        )
        pending: deque[Future[list[Document]]] = deque()
        try:
            for task in tasks:
                pending.append(pool.submit(_work, task))
                while pending and (
                    pending[0].done() or len(pending) > workers * _TASKS_AHEAD_PER_WORKER
                ):
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenExecutor as error:
            raise KbpopError(
                "A worker process died, perhaps for want of memory. Run again with fewer --workers."
            ) from error
        finally:
            pool.shutdown(kill_workers=bool(pending))


_worker_pipeline: Pipeline


def _start_worker(pipeline: Pipeline, parent: int) -> None:
    global _worker_pipeline
    _worker_pipeline = pipeline
    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A killed parent would leave its workers blocked for ever on a full pipe."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _work(documents: list[Document]) -> list[Document]:
    return [_worker_pipeline(document) for document in documents]
