"""The optimisation loop, with checkpoints from which it resumes exactly."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from kbpop.errors import ModelError
from kbpop.extract.neural.tokens import WordTokenizer
from kbpop.train.batches import make_batch, shuffled_groups
from kbpop.train.examples import Example
from kbpop.train.losses import losses
from kbpop.train.network import Network

_HEAD_RATE_FACTOR = 4
_WARM_UP = 0.04
_CHECKPOINT_SECONDS = 30


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    seed: int


@dataclass(frozen=True)
class Step:
    """Where training stands."""

    done: int
    total: int
    loss: float


def fit(
    network: Network,
    examples: list[Example],
    tokenizer: WordTokenizer,
    schedule: Schedule,
    checkpoint: Path,
    run_id: str,
    on_step: Callable[[Step], None],
) -> None:
    """Train in place, going on from `checkpoint` if this run has left one."""
    order = np.random.default_rng(schedule.seed)
    groups = [group for _ in range(schedule.epochs) for group in shuffled_groups(examples, order)]
    optimiser = _optimiser(network)
    done = _restore(checkpoint, run_id, network, optimiser) if checkpoint.exists() else 0
    saved_at = time.monotonic()
    network.train()
    for step in range(done, len(groups)):
        # Seeded by the step, so that a resumed run draws what an unbroken one would.
        random = np.random.default_rng([schedule.seed, step])
        torch.manual_seed(int(random.integers(2**62)))
        progress = (step + 1) / (len(groups) + 1)
        rate = schedule.learning_rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        for group in optimiser.param_groups:
            group["lr"] = rate * group["factor"]
        batch = make_batch(groups[step], tokenizer, random)
        loss = torch.stack(list(losses(network, batch).values())).sum()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        optimiser.zero_grad()
        if step + 1 == len(groups) or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
            _save(checkpoint, run_id, step + 1, network, optimiser)
            saved_at = time.monotonic()
        on_step(Step(step + 1, len(groups), loss.item()))
    network.eval()


def _optimiser(network: Network) -> torch.optim.Optimizer:
    groups = [
        {
            "params": [parameter],
            "factor": 1 if ".encoder." in name else _HEAD_RATE_FACTOR,
            "weight_decay": 0.05 if parameter.ndim == 2 else 0.0,
        }
        for name, parameter in network.named_parameters()
        if parameter.requires_grad
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)


def _save(
    path: Path, run_id: str, done: int, network: Network, optimiser: torch.optim.Optimizer
) -> None:
    state = {
        "run_id": run_id,
        "done": done,
        "network": network.state_dict(),
        "optimiser": optimiser.state_dict(),
    }
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)


def _restore(path: Path, run_id: str, network: Network, optimiser: torch.optim.Optimizer) -> int:
    state = torch.load(path, weights_only=True)
    if state["run_id"] != run_id:
        raise ModelError(
            f"{path} belongs to a run with other documents or settings. "
            "Repeat that run's command to resume it, or choose another output folder."
        )
    network.load_state_dict(state["network"])
    optimiser.load_state_dict(state["optimiser"])
    return int(state["done"])
