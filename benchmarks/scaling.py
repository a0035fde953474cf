"""How the time for one document grows with its length, by stage, as ratios within one run.

python benchmarks/scaling.py CORPUS.jsonl.gz
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import kbpop
from kbpop.hoppers.assign import assign_hoppers

_SMALL, _LARGE = 10_000, 100_000


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def stage_seconds(pipeline: kbpop.Pipeline, words: list[str]) -> dict[str, float]:
    document = kbpop.Document("long", " ".join(words), "2009-03-04")
    with tempfile.TemporaryDirectory() as folder, kbpop.KnowledgeBase(folder) as kb:
        ingest = seconds(partial(kb.ingest, [document]))
        hoppers = seconds(partial(assign_hoppers, kb.document("long"), pipeline.preset))
        return {"ingest": ingest, "hopper pass": hoppers, "cluster": seconds(kb.cluster)}


def main() -> None:
    prose = [word for each in kbpop.read_documents(sys.argv[1]) for word in each.text.split()]
    texts = {
        "prose": prose,
        "one endless sentence": [word.strip('.?!"”') for word in prose],
        "one event, repeated": "Police arrested John Smith in Paris on Monday.".split() * _LARGE,
    }
    pipeline = kbpop.Pipeline()
    stage_seconds(pipeline, prose[:1000])
    for name, words in texts.items():
        small, large = (stage_seconds(pipeline, words[:length]) for length in (_SMALL, _LARGE))
        growth = {stage: round(large[stage] / small[stage], 1) for stage in small}
        print(json.dumps({"text": name, "time for ten times the words": growth}))


if __name__ == "__main__":
    main()
