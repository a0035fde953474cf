"""Training the neural extractor. Needs the `train` extra."""

from kbpop.train.loop import Step
from kbpop.train.run import train_model

__all__ = ["Step", "train_model"]
