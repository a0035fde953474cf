"""A document's date, as people write it."""

import re
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser

from kbpop.errors import InputError


@lru_cache(maxsize=4096)
def parse_date(value: str) -> str:
    """The ISO day that `value` names. Nothing is guessed and nothing comes from the clock."""
    text = str(value).strip()
    orders = [False] if re.match(r"\d{4}", text) else [False, True]
    # A part that the text leaves out shows as a difference between two defaults.
    defaults = (datetime(2000, 1, 1), datetime(2004, 3, 3))
    try:
        days: set[date] = {
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in defaults
            for day_first in orders
        }
    except (ValueError, OverflowError):
        raise InputError(f"{text[:40]!r} is not a date. Write it as YYYY-MM-DD.") from None
    if len(days) > 1 or not re.search(r"\d{4}", text):
        raise InputError(
            f"The date {text[:40]!r} could be more than one day. Write it as YYYY-MM-DD."
        )
    return days.pop().isoformat()
