"""Calendar periods and their ISO forms: 2009, 2009-03, 2009-03-02 or a range of two of those."""

from calendar import monthrange
from datetime import date
from functools import reduce
from typing import NamedTuple

from kbpop.document import Mention
from kbpop.ontology import TIME_ROLE

YEAR, MONTH, DAY = 4, 7, 10  # the length of each ISO form


class Period(NamedTuple):
    first: date
    last: date
    precision: int

    @classmethod
    def around(cls, day: date, precision: int = DAY) -> "Period":
        """The day, month or year that holds `day`."""
        if precision == YEAR:
            return cls(date(day.year, 1, 1), date(day.year, 12, 31), YEAR)
        if precision == MONTH:
            last = day.replace(day=monthrange(day.year, day.month)[1])
            return cls(day.replace(day=1), last, MONTH)
        return cls(day, day, DAY)

    @classmethod
    def parse(cls, iso: str) -> "Period":
        first, last = (
            cls.around(date.fromisoformat(f"{end}-01-01"[:DAY]), len(end))
            for end in (iso.partition("/")[0], iso.rpartition("/")[2])
        )
        return first.through(last)

    def through(self, other: "Period") -> "Period":
        """The shortest period that holds both."""
        precision = max(self.precision, other.precision)
        return Period(min(self.first, other.first), max(self.last, other.last), precision)

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last

    def iso(self) -> str:
        first, last = (day.isoformat()[: self.precision] for day in (self.first, self.last))
        return first if first == last else f"{first}/{last}"


def period_of(mention: Mention) -> Period | None:
    values = [a.canonical for a in mention.arguments if a.role == TIME_ROLE and a.canonical]
    return reduce(Period.through, map(Period.parse, values)) if values else None
