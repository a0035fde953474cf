"""The training objective: one loss for each of the network's outputs."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from kbpop.extract.neural import spans as span_choice
from kbpop.extract.neural.antecedents import Antecedents, spelling
from kbpop.extract.neural.labels import IMPOSSIBLE, NO_ROLE
from kbpop.extract.neural.spans import ARGUMENT, NAME
from kbpop.extract.neural.tokens import CAPITALISED, Floats, Ints
from kbpop.hoppers.similarity import similarity
from kbpop.train.batches import Batch
from kbpop.train.examples import Example, Span
from kbpop.train.network import Network

_WEIGHTS = {
    "triggers": 1.5,
    "spans": 0.3,
    "roles": 0.6,
    "realis": 0.7,
    "entity_types": 0.2,
    "names": 0.3,
    "hoppers": 0.3,
}
_CANDIDATE_FLOOR = -12.0


def losses(network: Network, batch: Batch) -> dict[str, Tensor]:
    """Each weighted loss, summed over the batch, for each hundred words."""
    words, trigger_scores, span_scores = network.words(
        **_tensors(batch.encoder_inputs), lengths=batch.lengths
    )
    possible = span_choice.within_sentence(batch.sentences)
    parts = {
        "triggers": _trigger_loss(trigger_scores, batch),
        "spans": _span_loss(span_scores, possible, batch),
    }
    if any(example.triggers for example in batch.examples):
        scores = np.where(possible, span_scores.detach().numpy(), IMPOSSIBLE)
        parts |= _event_losses(network, words, scores, batch)
    return {name: loss * _WEIGHTS[name] * 100 / len(words) for name, loss in parts.items()}


def _tensors(arrays: dict[str, Ints]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _shift(span: Span, offset: int) -> Span:
    return span[0] + offset, span[1] + offset


def _binary_loss(logits: Tensor, targets: np.ndarray, weights: np.ndarray | None = None) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits,
        torch.from_numpy(targets).float(),
        None if weights is None else torch.from_numpy(weights).float(),
        reduction="sum",
    )


def _class_loss(logits: Tensor, targets: list[int]) -> Tensor:
    return functional.cross_entropy(
        logits, torch.tensor(targets, dtype=torch.long), reduction="sum"
    )


def _trigger_loss(scores: Tensor, batch: Batch) -> Tensor:
    targets = np.zeros(scores.shape, dtype=np.float32)
    for example, offset in zip(batch.examples, batch.offsets, strict=True):
        for trigger in example.triggers:
            first, last = _shift(trigger.span, offset)
            targets[first : last + 1, trigger.subtype] = 1
            targets[first + 1 : last + 1, -1] = 1
    return _binary_loss(scores, targets)


def _span_loss(scores: Tensor, possible: np.ndarray, batch: Batch) -> Tensor:
    targets = np.zeros(scores.shape, dtype=np.float32)
    in_known_name = np.zeros(len(batch.sentences), dtype=bool)
    for example, offset in zip(batch.examples, batch.offsets, strict=True):
        for first, last in (span for trigger in example.triggers for span in trigger.roles):
            targets[ARGUMENT, offset + first, last - first] = 1
        for first, last in example.names:
            targets[NAME, offset + first, last - first] = 1
            in_known_name[offset + first : offset + last + 1] = True
    # A whole run of capitalised words may be a name that was never an argument: count it lightly.
    capital = np.concatenate([each.words.shapes & CAPITALISED > 0 for each in batch.examples])
    weights = np.stack((possible, possible)).astype(np.float32)
    for first, stop in np.flatnonzero(np.diff(capital, prepend=False, append=False)).reshape(-1, 2):
        if stop - first <= possible.shape[1] and not in_known_name[first:stop].any():
            weights[NAME, first, stop - first - 1] *= 0.1
    return _binary_loss(scores, targets, weights)


def _event_losses(
    network: Network, words: Tensor, span_scores: Floats, batch: Batch
) -> dict[str, Tensor]:
    located = list(zip(batch.examples, batch.offsets, strict=True))
    triggers = [(trigger, offset) for example, offset in located for trigger in example.triggers]
    names = [_names(example, span_scores[NAME, offset:]) for example, offset in located]
    chosen = {_shift(span, offset) for trigger, offset in triggers for span in trigger.roles}
    for first, stop in batch.windows:
        found = span_choice.argument_candidates(span_scores[ARGUMENT, first:stop], _CANDIDATE_FLOOR)
        chosen.update(map(tuple, (found + first).tolist()))
    for found_names, offset in zip(names, batch.offsets, strict=True):
        chosen.update(_shift(name, offset) for name in found_names)
    spans = sorted(chosen)
    place = {span: i for i, span in enumerate(spans)}

    inputs = span_choice.event_inputs(
        np.array([_shift(trigger.span, offset) for trigger, offset in triggers]),
        np.array([trigger.subtype for trigger, _ in triggers]),
        np.array(spans, dtype=np.int64).reshape(-1, 2),
        batch.sentences,
    )
    roles, realis, vectors, entity_types, references = network.events(words, **_tensors(inputs))
    wanted_roles = [
        triggers[t][0].roles.get(_shift(spans[s], -triggers[t][1]), NO_ROLE)
        for t, s in zip(
            inputs["pair_triggers"].tolist(), inputs["pair_spans"].tolist(), strict=True
        )
    ]
    typed = {
        place[_shift(span, offset)]: entity_type
        for example, offset in located
        for span, entity_type in example.entity_types.items()
    }
    name_loss = torch.zeros(())
    for (example, offset), found_names in zip(located, names, strict=True):
        if found_names and example.canonicals:
            of_spans, of_names = (
                references[[place[_shift(span, offset)] for span in group]]
                for group in (example.canonicals, found_names)
            )
            name_loss = name_loss + _name_loss(network, example, found_names, of_spans, of_names)
    return {
        "roles": _class_loss(roles, wanted_roles),
        "realis": _class_loss(realis, [trigger.realis for trigger, _ in triggers]),
        "entity_types": _class_loss(entity_types[list(typed)], list(typed.values())),
        "names": name_loss,
        "hoppers": _hopper_loss(network, vectors, batch),
    }


def _names(example: Example, scores: Floats) -> list[Span]:
    """The known names, and those that the network finds between them."""
    scores = scores[: len(example.words)].copy()
    for first, last in example.names:
        scores[first, last - first] = -IMPOSSIBLE
    return span_choice.names(scores)


def _name_loss(
    network: Network, example: Example, names: list[Span], of_spans: Tensor, of_names: Tensor
) -> Tensor:
    """The likelihood that each span picks any name that leads to its canonical form."""
    words, spans = example.words, list(example.canonicals)
    span, name, features = Antecedents(words, np.array(names)).candidates(np.array(spans))
    logits = network.names(of_spans[span], of_names[name], torch.from_numpy(features))
    table = torch.full((len(spans), len(names) + 1), IMPOSSIBLE)
    table[:, -1] = 0
    table = table.index_put((torch.from_numpy(span), torch.from_numpy(name)), logits)

    stands_for = {words.slice(*span): full for span, full in example.canonicals.items() if full}
    texts = [words.slice(*name) for name in names]
    spellings = [spelling(words, *name) for name in names]
    right = np.zeros(table.shape, dtype=bool)
    for row, (anaphor, canonical) in zip(right, example.canonicals.items(), strict=True):
        if canonical is None:
            own = spelling(words, *anaphor)
            row[:] = [*(other == own for other in spellings), True]
        elif anaphor in example.names:
            row[:-1] = [text == canonical for text in texts]
        else:
            row[:-1] = [
                text == canonical or stands_for.get(text) == canonical or text in canonical.split()
                for text in texts
            ]
    reachable = torch.from_numpy(right) & (table > IMPOSSIBLE)
    loss = table.logsumexp(1) - table.masked_fill(~reachable, IMPOSSIBLE).logsumexp(1)
    return loss[reachable.any(1)].sum()


def _hopper_loss(network: Network, vectors: Tensor, batch: Batch) -> Tensor:
    pairs, features, weights, offset = [], [], [], 0
    for example in batch.examples:
        pairs += [(offset + i, offset + j, same) for i, j, same in example.pairs]
        features += example.pair_features
        # Pairs grow as the square of mentions; a long document must not drown the rest.
        weights += [min(1, 2 * len(example.triggers) / len(example.pairs)) for _ in example.pairs]
        offset += len(example.triggers)
    first, second, same = np.array(pairs, dtype=np.int64).reshape(-1, 3).T
    prior = network.pair_prior(torch.tensor(features, dtype=torch.float32).view(-1, 3))
    logits = similarity(vectors[first], vectors[second]) + 3 * prior[:, 0]
    return _binary_loss(logits, same, np.array(weights))
