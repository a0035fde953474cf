"""Real training, on a tiny encoder made here and on the shipped weights."""

import json
import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import save_file

import kbpop
from kbpop.extract.neural.model import TOKENIZER, WEIGHTS, Model
from kbpop.resources import DEFAULT_MODEL
from kbpop.train import bases, loop, train_model
from kbpop.train.examples import make_examples
from tests.conftest import ROOT

LABELLED = ROOT / "examples" / "labelled.jsonl"


@pytest.fixture
def labelled():
    return list(kbpop.read_documents(LABELLED, annotations="all"))


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    folder, width, pieces = tmp_path_factory.mktemp("bert"), 32, 30522
    shutil.copy(DEFAULT_MODEL / TOKENIZER, folder)
    sizes = {"vocab_size": pieces, "max_position_embeddings": 512, "num_hidden_layers": 1}
    sizes |= {"hidden_size": width, "intermediate_size": width, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(sizes))
    torch.manual_seed(0)
    tables = {"word": pieces, "position": 512, "token_type": 2}
    weights = {
        f"embeddings.{k}_embeddings.weight": torch.randn(n, width) for k, n in tables.items()
    }
    layer = "encoder.layer.0"
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights[f"{name}.LayerNorm.weight"] = torch.ones(width)
        weights[f"{name}.LayerNorm.bias"] = torch.zeros(width)
    attention = [
        f"attention.{part}" for part in ("self.query", "self.key", "self.value", "output.dense")
    ]
    for name in (*attention, "intermediate.dense", "output.dense"):
        weights[f"{layer}.{name}.weight"] = torch.randn(width, width) / 20
        weights[f"{layer}.{name}.bias"] = torch.zeros(width)
    save_file(weights, folder / "model.safetensors")
    return str(folder)


def labels(document):
    return [(m.start, m.type, [(a.role, a.start) for a in m.arguments]) for m in document.mentions]


def test_training_learns_and_a_resumed_run_equals_an_unbroken_one(
    tiny_bert, labelled, tmp_path, monkeypatch
):
    settings = {"encoder": tiny_bert, "epochs": 150, "learning_rate": 3e-3, "seed": 7}
    whole = train_model(labelled, tmp_path / "whole", **settings)
    pipeline = kbpop.Pipeline(whole)
    wanted = [each for document in labelled for each in labels(document)]
    learnt = [each for document in labelled for each in labels(pipeline(document))]
    assert sum(each in learnt for each in wanted) >= 0.7 * len(wanted)

    def interrupt(step):
        if step.done == 5:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
        train_model(labelled, tmp_path / "resumed", **settings, on_step=interrupt)
    with pytest.raises(kbpop.ModelError, match="other documents or settings"):
        train_model(labelled[1:], tmp_path / "resumed", **settings)
    steps = []
    resumed = train_model(labelled, tmp_path / "resumed", **settings, on_step=steps.append)
    assert steps[0].done == 6
    assert (resumed / WEIGHTS).read_bytes() == (whole / WEIGHTS).read_bytes()


def test_the_command_tunes_the_shipped_model_and_ingest_uses_the_result(run, tmp_path):
    assert "step 1/1" in run("train", LABELLED, "-o", "tuned", "--epochs", "1").stderr
    assert not any(
        str(ROOT).encode() in path.read_bytes() for path in (tmp_path / "tuned").iterdir()
    )
    run("ingest", LABELLED)
    printed = run("ingest", LABELLED, "--model", "tuned", "--show").stdout
    assert "0 documents added, 3 replaced" in printed
    assert "Justice.Sue" in printed


def test_the_shipped_graphs_are_the_shipped_weights(news):
    model, network = Model(DEFAULT_MODEL), bases.from_model(DEFAULT_MODEL).network.eval()
    words = model.tokenizer(news[0].text)
    inputs = model.tokenizer.encoder_inputs(words, *next(words.windows()))
    with torch.no_grad():
        exact, *_ = network.words(**{name: torch.from_numpy(each) for name, each in inputs.items()})
    quantised = torch.from_numpy(model.run("words", inputs)[0])
    assert torch.cosine_similarity(exact, quantised).mean() > 0.98


def test_a_long_document_is_cut_into_examples_with_all_its_labels(labelled):
    model, source = Model(DEFAULT_MODEL), labelled[0]
    step = len(source.text) + 2

    def moved(span, by):
        return replace(span, start=span.start + by, end=span.end + by)

    mentions = [
        replace(moved(each, n * step), arguments=[moved(a, n * step) for a in each.arguments])
        for n in range(200)
        for each in source.mentions
    ]
    long = kbpop.Document("long", f"{source.text}\n\n" * 200, mentions=mentions)
    examples = make_examples([long], model.tokenizer, model.labels, model.ontology)
    assert len(examples) > 1
    assert [
        (each.words.slice(*trigger.span), [each.words.slice(*span) for span in trigger.roles])
        for each in examples
        for trigger in each.triggers
    ] == [(each.text, [argument.text for argument in each.arguments]) for each in mentions]


def test_bad_training_input_is_refused_before_any_work(labelled, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    with pytest.raises(kbpop.InputError, match="in use"):
        train_model(labelled, tmp_path)
    labelled[0].mentions[0].arguments[0].role = "Cook"
    with pytest.raises(kbpop.InputError, match="no role 'Cook'"):
        train_model(labelled, tmp_path / "new")
    assert not (tmp_path / "new").exists()
