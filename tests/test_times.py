import random
from datetime import date

import pytest

from kbpop.extract.time_phrases import Setting, resolve
from kbpop.periods import Period

WEDNESDAY = date(2009, 3, 4)
PAST, AHEAD = -1, 1


def iso(phrase, direction=PAST, written=WEDNESDAY, story=None):
    period = resolve(phrase, Setting(written, story and Period.parse(story), direction))
    return period and period.iso()


@pytest.mark.parametrize(
    ("phrase", "direction", "value"),
    [
        ("Monday", PAST, "2009-03-02"),
        ("Monday", AHEAD, "2009-03-09"),
        ("Wednesday evening", PAST, "2009-03-04"),
        ("last Wednesday", PAST, "2009-02-25"),
        ("Friday of next week", AHEAD, "2009-03-13"),
        ("late yesterday", PAST, "2009-03-03"),
        ("yesterday at 1400 local time", PAST, "2009-03-03"),
        ("10 a.m. tomorrow", AHEAD, "2009-03-05"),
        ("last week", PAST, "2009-02-23/2009-03-01"),
        ("the weekend", PAST, "2009-02-28/2009-03-01"),
        ("next month", AHEAD, "2009-04"),
        ("two years ago", PAST, "2007"),
        ("twenty-five years ago", PAST, "1984"),
        ("December", PAST, "2008-12"),
        ("December", AHEAD, "2009-12"),
        ("May 15 last year", PAST, "2008-05-15"),
        ("June 6th, 1944", PAST, "1944-06-06"),
        ("29th and 30th June 2007", PAST, "2007-06-29/2007-06-30"),
        ("November to February 2004", PAST, "2003-11/2004-02"),
        ("2011–12", PAST, "2011/2012"),
        ("1999-00", PAST, "1999/2000"),
        ("2008-03", PAST, "2008-03"),
        ("the 1980s", PAST, "1980/1989"),
        ("2001-09-11", PAST, "2001-09-11"),
        ("25/12/2008", PAST, "2008-12-25"),
        ("03/04/2008", PAST, None),
        ("February 30", PAST, None),
        ("two days before the election in May", PAST, None),
        ("44 BC", PAST, None),
        ("9999 years ago", PAST, None),
        ("recently", PAST, None),
    ],
)
def test_phrases(phrase, direction, value):
    assert iso(phrase, direction) == value


def test_phrases_that_count_from_the_story():
    assert iso("the following day", story="1999-12-31") == "2000-01-01"
    assert iso("three years later", story="1990-05") == "1993"
    assert iso("the following day", story="1999") is None


@pytest.mark.parametrize("phrase", ["Monday", "yesterday", "last year", "3 May", "two days ago"])
def test_an_undated_document_gets_no_invented_date(phrase):
    assert iso(phrase, written=None) is None


def test_any_jumble_gives_a_sound_period_or_none():
    chance = random.Random(0)
    words = "last next the of to and - , may feb 29 31 0 2009 1999 757 friday week".split()
    words += "year day ago later a 5pm that".split()
    for _ in range(5000):
        phrase = " ".join(chance.choices(words, k=chance.randrange(1, 6)))
        written = chance.choice([None, WEDNESDAY, date.min, date.max])
        if value := iso(
            phrase, chance.choice([-1, 0, 1]), written, chance.choice([None, "2000-02"])
        ):
            period = Period.parse(value)
            assert period.first <= period.last
            assert period.iso() == value
