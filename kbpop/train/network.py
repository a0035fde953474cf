"""The trainable extractor: an encoder and light heads, in three stages that export separately."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kbpop.document import REALIS_CLASSES
from kbpop.extract.neural import antecedents
from kbpop.extract.neural.labels import Labels
from kbpop.extract.neural.spans import MAX_SPAN_WORDS
from kbpop.train.encoder import Dropout, Encoder, EncoderSize

_HIDDEN = 256
_BOUNDARY = 48
_BETWEEN = 96
_REFERENCE = 96
_MENTION_VECTOR = 48
_FURTHEST = 40
_RARE_LOGIT = -6.0
_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def _embedding(count: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(count, width)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding


def _rows(values: Tensor, places: Tensor) -> Tensor:
    return values.index_select(0, places)


def _range_means(values: Tensor, firsts: Tensor, lasts: Tensor) -> Tensor:
    """The mean of each inclusive range of rows; zero for an empty range."""
    places = torch.arange(values.shape[0])
    inside = ((places >= firsts[:, None]) & (places <= lasts[:, None])).float()
    return (inside / inside.sum(1, keepdim=True).clamp(min=1)) @ values


class WordStage(nn.Module):
    """Word pieces to word vectors, trigger scores and span scores."""

    def __init__(self, size: EncoderSize, labels: Labels) -> None:
        super().__init__()
        self.encoder = Encoder(size)
        self.dropout = Dropout()
        # The last column says that a word continues the trigger before it.
        self.triggers = nn.Linear(size.hidden_size, len(labels.subtypes) + 1)
        nn.init.constant_(self.triggers.bias, _RARE_LOGIT)
        self.boundaries = nn.Linear(size.hidden_size, 4 * _BOUNDARY)
        self.edges = nn.Linear(size.hidden_size, 4)
        self.widths = nn.Parameter(-2 - torch.arange(MAX_SPAN_WORDS).repeat(2, 1, 1) * 0.7)

    def forward(
        self,
        pieces: Tensor,
        shapes: Tensor,
        first_pieces: Tensor,
        last_pieces: Tensor,
        lengths: list[int] | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training and _HAS_BFLOAT16):
            states = self.encoder(pieces, shapes, lengths)
        words = self.dropout(_rows(states, first_pieces) + _rows(states, last_pieces))
        return words, self.triggers(words), self._span_scores(words)

    def _span_scores(self, words: Tensor) -> Tensor:
        """[argument or name, first word, width]"""
        count = words.shape[0]
        sides = self.boundaries(words).view(count, 4, _BOUNDARY).transpose(0, 1)
        edges = self.edges(words).T
        lasts = (torch.arange(count)[:, None] + torch.arange(MAX_SPAN_WORDS)).clamp(max=count - 1)
        fit = (sides[:2] @ sides[2:].transpose(1, 2)).gather(2, lasts.expand(2, -1, -1))
        return fit / _BOUNDARY**0.5 + edges[:2, :, None] + edges[2:, lasts] + self.widths


class EventStage(nn.Module):
    """Triggers and candidate spans to roles, entity types, realis and vectors for coreference."""

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.span = nn.Linear(3 * width, _HIDDEN)
        self.span_width = _embedding(MAX_SPAN_WORDS, _HIDDEN)
        self.entity_type = nn.Linear(_HIDDEN, len(labels.entity_types))
        self.reference = nn.Linear(_HIDDEN, _REFERENCE)
        self.trigger = nn.Linear(2 * width, _HIDDEN)
        self.subtype = _embedding(len(labels.subtypes), _HIDDEN)
        self.between = nn.Linear(width, _BETWEEN)
        self.trigger_key = nn.Linear(_HIDDEN, _HIDDEN)
        self.span_key = nn.Linear(_HIDDEN, _HIDDEN)
        self.pair = nn.Linear(3 * _HIDDEN + _BETWEEN, _HIDDEN)
        self.distance = _embedding(2 * _FURTHEST + 1, _HIDDEN)
        self.rivals = nn.Linear(3 * _HIDDEN, _HIDDEN)
        self.first_role = nn.Linear(_HIDDEN, len(labels.roles))
        self.role = nn.Linear(_HIDDEN, len(labels.roles))
        self.event = nn.Linear(2 * _HIDDEN, _HIDDEN)
        self.realis = nn.Linear(_HIDDEN, len(REALIS_CLASSES))
        self.vector = nn.Linear(_HIDDEN, _MENTION_VECTOR)
        self.dropout = Dropout()
        self.role_mask = nn.Buffer(torch.from_numpy(labels.role_mask), persistent=False)

    def forward(
        self,
        words: Tensor,
        triggers: Tensor,
        subtypes: Tensor,
        sentences: Tensor,
        spans: Tensor,
        pair_triggers: Tensor,
        pair_spans: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        span = self._spans(words, spans)
        context = [_range_means(words, *ranges.unbind(1)) for ranges in (triggers, sentences)]
        trigger = functional.gelu(self.trigger(torch.cat(context, 1)) + self.subtype(subtypes))

        at, filler = _rows(triggers, pair_triggers), _rows(spans, pair_spans)
        after = filler[:, 0] > at[:, 0]
        left = torch.where(after, at[:, 1], filler[:, 1])
        right = torch.where(after, filler[:, 0], at[:, 0])
        distance = torch.where(after, right - left, left - right).clamp(-_FURTHEST, _FURTHEST)
        parts = [
            _rows(trigger, pair_triggers),
            _rows(span, pair_spans),
            _rows(self.trigger_key(trigger), pair_triggers)
            * _rows(self.span_key(span), pair_spans),
            _range_means(functional.gelu(self.between(words)), left + 1, right - 1),
        ]
        pair = self.pair(torch.cat(parts, 1)) + self.distance(distance + _FURTHEST)
        pair = self.dropout(functional.gelu(pair))

        # A second look at each pair, knowing the other fillers of its trigger and uses of its span.
        mask = _rows(self.role_mask, _rows(subtypes, pair_triggers))
        first_roles = self.first_role(pair) + mask
        likely = pair * (1 - first_roles.softmax(1)[:, :1])
        fillers = (torch.arange(triggers.shape[0])[:, None] == pair_triggers).float() @ likely
        uses = (torch.arange(spans.shape[0])[:, None] == pair_spans).float() @ likely
        rivals = [pair, _rows(fillers, pair_triggers) - likely, _rows(uses, pair_spans) - likely]
        roles = first_roles + self.role(functional.gelu(self.rivals(torch.cat(rivals, 1))))

        event = functional.gelu(self.event(self.dropout(torch.cat((trigger, fillers / 2), 1))))
        return (
            roles,
            self.realis(event + trigger),
            self.vector(event),
            self.entity_type(span),
            self.reference(span),
        )

    def _spans(self, words: Tensor, spans: Tensor) -> Tensor:
        firsts, lasts = spans.unbind(1)
        parts = [_rows(words, firsts), _rows(words, lasts), _range_means(words, firsts, lasts)]
        span = self.span(torch.cat(parts, 1)) + self.span_width(lasts - firsts)
        output: Tensor = self.dropout(functional.gelu(span))
        return output


class NameStage(nn.Module):
    """The logit that a span refers to a name, against a logit of zero for no name."""

    def __init__(self) -> None:
        super().__init__()
        self.span = nn.Linear(_REFERENCE, _REFERENCE)
        self.name = nn.Linear(_REFERENCE, _REFERENCE)
        self.features = nn.Linear(antecedents.FEATURES, _REFERENCE)
        self.fit = nn.Linear(_REFERENCE, _REFERENCE)
        self.score = nn.Linear(_REFERENCE, 1)
        self.direct = nn.Linear(antecedents.FEATURES, 1)

    def forward(self, spans: Tensor, names: Tensor, features: Tensor) -> Tensor:
        hidden = self.span(spans) + self.name(names) + self.fit(spans * names)
        hidden = functional.relu(hidden + 3 * self.features(features))
        logits: Tensor = self.score(hidden) + 3 * self.direct(features)
        return logits[:, 0]


class Network(nn.Module):
    def __init__(self, size: EncoderSize, labels: Labels) -> None:
        super().__init__()
        self.words = WordStage(size, labels)
        self.events = EventStage(size.hidden_size, labels)
        self.names = NameStage()
        # Stands in for the pair scorer's plain features, so that mention vectors learn the rest.
        self.pair_prior = nn.Linear(3, 1)
