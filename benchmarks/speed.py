"""A whole `kbpop ingest` against a bare roberta-base forward pass, in one run on the same cores.

python benchmarks/speed.py CORPUS.jsonl.gz [--neo4j URI]
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import psutil
import torch
from transformers import AutoModel, AutoTokenizer

import kbpop
from kbpop.extract.sentences import sentence_starts

_BASELINE = "FacebookAI/roberta-base"
_BASELINE_SENTENCES = 1600
_BATCH = 16


def baseline_words_per_second(texts: list[str]) -> float:
    """The forward pass alone: loading and tokenising are not timed."""
    sentences = [
        text[start:end].strip()
        for text in texts
        for start, end in pairwise([*sentence_starts(text), len(text)])
    ]
    sample = random.Random(0).sample(sentences, min(len(sentences), _BASELINE_SENTENCES))
    tokenizer = AutoTokenizer.from_pretrained(_BASELINE)
    model = AutoModel.from_pretrained(_BASELINE, add_pooling_layer=False).float().eval()
    sample.sort(key=lambda sentence: len(tokenizer.tokenize(sentence)))
    batches = [
        tokenizer(
            sample[start : start + _BATCH], padding=True, truncation=True, return_tensors="pt"
        )
        for start in range(0, len(sample), _BATCH)
    ]
    torch.set_num_threads(psutil.cpu_count())
    with torch.inference_mode():
        model(**batches[0])
        started = time.perf_counter()
        for batch in batches:
            model(**batch)
    return sum(len(each.split()) for each in sample) / (time.perf_counter() - started)


def command_cost(*arguments: str | Path) -> tuple[float, int]:
    """Seconds, and the peak of the resident bytes of the command and its workers together."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "kbpop", *arguments], stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.1):
                sys.exit(f"kbpop {arguments[0]} failed")
            return time.perf_counter() - started, peak


def help_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "kbpop", "--help"], check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--neo4j", metavar="URI", help="also ingest into this empty server")
    options = parser.parse_args()
    if options.neo4j:
        with kbpop.KnowledgeBase(options.neo4j) as kb:
            if kb.stats().documents:
                sys.exit("That server holds documents already. Use an empty one.")

    texts = [document.text for document in kbpop.read_documents(options.corpus)]
    words = sum(len(text.split()) for text in texts)
    baseline = baseline_words_per_second(texts)
    print(json.dumps({"run": "roberta-base", "words_per_second": round(baseline)}))
    with tempfile.TemporaryDirectory() as folder:
        runs = {
            "extract": ["extract", options.corpus, "--format", "jsonl"],
            "ingest, embedded": ["ingest", options.corpus, "--kb", folder],
        }
        if options.neo4j:
            runs["ingest, Neo4j"] = ["ingest", options.corpus, "--kb", options.neo4j]
        for name, arguments in runs.items():
            seconds, peak = command_cost(*arguments)
            figures = {
                "words_per_second": round(words / seconds),
                "times_roberta": round(words / seconds / baseline, 1),
                "peak_mb": round(peak / 1e6),
            }
            print(json.dumps({"run": name, **figures}))
    median = statistics.median(help_seconds() for _ in range(9))
    print(json.dumps({"run": "--help", "seconds": round(median, 2)}))


if __name__ == "__main__":
    main()
