"""What training starts from: a kbpop model, or a pretrained BERT encoder with new heads."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import huggingface_hub
from safetensors import SafetensorError
from safetensors.torch import load_file

from kbpop.errors import ModelError
from kbpop.extract.neural.labels import Labels
from kbpop.extract.neural.model import CONFIG, MODEL_FORMAT, TOKENIZER, WEIGHTS, Model
from kbpop.ontology import Ontology, standard_ontology
from kbpop.train.encoder import EncoderSize
from kbpop.train.network import Network

_BERT_WEIGHTS = "model.safetensors"
_THRESHOLDS = {"trigger": 0.4, "argument": 0.4, "name": 0.5}


@dataclass
class Base:
    network: Network
    ontology: Ontology
    tokenizer_file: Path
    config: dict[str, Any]


def from_model(folder: Path) -> Base:
    model = Model(folder)
    network = Network(EncoderSize(**model.config["encoder"]), model.labels)
    try:
        network.load_state_dict(load_file(folder / WEIGHTS))
    except (OSError, SafetensorError, RuntimeError) as error:
        raise ModelError(
            f"{folder / WEIGHTS} is missing or damaged. Start from a whole model folder."
        ) from error
    return Base(network, model.ontology, folder / TOKENIZER, model.config)


def from_encoder(name: str) -> Base:
    """`name` is a folder, or a model on the Hugging Face Hub."""
    ontology = standard_ontology()
    try:
        config, tokenizer, weights = (
            Path(name, file)
            if Path(name).is_dir()
            else Path(huggingface_hub.hf_hub_download(name, file))
            for file in (CONFIG, TOKENIZER, _BERT_WEIGHTS)
        )
        settings = json.loads(config.read_bytes())
        size = EncoderSize(**{each.name: settings[each.name] for each in fields(EncoderSize)})
        network = Network(size, Labels(ontology))
        network.words.encoder.load_bert(load_file(weights))
    except (OSError, ValueError, KeyError, SafetensorError, RuntimeError) as error:
        raise ModelError(
            f"{name} cannot be loaded as an encoder ({error!r}). Name a BERT model, on the Hugging "
            f"Face Hub or in a folder, that has {CONFIG}, {TOKENIZER} and {_BERT_WEIGHTS}."
        ) from error
    return Base(
        network,
        ontology,
        tokenizer,
        {
            "format": MODEL_FORMAT,
            "encoder": asdict(size),
            "thresholds": _THRESHOLDS,
            "pair_weights": {"similarity": 1.0},
        },
    )
