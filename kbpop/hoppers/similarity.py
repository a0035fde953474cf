"""What two mention vectors say about their mentions being one event."""

from typing import Any


def similarity(earlier: Any, later: Any) -> Any:
    """A logit for each row, of NumPy arrays in use and of tensors in training.

    The first two values say how readily a mention is referred back to, and refers back.
    """
    return 2 + earlier[:, 0] + later[:, 1] - ((earlier[:, 2:] - later[:, 2:]) ** 2).sum(1) / 2
