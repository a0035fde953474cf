"""Streams cut into batches of bounded length and weight."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def batches(
    items: Iterable[Item], max_items: int, max_weight: int, weigh: Callable[[Item], int]
) -> Iterator[list[Item]]:
    """A batch ends with the item that takes it to either limit."""
    batch: list[Item] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if len(batch) >= max_items or weight >= max_weight:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
