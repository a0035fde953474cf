"""Named ways to score pairs and to cluster them."""

from dataclasses import dataclass
from typing import Literal

from kbpop.errors import InputError
from kbpop.hoppers.clustering import Link

DEFAULT_PRESET = "default"

_ALL_CONSTRAINTS = ("type", "realis", "time", "place", "name")


@dataclass(frozen=True)
class Preset:
    name: str
    score: Literal["learned", "stem", "constant"]
    link: Link
    threshold: float
    """Clusters merge while their tie is stronger than this."""
    constraints: tuple[str, ...] = _ALL_CONSTRAINTS
    """The modules whose conflict keeps two mentions apart."""


PRESETS = {
    preset.name: preset
    for preset in (
        Preset(DEFAULT_PRESET, "learned", "average", 0.45),
        Preset("strict", "learned", "average", 0.7),
        Preset("loose", "learned", "average", 0.25),
        Preset("same-stem", "stem", "single", 0),
        Preset("same-type", "constant", "single", 0, constraints=("type",)),
        Preset("singletons", "constant", "single", 1),
    )
}


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}. Choose one of {', '.join(PRESETS)}.")
    return PRESETS[name]
