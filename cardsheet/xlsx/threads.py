"""Sharing the work on a large part between two threads."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
_SMALLEST_BATCH = 20
_MOST_BATCHES = 64


def in_batches(work: Callable[[Sequence[T]], R], blocks: Sequence[T]) -> Iterator[R]:
    """What `work` gives for each batch, in order. zlib and calamine let another thread run while they do."""
    size = max(_SMALLEST_BATCH, len(blocks) // _MOST_BATCHES)
    if len(blocks) <= size:
        yield work(blocks)
        return
    batches = [blocks[at : at + size] for at in range(0, len(blocks), size)]
    with ExitStack() as stack:
        try:
            from concurrent.futures import ThreadPoolExecutor

            results = stack.enter_context(ThreadPoolExecutor(2)).map(work, batches)
        except RuntimeError:  # Python starts no pool once its main thread has ended.
            results = map(work, batches)
        yield from results
