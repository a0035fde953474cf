"""A BERT encoder that reads windows laid end to end, so that no time goes on padding."""

import re
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from kbpop.extract.neural.tokens import SHAPES

_DROPOUT = 0.1
_EPSILON = 1e-12


@dataclass(frozen=True)
class EncoderSize:
    """Named as in a Hugging Face BERT configuration."""

    vocab_size: int
    hidden_size: int
    intermediate_size: int
    num_hidden_layers: int
    num_attention_heads: int
    max_position_embeddings: int


class Dropout(nn.Module):
    """Dropout from random bytes, which a CPU draws several times faster than Bernoulli samples."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        count = values.numel()
        draws = torch.empty(count // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = draws.view(torch.uint8)[:count].view(values.shape) >= round(256 * _DROPOUT)
        return values * kept.to(values.dtype).mul_(1 / (1 - _DROPOUT))


class Layer(nn.Module):
    def __init__(self, size: EncoderSize) -> None:
        super().__init__()
        self.heads = size.num_attention_heads
        self.query_key_value = nn.Linear(size.hidden_size, 3 * size.hidden_size)
        self.attended = nn.Linear(size.hidden_size, size.hidden_size)
        self.attended_norm = nn.LayerNorm(size.hidden_size, _EPSILON)
        self.expand = nn.Linear(size.hidden_size, size.intermediate_size)
        self.contract = nn.Linear(size.intermediate_size, size.hidden_size)
        self.output_norm = nn.LayerNorm(size.hidden_size, _EPSILON)
        self.dropout = Dropout()

    def forward(self, states: Tensor, lengths: list[int] | None) -> Tensor:
        projected = self.query_key_value(states)
        if lengths is None:
            mixed = self.attend(projected)
        else:
            mixed = torch.cat([self.attend(window) for window in projected.split(lengths)])
        states = self.attended_norm(states + self.dropout(self.attended(mixed)))
        change = self.contract(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(states + self.dropout(change))
        return output

    def attend(self, projected: Tensor) -> Tensor:
        width = self.attended.in_features
        # Spelled out in float32, because torch's fused kernel has a slow backward pass on a CPU.
        with torch.autocast("cpu", enabled=False):
            parts = projected.float().view(-1, 3, self.heads, width // self.heads)
            query, key, value = parts.permute(1, 2, 0, 3).contiguous().unbind()
            weights = (query * (width // self.heads) ** -0.5 @ key.transpose(1, 2)).softmax(2)
            return (weights @ value).transpose(0, 1).reshape(-1, width)


class Encoder(nn.Module):
    def __init__(self, size: EncoderSize) -> None:
        super().__init__()
        self.pieces = nn.Embedding(size.vocab_size, size.hidden_size)
        # Frozen, so that words absent from the training set stay near their synonyms in it.
        self.pieces.weight.requires_grad = False
        self.positions = nn.Embedding(size.max_position_embeddings, size.hidden_size)
        self.shapes = nn.Embedding(SHAPES, size.hidden_size)
        self.norm = nn.LayerNorm(size.hidden_size, _EPSILON)
        self.layers = nn.ModuleList(Layer(size) for _ in range(size.num_hidden_layers))
        self.dropout = Dropout()

    def forward(self, pieces: Tensor, shapes: Tensor, lengths: list[int] | None = None) -> Tensor:
        """A vector for each piece. Without `lengths` the pieces are one window."""
        positions = torch.cat([torch.arange(length) for length in lengths or [pieces.shape[0]]])
        states: Tensor = self.pieces(pieces) + self.positions(positions) + self.shapes(shapes)
        states = self.dropout(self.norm(states))
        for layer in self.layers:
            states = layer(states, lengths)
        return states

    def load_bert(self, weights: dict[str, Tensor]) -> None:
        """Take the weights of a Hugging Face BERT model."""
        bert = {re.sub(r"^bert\.", "", name): tensor for name, tensor in weights.items()}
        state = {
            "pieces.weight": bert["embeddings.word_embeddings.weight"],
            "positions.weight": bert["embeddings.position_embeddings.weight"],
            "shapes.weight": bert["embeddings.token_type_embeddings.weight"][0].repeat(SHAPES, 1),
        }
        sources = {
            "query_key_value": [f"attention.self.{part}" for part in ("query", "key", "value")],
            "attended": ["attention.output.dense"],
            "attended_norm": ["attention.output.LayerNorm"],
            "expand": ["intermediate.dense"],
            "contract": ["output.dense"],
            "output_norm": ["output.LayerNorm"],
        }
        for kind in ("weight", "bias"):
            state[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
            for layer in range(len(self.layers)):
                for ours, theirs in sources.items():
                    parts = [bert[f"encoder.layer.{layer}.{name}.{kind}"] for name in theirs]
                    state[f"layers.{layer}.{ours}.{kind}"] = torch.cat(parts)
        self.load_state_dict(state)
