"""The shipped model, on plain cases and on awkward text."""

import random
import unicodedata

import pytest

import kbpop
from kbpop import Document, Mention
from kbpop.ontology import standard_ontology
from tests.helpers import invented_news


def found(document):
    return {(each.text, each.type) for each in document.mentions}


def only(document, subtype):
    (mention,) = [each for each in document.mentions if each.type == subtype]
    return mention


def test_arguments_get_names_types_and_times(pipeline):
    text = "John Smith robbed a bank. He was arrested in Dublin on Monday."
    arrest = only(pipeline(text, date="2009-03-04"), "Justice.Arrest-Jail")
    assert [(a.role, a.text, a.entity_type, a.canonical) for a in arrest.arguments] == [
        ("Person", "He", "PER", "John Smith"),
        ("Place", "Dublin", "GPE", None),
        ("Time", "Monday", None, "2009-03-02"),
    ]


def test_a_trigger_may_have_two_words_or_two_labels(pipeline):
    assert ("stepped down", "Personnel.End-Position") in found(pipeline("The mayor stepped down."))
    assert found(pipeline("A gunman murdered the judge.")) == {
        ("murdered", "Conflict.Attack"),
        ("murdered", "Life.Die"),
    }


@pytest.mark.parametrize(
    ("text", "realis", "detail"),
    [
        ("The minister resigned on Friday.", "ACTUAL", None),
        ("The minister will resign on Friday.", "OTHER", "future"),
        ("The minister did not resign.", "OTHER", "negated"),
        ("Critics demanded that the minister resign.", "OTHER", "uncertain"),
        ("Workers usually retire at sixty-five.", "GENERIC", None),
    ],
)
def test_realis(pipeline, text, realis, detail):
    mention = only(pipeline(text), "Personnel.End-Position")
    assert (mention.realis, mention.realis_detail) == (realis, detail)


def test_quotes_spaces_and_accents_change_nothing(pipeline):
    def reading(text):
        return [
            (m.type, m.confidence, [a.name for a in m.arguments]) for m in pipeline(text).mentions
        ]

    text = 'Police arrested Ana Bolé in Bogotá. "She didn\'t kill the guard," they said.'
    typed = text.replace("'", "’").replace('"S', "“S").replace('"', "”").replace(" ", "\xa0")
    assert reading(unicodedata.normalize("NFD", typed)) == reading(text)
    assert reading(text)[0][2] == ["Police", "Ana Bolé", "Bogotá"]


def test_hard_wrapping_changes_nothing(pipeline, news):
    for document in news:
        wrapped = document.text.replace(" the ", "\nthe ").replace(" in ", " in\n")
        plain, broken = (pipeline(text).mentions for text in (document.text, wrapped))
        assert [(m.start, m.type, m.hopper, [a.name for a in m.arguments]) for m in plain] == [
            (m.start, m.type, m.hopper, [a.name for a in m.arguments]) for m in broken
        ]


@pytest.mark.parametrize("joint", [". ", ", and ", " "])
def test_nothing_is_dropped_from_a_long_text_or_an_endless_sentence(pipeline, joint):
    text = joint.join(["Police arrested the driver near the old market"] * 1300)
    arrests = [each for each in pipeline(text).mentions if each.type == "Justice.Arrest-Jail"]
    assert len(arrests) >= (1300 if joint == ". " else 1280)
    assert arrests[-1].start == text.rindex("arrested")


@pytest.mark.parametrize("seed", range(25))
def test_spans_slice_back_and_keep_to_the_ontology(pipeline, seed):
    chance = random.Random(seed)
    noise = [
        "😀",
        "é",
        "e\u0301",
        "İ",
        "ß",
        "\r\n",
        "\n\n",
        "\0",
        "\u200b",
        "\x85",
        "[SEP]",
        "北京",
        "x" * 300,
    ]
    words = invented_news(seed, 1, sentences=chance.randrange(1, 30))[0].text.split()
    for _ in range(chance.randrange(20)):
        place = chance.randrange(len(words))
        words[place] += chance.choice(["", " "]) + chance.choice(noise)
    document, ontology = pipeline(" ".join(words), date="2024-05-08"), standard_ontology()
    assert len({(m.start, m.end, m.type) for m in document.mentions}) == len(document.mentions)
    for mention in document.mentions:
        for span in (mention, *mention.arguments):
            assert document.text[span.start : span.end] == span.text != ""
            assert mention.sentence_start <= span.start < span.end <= mention.sentence_end
            assert 0 < span.confidence <= 1
        for argument in mention.arguments:
            assert argument.role in ontology.subtypes[mention.type]
            assert argument.entity_type in (ontology.roles[argument.role] or [None])


@pytest.mark.parametrize("text", ["", " \n", ".", "\0", "\u200b", "died", "Paris", "x" * 100_000])
def test_next_to_no_text(pipeline, text):
    assert found(pipeline(text)) <= {("died", "Life.Die")}


def test_workers_give_the_same_results_in_order(pipeline):
    documents = invented_news(3, 600, sentences=1)
    assert list(pipeline.pipe(documents, workers=2)) == [pipeline(each) for each in documents]


def test_given_mentions_keep_their_span_type_and_realis():
    text = "Anna Kowalski was arrested. The arrest was wrong. Two died."
    given = [
        Mention(s, e, text[s:e], "Justice.Arrest-Jail", "OTHER") for s, e in ((18, 24), (32, 38))
    ]
    document = kbpop.Pipeline(given_mentions=True)(Document("d", text, mentions=given))
    assert [(m.text, m.realis, m.hopper) for m in document.mentions] == [
        ("arrest", "OTHER", "h1")
    ] * 2
    assert [each.text for each in document.mentions[0].arguments] == ["Anna Kowalski"]
    assert given[0].arguments == []


def test_a_missing_model_is_explained(tmp_path):
    with pytest.raises(kbpop.ModelError, match=r"config\.json is missing"):
        kbpop.Pipeline(tmp_path)
