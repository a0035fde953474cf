import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kbpop
from kbpop.cli import options
from kbpop.errors import KbpopError

if TYPE_CHECKING:
    from kbpop.train import Step

_REPORT_SECONDS = 10


def train(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Labelled files in the document format.")
    ],
    output: Annotated[
        Path,
        typer.Option("--output", "--out", "-o", metavar="DIR", help="A new folder for the model."),
    ],
    model: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The model to start from; by default the shipped one."),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|DIR",
            help="A BERT model to start from instead, on Hugging Face or on disk.",
        ),
    ] = None,
    epochs: Annotated[int, typer.Option(min=1, metavar="N", help="Passes over the documents.")] = 3,
    learning_rate: Annotated[
        float | None,
        typer.Option(min=1e-9, metavar="RATE", help="By default 5e-5, or 2e-4 with --encoder."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="Fixes every random choice.")] = 0,
    kb: options.UnusedKb = None,
) -> None:
    """Train a model on labelled documents.

    If it is stopped, the same command resumes from its last checkpoint.

    Example: kbpop train examples/labelled.jsonl -o my-model
    """
    documents = kbpop.read_documents(paths, annotations="all")
    try:
        from kbpop.train import train_model
    except ModuleNotFoundError as error:
        raise KbpopError(
            f"Training needs {error.name}. Install the train extra: pip install '.[train]'."
        ) from error
    train_model(
        documents,
        output,
        model=model,
        encoder=encoder,
        epochs=epochs,
        learning_rate=learning_rate,
        seed=seed,
        on_step=_Progress(),
    )
    print(f"The model is in {output}. Use it with --model.")


class _Progress:
    """Prints whole lines, since training often runs in the background with a log."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._losses: list[float] = []

    def __call__(self, step: "Step") -> None:
        # Timed from the first step, since loading says nothing of the pace.
        self._since = self._since or time.monotonic()
        self._losses.append(step.loss)
        seconds, steps = time.monotonic() - self._since, len(self._losses)
        if seconds > _REPORT_SECONDS or step.done == step.total:
            minutes = (step.total - step.done) * seconds / steps / 60
            loss = sum(self._losses) / steps
            print(
                f"step {step.done}/{step.total}  loss {loss:.2f}  {minutes:.0f} min left",
                file=sys.stderr,
            )
            self._since, self._losses = time.monotonic(), []
