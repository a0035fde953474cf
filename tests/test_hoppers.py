import random
from itertools import combinations

import pytest

from kbpop import Document
from kbpop.hoppers.assign import assign_hoppers
from kbpop.hoppers.clustering import cluster
from kbpop.hoppers.modules import CONFLICT, verdicts
from kbpop.hoppers.pairs import candidate_pairs
from kbpop.hoppers.presets import PRESETS
from kbpop.hoppers.profiles import profile
from kbpop.summary import Summary
from tests.helpers import invented_news, mention


def hoppers(*traits):
    document = Document(
        "d", "", mentions=[mention(100 * n, **each) for n, each in enumerate(traits)]
    )
    assign_hoppers(document, PRESETS["same-stem"])
    return [each.hopper for each in document.mentions]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ({}, {"subtype": "Life.Die"}, False),
        ({"subtype": "Contact.Contact"}, {"subtype": "Contact.Meet"}, True),
        ({"subtype": "Contact.Broadcast"}, {"subtype": "Contact.Meet"}, False),
        ({}, {"realis": "GENERIC"}, False),
        ({}, {"realis": "OTHER", "detail": "future"}, True),
        ({"Time": "2009-03"}, {"Time": "2009-03-02"}, True),
        ({"Time": "2009-03"}, {"Time": "2009-04-02"}, False),
        ({"Place": "Lyon"}, {"Place": "Paris"}, False),
        ({"Place": "Lyon"}, {"Place": "France"}, True),
        ({"Place": "Peru"}, {"Place": "France"}, False),
        ({"Place": "U.S."}, {"Place": "United States"}, True),
        ({"Attacker": "Anna Kowalski"}, {"Attacker": "Kowalski"}, True),
        ({"Attacker": "Anna Kowalski"}, {"Attacker": "Jan Kowalski"}, False),
        ({"Attacker": "Anna Kowalski"}, {"Attacker": "a woman"}, True),
    ],
)
def test_constraints(first, second, joined):
    assert hoppers(first, second) == ["h1", "h1" if joined else "h2"]


def test_a_vague_mention_does_not_chain_conflicting_ones():
    assert hoppers({"Time": "2001"}, {}, {"Time": "2002"}) == ["h1", "h1", "h2"]


def test_average_link_resists_the_chain_that_single_link_follows():
    scores = {(0, 1): 0.9, (1, 2): 0.6, (0, 2): 0.1}
    single, average = (
        cluster("abc", scores, scores, lambda *_: False, link, 0.5)
        for link in ("single", "average")
    )
    assert (single, average) == ([[0, 1, 2]], [[0, 1], [2]])


@pytest.mark.parametrize("link", ["single", "average"])
@pytest.mark.parametrize("seed", range(30))
def test_clustering_equals_the_plain_definition(seed, link):
    chance = random.Random(seed)
    pairs = list(combinations(range(12), 2))
    scores = {pair: chance.random() for pair in chance.sample(pairs, 35)}
    edges, forbidden = chance.sample(sorted(scores), 25), set(chance.sample(pairs, 5))
    expected = [[item] for item in range(12)]

    def strength(groups):
        across = [tuple(sorted((a, b))) for a in groups[0] for b in groups[1]]
        if forbidden.intersection(across) or not (joining := set(edges).intersection(across)):
            return 0
        known = [scores[pair] for pair in across if pair in scores]
        return max(map(scores.get, joining)) if link == "single" else sum(known) / len(known)

    while (
        len(expected) > 1 and strength(best := max(combinations(expected, 2), key=strength)) > 0.4
    ):
        expected = [each for each in expected if each not in best] + [sorted(best[0] + best[1])]
    forbids = lambda a, b: (min(a, b), max(a, b)) in forbidden  # noqa: E731
    assert cluster(range(12), scores, edges, forbids, link, 0.4) == sorted(expected)


@pytest.mark.parametrize("seed", range(5))
def test_every_hopper_is_connected_by_edges_and_free_of_conflict(pipeline, seed):
    document = pipeline(invented_news(seed, 1, sentences=60)[0])
    mentions = document.mentions
    inner = [
        e for e in document.compatibilities if mentions[e.first].hopper == mentions[e.second].hopper
    ]
    ties = {(edge.first, edge.second): 1.0 for edge in inner}
    components = cluster([0] * len(mentions), ties, ties, lambda *_: False, "single", 0)
    assert [[mentions[i] for i in each] for each in components] == document.hoppers()
    for hopper in document.hoppers():
        for pair in combinations([profile(each, document) for each in hopper], 2):
            assert CONFLICT not in verdicts(*pair).values()


def test_comparisons_are_bounded_for_each_mention():
    document = Document("d", "", mentions=[mention(100 * n) for n in range(2000)])
    assert len(candidate_pairs([profile(each, document) for each in document.mentions])) < 20 * 2000


def merged(*traits):
    mentions = [mention(100 * n, hopper="h1", **each) for n, each in enumerate(traits)]
    (hopper,) = Summary(Document("d", "", mentions=mentions)).hoppers
    return hopper


def test_a_hopper_merges_participants_and_narrows_time():
    hopper = merged(
        {"Attacker": "he", "Time": "2009-03"},
        {"Attacker": "Jan Kowalski", "Target": "the police", "Time": "2009-03-02"},
        {"Attacker": "Jan Kowalski", "Target": "police"},
    )
    assert (hopper.earliest, hopper.latest) == ("2009-03-02", "2009-03-02")
    people = [(each.role, each.entity.name) for each in hopper.participants if each.role != "Time"]
    assert people == [("Attacker", "Jan Kowalski"), ("Target", "the police")]


def test_a_denial_or_an_allegation_never_becomes_fact():
    assert merged({}, {"realis": "OTHER", "detail": "negated"}).realis == "OTHER"
    hopper = merged(
        {"Target": "Anna"}, {"realis": "OTHER", "detail": "uncertain", "Attacker": "Jan"}
    )
    assert hopper.realis == "ACTUAL"
    assert {each.role: each.realis for each in hopper.participants} == {
        "Target": "ACTUAL",
        "Attacker": "OTHER",
    }


def test_indefinite_descriptions_stay_separate_entities():
    mentions = [mention(100 * n, Target="two men", Attacker="the army") for n in range(2)]
    names = [each.name for each in Summary(Document("d", "", mentions=mentions)).entities]
    assert sorted(names) == ["the army", "two men", "two men"]
