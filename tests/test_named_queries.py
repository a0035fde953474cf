import pytest

import kbpop
from tests.conftest import NEWS
from tests.helpers import invented_news


def column(kb, query, name, /, **parameters):
    return [row[name] for row in kb.query(query, parameters).rows]


def test_both_stores_give_the_same_answers(empty_neo4j, tmp_path, news):
    with kbpop.KnowledgeBase(empty_neo4j) as server, kbpop.KnowledgeBase(tmp_path) as embedded:
        for kb in (server, embedded):
            kb.ingest(news + invented_news(1, 30))
        for name, query in kbpop.named_queries().items():
            given = {each.name: "Mbeki" for each in query.parameters if each.default is None}
            answer = embedded.query(name, given)
            assert answer.rows, name
            assert answer == server.query(name, given), name


def test_the_questions_get_their_answers(kb):
    kb.ingest(NEWS)
    facts = {(row["who"], row["type"], row["whom"]) for row in kb.query("who-did-what").rows}
    assert ("Police", "Justice.Arrest-Jail", "Daniel Okafor") in facts
    assert "Transaction.Transfer-Money" in column(kb, "unconfirmed-events", "type")
    assert not [fact for fact in facts if "inspector" in fact[2]]

    days = [day for day in column(kb, "timeline", "earliest", name="okafor") if day]
    assert days == sorted(days)
    assert {"2024-03-04", "2024-06-10", "2024-06-20"} <= set(days)
    assert {"Contact.Meet", "Justice.Trial-Hearing"} <= set(column(kb, "planned-events", "type"))
    assert column(kb, "events-by-place", "type", place="leeds") == ["Business.Start-Org"]
    assert column(kb, "events-by-date", "type", until="2009") == ["Business.Start-Org"]
    in_june = column(kb, "events-by-date", "earliest", since="2024-06", until="2024-06-10")
    assert in_june == ["2024-06-10"]
    assert column(kb, "top-entities", "name", limit="1") == ["Daniel Okafor"]


def test_why_two_mentions_were_joined(kb):
    kb.ingest(NEWS)
    (hopper,) = column(kb, "events", "hopper", type="arrest", realis="actual")
    first, second = column(kb, "evidence", "mention", hopper=hopper)
    (edge,) = kb.query("why-joined", {"mention": second}).rows
    assert (edge["first_mention"], edge["second_mention"]) == (first, second)
    assert (edge["type"], edge["trigger"], edge["time"]) == ("match", "match", "unknown")
    assert edge["score"] > 0.5


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("timeline", {}, "--param name="),
        ("events", {"kind": "x"}, "It takes type, realis"),
        ("top-entities", {"limit": "many"}, "whole number"),
    ],
)
def test_wrong_parameters_are_explained(name, given, message):
    with pytest.raises(kbpop.QueryError, match=message):
        kbpop.named_queries()[name].bind(given)
