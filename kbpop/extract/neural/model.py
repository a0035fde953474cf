"""A model folder and the ONNX sessions that run it."""

import hashlib
import json
from functools import cached_property
from pathlib import Path
from typing import Any

from kbpop.document import content_id
from kbpop.errors import ModelError
from kbpop.extract.neural.labels import Labels
from kbpop.extract.neural.tokens import WordTokenizer
from kbpop.ontology import Ontology

MODEL_FORMAT = 1
CONFIG, ONTOLOGY, TOKENIZER = "config.json", "ontology.json", "tokenizer.json"
WEIGHTS = "weights.safetensors"
STAGES = ("words", "events", "names")

_REMEDY = "Give --model a folder that `kbpop train` finished, or leave the option out."


class Model:
    """Checks the folder at once, and loads each part on first use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        names = [CONFIG, ONTOLOGY, TOKENIZER, *(f"{stage}.onnx" for stage in STAGES)]
        try:
            self.config: dict[str, Any] = json.loads((folder / CONFIG).read_bytes())
            if self.config["format"] != MODEL_FORMAT:
                raise ModelError(f"The model in {folder} is from a newer kbpop. Upgrade kbpop.")
            self.ontology = Ontology.load(folder / ONTOLOGY)
            self.fingerprint = content_id(*(_digest(folder / name) for name in names))
        except FileNotFoundError as error:
            raise ModelError(f"{error.filename} is missing. {_REMEDY}") from error
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self._damaged(error) from error
        self.labels = Labels(self.ontology)

    def __getstate__(self) -> dict[str, Any]:
        return {
            key: part for key, part in vars(self).items() if key not in ("tokenizer", "_stages")
        }

    @cached_property
    def tokenizer(self) -> WordTokenizer:
        try:
            return WordTokenizer(self.folder / TOKENIZER)
        except Exception as error:  # the library raises nothing narrower
            raise self._damaged(error) from error

    def run(self, stage: str, inputs: dict[str, Any]) -> list[Any]:
        outputs: list[Any] = self._stages[stage].run(None, inputs)
        return outputs

    @cached_property
    def _stages(self) -> dict[str, Any]:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Cores work on different documents, which is faster than sharing one.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        try:
            return {
                stage: onnxruntime.InferenceSession(
                    self.folder / f"{stage}.onnx", options, providers=["CPUExecutionProvider"]
                )
                for stage in STAGES
            }
        except Exception as error:  # its errors share no other base
            raise self._damaged(error) from error

    def _damaged(self, error: Exception) -> ModelError:
        return ModelError(f"The model in {self.folder} cannot be read ({error}). {_REMEDY}")


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
