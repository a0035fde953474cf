"""English time phrases as calendar periods. A phrase that nothing settles gives None."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from kbpop.periods import DAY, MONTH, YEAR, Period

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_WEEKDAYS = "mon tue wed thu fri sat sun".split()
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
).split()
_COUNTS = {word: count for count, word in enumerate(_NUMBERS)} | {"a": 1, "an": 1}
_COUNTS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_HOLIDAYS = {
    "christmas eve": "december 24",
    "christmas day": "december 25",
    "boxing day": "december 26",
    "new year's eve": "december 31",
    "new year's day": "january 1",
    "halloween": "october 31",
}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_ORDINAL = r"(?:st|nd|rd|th)?"
_DAYS = (
    rf"(?P<day>[0-3]?\d){_ORDINAL}"
    rf"(?: ?(?:-|to|and|through) ?(?:the )?(?P<last_day>[0-3]?\d){_ORDINAL})?\b"
)
_YEAR = r"(?P<year>1\d{3}|20\d\d)"
_YEAR_AFTER_MONTH = r"(?:,? ?(?:of |in )?(?P<year>[12]\d{3}|[3-9]\d\d)\b)?"
_UNIT = r"(?P<unit>day|week|weekend|month|year|decade)"
_PART_OF_DAY = r"(?:morning|afternoon|evening|night)"
_CLOCK = re.compile(
    r"\b\d{1,2}(?:[:.]\d\d){0,2} ?[ap]\.?m\b\.?|\b\d{1,2}:\d\d(?::\d\d)?"
    r"|\b\d{4} ?(?:utc|gmt|hours|local)\b|\b(?:noon|midday|midnight|o'clock)\b"
)
_RANGE = re.compile(r" (?:to|until|through|and|-) |(?<=\d)-(?=[a-z])")
_STATED = re.compile(
    rf"\b(?:(?:\d\d?\s+)?{_MONTH}(?:\s+\d\d?)?,?\s+)?{_YEAR}\b(?![.,]?\d)", re.IGNORECASE
)
_PUNCTUATION = str.maketrans("–—’", "--'")


@dataclass(frozen=True)
class Setting:
    written: date | None
    story: Period | None
    """The time that the text last spoke of."""
    direction: int
    """1 if the event lies ahead of the writer, -1 if behind, 0 if unknown."""


def resolve(phrase: str, setting: Setting) -> Period | None:
    text = _CLOCK.sub("@", " ".join(phrase.lower().translate(_PUNCTUATION).split()))
    for holiday, day in _HOLIDAYS.items():
        text = text.replace(holiday, day)
    # No calendar has February 30, or a year before 1.
    with suppress(ValueError, OverflowError):
        return _range(text, setting) or _single(text, setting)
    return None


def stated_dates(text: str) -> list[tuple[int, Period]]:
    """The dates in a text that state their year, each with its offset."""
    found = ((at.start(), resolve(at[0], Setting(None, None, 0))) for at in _STATED.finditer(text))
    return [(start, period) for start, period in found if period]


def _range(text: str, setting: Setting) -> Period | None:
    sides = _RANGE.split(text)
    if len(sides) != 2 or not (last := _single(sides[1], setting)):
        return None
    # "March to May 2009": the first side takes its year from the second.
    if _CALENDAR_WORD.search(sides[0]):
        setting = Setting(last.last, None, -1) if re.search(_YEAR, sides[1]) else setting
    first = _single(sides[0], setting)
    return first.through(last) if first and first.first <= last.last else None


def _single(text: str, setting: Setting) -> Period | None:
    for pattern, rule in _RULES:
        if found := pattern.search(text):
            return rule(found, setting)
    return None


def _shifted(base: Period, unit: str, count: int) -> Period | None:
    """The day, week, month or year that lies `count` of them from `base`."""
    needed = {"year": YEAR, "decade": YEAR, "month": MONTH}.get(unit, DAY)
    if Period.around(base.first, needed).last < base.last:
        return None
    if unit in ("week", "weekend"):
        sunday = base.first + timedelta(6 - base.first.weekday() + 7 * count)
        return Period(sunday - timedelta(6 if unit == "week" else 1), sunday, DAY)
    steps = {"day": (0, 1), "month": (1, 0), "year": (12, 0), "decade": (120, 0)}[unit]
    moved = base.first + relativedelta(months=steps[0] * count, days=steps[1] * count)
    return Period.around(moved, needed)


def _from_writing(setting: Setting, unit: str, count: int) -> Period | None:
    return _shifted(Period.around(setting.written), unit, count) if setting.written else None


def _from_story(setting: Setting, unit: str, count: int) -> Period | None:
    return _shifted(setting.story, unit, count) if setting.story else None


def _direction(text: str, setting: Setting) -> tuple[int, bool]:
    """Which way to look, and whether the phrase itself says so."""
    if re.search(r"\b(last|past)\b(?! (day|week|night))", text):
        return -1, True
    if re.search(r"\b(next|coming)\b", text):
        return 1, True
    return setting.direction, False


def _nearest(options: list[Period], day: date, direction: int, strictly: bool) -> Period:
    """The period nearest to a day on one side of it."""

    def cost(option: Period) -> float:
        gap = max((option.first - day).days, 0) + min((option.last - day).days, 0)
        if strictly:
            return abs(gap) if gap * direction > 0 else float("inf")
        # Tense can mislead, so a date just on the wrong side beats one nearly a year away.
        return abs(gap) * (12 if gap * direction < 0 else 1)

    return min(options, key=cost)


def _calendar(found: re.Match[str], setting: Setting) -> Period | None:
    parts, text = found.groupdict(), found.string
    month = _MONTHS.index(parts["month"][:3]) + 1

    def in_year(year: int) -> Period:
        if not parts.get("day"):
            return Period.around(date(year, month, 1), MONTH)
        days = (int(parts["day"]), int(parts["last_day"] or parts["day"]))
        return Period(date(year, month, days[0]), date(year, month, max(days)), DAY)

    if parts["year"]:
        return in_year(int(parts["year"]))
    for pattern, rule in _YEAR_RULES:
        if year_phrase := pattern.search(text):
            year = rule(year_phrase, setting)
            return in_year(year.first.year) if year else None
    if setting.written and not re.search(r"\b(that|following|previous)\b", text):
        options = []
        for near_year in range(setting.written.year - 1, setting.written.year + 2):
            with suppress(ValueError):
                options.append(in_year(near_year))
        return _nearest(options, setting.written, *_direction(text, setting))
    story_year = _from_story(setting, "year", 0)
    if not (story_year and setting.story):
        return None
    period = in_year(story_year.first.year)
    if "following" in text and period.first <= setting.story.last:
        return in_year(story_year.first.year + 1)
    return period


def _numeric(found: re.Match[str], setting: Setting) -> Period | None:
    first, second, third = map(int, found.groups())
    if first > 31:
        return Period.around(date(first, second, third))
    if third < 1000 or (first != second and max(first, second) <= 12):
        return None  # 03/04/2021 is March to some writers and April to others
    return Period.around(date(third, min(first, second), max(first, second)))


def _years(found: re.Match[str], setting: Setting) -> Period:
    first = found["year"]
    last = found.groupdict().get("last") or first
    last_year = int(first[: -len(last)] + last)
    if last_year < int(first):
        last_year = max(int(first), last_year + 100 * (len(last) == 2))
    return Period(date(int(first), 1, 1), date(last_year, 12, 31), YEAR)


def _year_and_month(found: re.Match[str], setting: Setting) -> Period:
    year, month = int(found["year"]), int(found["month"])
    if month == year % 100 + 1:  # the season 2011-12
        return Period(date(year, 1, 1), date(year + 1, 12, 31), YEAR)
    return Period.around(date(year, month, 1), MONTH)


def _decade(found: re.Match[str], setting: Setting) -> Period:
    return Period(date(int(found[1]), 1, 1), date(int(found[1]) + 9, 12, 31), YEAR)


def _weekday(found: re.Match[str], setting: Setting) -> Period | None:
    text, weekday = found.string, _WEEKDAYS.index(found[1][:3])
    if not setting.written or re.search(r"\b(every|each|following|previous|that)\b", text):
        return None
    if week := re.search(r"\b(last|next) week\b", text):
        days = weekday - setting.written.weekday() + (7 if week[1] == "next" else -7)
    else:
        direction, strictly = _direction(text, setting)
        ahead = (weekday - setting.written.weekday()) % 7
        if ahead == 0:
            days = 7 * direction * strictly
        else:
            days = ahead if direction > 0 or (direction == 0 and ahead == 1) else ahead - 7
    return Period.around(setting.written + timedelta(days))


def _counted(found: re.Match[str], setting: Setting) -> Period | None:
    count = sum(_COUNTS.get(word) or int(word) for word in re.split("[ -]", found["count"]))
    way = found["way"]
    count *= 1 if way in ("later", "from now") else -1
    base = _from_writing if way in ("ago", "from now") else _from_story
    return base(setting, found["unit"], count)


def _this_unit(found: re.Match[str], setting: Setting) -> Period | None:
    count = {"last": -1, "next": 1}.get(found["which"], 0)
    if found["unit"] == "decade":
        return None
    if found["unit"] == "weekend" and setting.written and count == 0:
        behind = setting.direction < 0 or "past" in found["which"]
        count = -(behind and setting.written.weekday() < 5)
    return _from_writing(setting, found["unit"], count)


def _that_unit(found: re.Match[str], setting: Setting) -> Period | None:
    count = {"following": 1, "next": 1, "previous": -1}.get(found["which"], 0)
    return _from_story(setting, found["unit"] or "day", count)


def _season(found: re.Match[str], setting: Setting) -> Period | None:
    """The year alone, since the months depend on the hemisphere."""
    if not setting.written:
        return None
    middle = {"spring": 4, "summer": 7}.get(found[2], 10) - setting.written.month
    count = {"last": -(middle > -2), "next": middle < 2, "this": 0}[found[1]]
    return _from_writing(setting, "year", count)


def _days_away(count: int) -> "_Rule":
    return lambda _, setting: _from_writing(setting, "day", count)


def _hour_of_story(found: re.Match[str], setting: Setting) -> Period | None:
    return _from_story(setting, "day", 0)


def _unsettled(found: re.Match[str], setting: Setting) -> None:
    return None


_Rule = Callable[[re.Match[str], Setting], Period | None]


def _compiled(*rules: tuple[str, _Rule]) -> list[tuple[re.Pattern[str], _Rule]]:
    return [(re.compile(rf"(?<![\w'])(?:{pattern})(?!\w)"), rule) for pattern, rule in rules]


_COUNT = rf"(?P<count>\d+|(?:(?:twenty|thirty|forty|fifty|sixty)[ -])?(?:{'|'.join(_COUNTS)}))"
_CALENDAR_WORD = re.compile(rf"\b{_MONTH}")
_YEAR_RULES = _compiled(
    (_YEAR, _years),
    (r"(?P<which>that|same|following|previous|(?<=the )next) (?P<unit>year)", _that_unit),
    (r"(?P<which>last|this|next) (?P<unit>year)", _this_unit),
    (rf"{_COUNT} (?P<unit>year)s? (?P<way>ago|later|earlier)", _counted),
)
# The first rule that matches decides.
_RULES = _compiled(
    (r"(?:the )?day before yesterday", _days_away(-2)),
    (r"(?:the )?day after tomorrow", _days_away(2)),
    (rf"{_COUNT} {_UNIT}s? (?P<way>before)$", _counted),
    # The date that these name is not the event's.
    (rf"{_UNIT}s? (?:before|after|prior to|ahead of)|b\.?c\.?e?", _unsettled),
    (r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})", _numeric),
    (rf"{_DAYS} (?:of )?{_MONTH}{_YEAR_AFTER_MONTH}", _calendar),
    (rf"{_MONTH} ?(?:the )?{_DAYS}{_YEAR_AFTER_MONTH}", _calendar),
    (rf"{_MONTH}{_YEAR_AFTER_MONTH}", _calendar),
    (rf"{_YEAR}-(?P<month>0[1-9]|1[0-2])", _year_and_month),
    (r"(1\d\d0|20\d0)'?s", _decade),
    (rf"{_YEAR}(?: ?[-/] ?(?P<last>\d{{4}}|\d\d))?(?! years)", _years),
    (rf"{_COUNT} {_UNIT}s? (?P<way>ago|later|earlier|from now)", _counted),
    (r"yesterday|last night", _days_away(-1)),
    (r"tomorrow", _days_away(1)),
    (r"(mon|tues|wednes|thurs|fri|satur|sun)day", _weekday),
    (rf"today|tonight|this {_PART_OF_DAY}", _days_away(0)),
    (
        rf"(?P<which>that|same|following|previous|(?<=the )next) (?:{_UNIT}|{_PART_OF_DAY})",
        _that_unit,
    ),
    (r"the (?:last|past) (?:week|month|year)", _unsettled),
    (rf"(?P<which>last|this|next|this past|the(?= weekend)) {_UNIT}", _this_unit),
    (rf"(?:start|beginning|end) of (?P<which>the) {_UNIT}$", _this_unit),
    (r"(last|this|next) (spring|summer|autumn|fall)", _season),
    (r"^(?P<year>[3-9]\d\d)$", _years),
    (rf"@|(?:earlier|later) in the day|(?:the|early|late) {_PART_OF_DAY}$", _hour_of_story),
)
