"""The trained network as three ONNX graphs, with the encoder in int8."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from kbpop.extract.neural.antecedents import FEATURES
from kbpop.train.network import Network


def export_stages(network: Network, folder: Path) -> None:
    network.eval()
    pieces, words, triggers, spans, pairs = (torch.arange(n) for n in (9, 7, 2, 3, 5))
    word_inputs = {
        "pieces": (pieces, "pieces"),
        "shapes": (pieces.clone(), "pieces"),
        "first_pieces": (words, "words"),
        "last_pieces": (words.clone(), "words"),
    }
    event_inputs = {
        "words": (torch.zeros(7, network.words.triggers.in_features), "words"),
        "triggers": (triggers[:, None].repeat(1, 2), "triggers"),
        "subtypes": (triggers, "triggers"),
        "sentences": (triggers[:, None].repeat(1, 2), "triggers"),
        "spans": (spans[:, None].repeat(1, 2), "spans"),
        "pair_triggers": (pairs % 2, "pairs"),
        "pair_spans": (pairs % 3, "pairs"),
    }
    name_inputs = {
        "spans": (torch.zeros(5, network.names.span.in_features), "pairs"),
        "names": (torch.zeros(5, network.names.span.in_features), "pairs"),
        "features": (torch.zeros(5, FEATURES), "pairs"),
    }
    with _quiet():
        _quantise(_graph(network.words, word_inputs), folder / "words.onnx")
        _quantise(_graph(network.events, event_inputs), folder / "events.onnx")
        onnx.save(_graph(network.names, name_inputs), folder / "names.onnx")


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantiser give advice that is meant for kbpop's authors."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def _graph(stage: nn.Module, inputs: dict[str, tuple[Tensor, str]]) -> onnx.ModelProto:
    """Each input comes with the name of its first dimension, which may have any size."""
    sizes = {size: torch.export.Dim(size, min=1) for _, size in inputs.values()}
    program = torch.onnx.export(
        stage,
        kwargs={name: example for name, (example, _) in inputs.items()},
        dynamic_shapes={name: {0: sizes[size]} for name, (_, size) in inputs.items()},
        opset_version=20,
        verbose=False,
    )
    assert program is not None
    graph: onnx.ModelProto = program.model_proto
    # The exporter records stack traces, which hold local paths.
    body = graph.graph
    parts: list[Any] = [graph, body, *body.node, *body.input, *body.output, *body.initializer]
    for part in parts:
        part.ClearField("metadata_props")
    body.ClearField("value_info")
    return graph


def _quantise(graph: onnx.ModelProto, path: Path) -> None:
    quantize_dynamic(
        graph,
        path,
        op_types_to_quantize=["MatMul", "Gather"],
        per_channel=True,
        # Full-range weights overflow the 16-bit sums of processors without VNNI.
        reduce_range=True,
        weight_type=QuantType.QInt8,
        extra_options={"MatMulConstBOnly": True},
    )
