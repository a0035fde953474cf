"""Labelled documents in, a model folder out."""

import json
import shutil
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save

from kbpop.document import Document, content_id
from kbpop.errors import InputError
from kbpop.extract.neural.extractor import NeuralExtractor
from kbpop.extract.neural.labels import Labels
from kbpop.extract.neural.model import CONFIG, ONTOLOGY, TOKENIZER, WEIGHTS
from kbpop.extract.neural.tokens import WordTokenizer
from kbpop.ontology import Ontology
from kbpop.resources import DEFAULT_MODEL
from kbpop.train import bases
from kbpop.train.examples import make_examples, reserved_for_pair_scorer
from kbpop.train.loop import Schedule, Step, fit
from kbpop.train.onnx_export import export_stages
from kbpop.train.pair_scorer import fit_pair_weights

CHECKPOINT = "checkpoint.pt"


def train_model(
    documents: Iterable[Document],
    output: str | Path,
    *,
    model: str | Path | None = None,
    encoder: str | None = None,
    epochs: int = 3,
    learning_rate: float | None = None,
    seed: int = 0,
    on_step: Callable[[Step], None] = lambda step: None,
) -> Path:
    """Train a model on labelled documents and write it to a new folder.

    A checkpoint is kept in `output` until the model is written; the same call resumes from it.

    Args:
        documents: Documents with all their mentions, as read with `annotations="all"`.
        output: The folder for the model.
        model: The kbpop model to start from; by default the shipped one.
        encoder: A BERT model, as a folder or a Hugging Face name, to start from instead.
        epochs: Passes over the documents.
        learning_rate: The encoder's peak rate; by default 5e-5, or 2e-4 with `encoder`.
        seed: The same seed, documents and machine give the same model.
        on_step: Called after each batch.
    """
    folder = Path(output)
    if model and encoder:
        raise InputError("Training starts from a model or from an encoder. Give only one.")
    _check_output(folder)
    torch.manual_seed(seed)
    base = (
        bases.from_encoder(encoder) if encoder else bases.from_model(Path(model or DEFAULT_MODEL))
    )
    labelled = list(documents)
    _check_labels(labelled, base.ontology)
    tokenizer = WordTokenizer(base.tokenizer_file)
    examples = make_examples(labelled, tokenizer, Labels(base.ontology), base.ontology)
    schedule = Schedule(epochs, learning_rate or (2e-4 if encoder else 5e-5), seed)
    run_id = content_id(schedule, encoder, base.config, *map(content_id, labelled))

    folder.mkdir(parents=True, exist_ok=True)
    fit(base.network, examples, tokenizer, schedule, folder / CHECKPOINT, run_id, on_step)
    recipe = {"start": encoder or "kbpop model", "documents": len(labelled), **asdict(schedule)}
    _write_model(base, labelled, recipe, folder)
    (folder / CHECKPOINT).unlink()
    return folder


def _check_output(folder: Path) -> None:
    if not folder.exists() or (folder / CHECKPOINT).exists():
        return
    if not folder.is_dir() or any(each.suffix != ".partial" for each in folder.iterdir()):
        raise InputError(f"{folder} is in use. Name a new or empty folder for the model.")


def _check_labels(documents: list[Document], ontology: Ontology) -> None:
    if not any(document.mentions for document in documents):
        raise InputError('The documents have no events to learn from. Label some under "events".')
    for document in documents:
        for mention in document.mentions:
            where = f"Document {document.id!r}, offset {mention.start}"
            if mention.type not in ontology.subtypes:
                raise InputError(f"{where}: {mention.type!r} is no subtype. See docs/formats.md.")
            roles = ontology.subtypes[mention.type]
            for argument in mention.arguments:
                if argument.role not in roles:
                    raise InputError(
                        f"{where}: {mention.type} has no role {argument.role!r}. "
                        f"Use one of {', '.join(roles)}."
                    )
                if argument.entity_type not in (None, *ontology.entity_types):
                    raise InputError(
                        f"{where}: {argument.entity_type!r} is no entity type. "
                        f"Use one of {', '.join(ontology.entity_types)}."
                    )


def _write_model(
    base: bases.Base, labelled: list[Document], recipe: dict[str, Any], folder: Path
) -> None:
    # Rounded first, so that the stored weights are exactly those that were exported.
    (folder / WEIGHTS).write_bytes(save(base.network.half().state_dict()))
    export_stages(base.network.float(), folder)
    shutil.copyfile(base.tokenizer_file, folder / TOKENIZER)
    _write_json(folder / ONTOLOGY, asdict(base.ontology))
    config: dict[str, Any] = base.config | {"training": [*base.config.get("training", []), recipe]}
    _write_json(folder / CONFIG, config)
    config["pair_weights"] = fit_pair_weights(
        filter(reserved_for_pair_scorer, labelled), NeuralExtractor(folder), config["pair_weights"]
    )
    _write_json(folder / CONFIG, config)


def _write_json(path: Path, value: dict[str, Any]) -> None:
    path.write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8")
