"""Dates and date ranges as résumés write them, in English and six other languages."""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from whoknows.facts import Date
from whoknows.language.folding import fold
from whoknows.language.wordlists import any_of

_MONTH_NAMES = (
    "january janurary jan janvier janv januar jänner enero ene janeiro gennaio gen januari",
    "february febuary feburary feb febr février fevrier févr fevr fév fev februar febrero fevereiro febbraio februari",
    "march mar mars märz maerz mär mrz marzo março marco maart mrt",
    "april apr avril avr abril abr aprile",
    "may mai mayo maio maggio mag mei",
    "june jun juin juni junio junho giugno giu",
    "july jul juillet juil juli julio julho luglio lug",
    "august auguest agust aug août aout agosto ago augustus",
    "september sept sep septembre septiembre setiembre setembro settembre set sett",
    "october oct octobre oktober okt octubre outubro out ottobre ott",
    "november nov novembre noviembre novembro",
    "december dec décembre decembre déc dezember dez diciembre dic dezembro dicembre",
)
_SPELLINGS = {name: number for number, names in enumerate(_MONTH_NAMES, start=1) for name in names.split()}
_MONTHS = {fold(name): number for name, number in _SPELLINGS.items()}
_ONGOING = any_of(
    """present,presently,present day,current,currently,now,today,date,ongoing,continuing,till date,till now,to date,
    until now,still working,heute,jetzt,aktuell,dato,laufend,présent,aujourd'hui,aujourd’hui,ce jour,en cours,actuel,
    maintenant,actualidad,actual,actualmente,presente,hoy,ahora,la fecha,atual,atualmente,momento,hoje,oggi,attuale,
    in corso,heden,nu,huidig""".replace("\n    ", "").split(",")
)
_MONTH = rf"{any_of(_SPELLINGS)}(?![^\W\d])\.?"
_YEAR = r"(?:19[4-9]\d|20[0-4]\d)"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_MONTH_NUMBER = r"(?:0?[1-9]|1[0-2])"
_SEASON = r"(?:spring|summer|fall|autumn|winter|early|mid|late|q[1-4]|été|sommer|verano)s?"
_CERTAIN = (
    rf"(?:{_DAY}[ .-]{{1,2}}(?:de |of )?)?{_MONTH}(?: {_DAY}\b)?(?: del?| of)?[ ,/'’‘-]{{0,3}}{_YEAR}"
    rf"|{_MONTH}[ ,-]{{0,2}}['’‘`] ?\d\d"
    rf"|{_YEAR}(?:[-/.]| / )(?:0[1-9]|1[0-2])(?:[-/.][0-3]\d)?(?![\d/]|\.\d)"
    rf"|(?:[0-3]?\d[/.-])?[0-3]?\d(?: ?/ ?|[.-]){_YEAR}"
    rf"|{_SEASON}[ ,-]{{0,3}}(?:of )?(?:{_YEAR}|['’]\d\d)"
    rf"|{_YEAR}/(?:1[3-9]|[2-9]\d)(?!\d)|{_YEAR}"
)
# Alone, "09/21" and "May 21" may be days. At one end of a range they are months.
_SHORT = rf"(?:0\d|1[0-2]) {_YEAR}|(?:[0-3]?\d/)?[0-3]?\d/\d\d|{_MONTH}[ -]?\d\d|{_YEAR} {_MONTH}(?! ?\d)|['’]\d\d"
_MOMENT = rf"(?:{_CERTAIN}|{_SHORT})(?!\d)"
_DASH = r"[-–—‒−‐‑~→>]+"
_UNTIL = r"\b(?:to|until|till|through|thru|bis|à|au|al?|até|hasta|tot|t/m|fino ad?|ad)\b"
_TO = rf" {{0,3}}(?:{_DASH} ?)?(?:{_DASH}|{_UNTIL}) {{0,3}}"
_PERIOD = re.compile(
    rf"(?<![\w/$€£#.@+])(?:"
    rf"(?:(?:from|von|de|du|desde|dal?|van):? )?"
    rf"(?:(?P<began>{_MOMENT})|(?P<bare>{_MONTH}|{_MONTH_NUMBER}(?={_TO}\d\d?[/. ]))(?={_TO}\S))"
    rf"(?:{_TO}(?:\| )?|(?P<columns> \| | )(?:to:? )?)"
    rf"(?:(?P<ended>{_MOMENT})|(?:the |la |o )?(?P<ongoing>{_ONGOING})"
    rf"|(?P<short>(?<!\d-)\d\d|1[3-9]|[2-9]\d|00)(?![/.]\d))"
    rf"|(?:since|seit|depuis|desde|sinds|vanaf|dal|ab) (?P<since>{_MOMENT})"
    rf"|(?P<onwards>{_MOMENT}) onwards?"
    rf"|(?P<single>{_CERTAIN})(?P<dash> ?{_DASH}(?= ?(?:$|[)|])))?"
    rf"|(?P<now>present|current|now|heute|till date)(?= ?(?:$|[)|]))"
    rf")(?![\w%@]|[/.,]\d)",
    re.I,
)
_HAS_DATE = re.compile(r"(?i)\d\d|present|current|now|heute|till date")
_JOINS_A_RANGE = re.compile(rf"{_DASH}| to ")
_LONGEST_RANGE_END = 28
_THREE_NUMBERS = re.compile(rf"\b(\d\d?)([/.-])(\d\d?)\2(?:{_YEAR}|\d\d)\b")


class Extent(StrEnum):
    """How much of a range a period gives. A table or a narrow column can set the two ends apart."""

    RANGE = "range"
    SINGLE = "single"
    OPEN = "open"  # "2019 –"
    NOW = "now"  # "Present"


@dataclass(frozen=True, slots=True)
class Period:
    """A date or a range, with its span in the text. A range with no `ended` is still going on."""

    start: int
    end: int
    extent: Extent
    began: Date | None = None
    ended: Date | None = None


def periods(text: str, *, day_first: bool = False) -> list[Period]:
    """The dates in one line. `day_first` settles 03/04/2021."""
    found: list[Period] = []
    at = 0
    while _HAS_DATE.search(text, at) and (match := _PERIOD.search(text, at)):
        period = _period(match, day_first)
        if period:
            found.append(period)
        at = period.end if period else match.end()
    return found


def range_wraps(line: str, below: str) -> bool:
    """Whether a short line ends a range that the line above began: "June 2019 – July" over "2020"."""
    if len(below) > _LONGEST_RANGE_END or not _HAS_DATE.search(below):
        return False
    tail = line[-_LONGEST_RANGE_END:]
    joined = f"{tail} {below}"
    return any(
        each.start < len(tail) and each.end == len(joined) and _JOINS_A_RANGE.search(joined, each.start)
        for each in periods(joined)
    )


def is_day_first(text: str) -> bool:
    """Whether a document's numeric dates put the day before the month. One that can only be read one way decides."""
    dates = [(int(first), mark, int(second)) for first, mark, second in _THREE_NUMBERS.findall(text)]
    if any(second > 12 for _, _, second in dates):
        return False
    if any(first > 12 or mark == "." for first, mark, _ in dates):
        return True
    # Jobs tend to begin on the first of a month.
    return sum(first == 1 for first, _, _ in dates) > sum(second == 1 for _, _, second in dates)


def is_future(when: Date) -> bool:
    """Whether a month or a year has yet to begin."""
    today = date.today()
    return when > (today.year, today.month)


def is_past(when: Date) -> bool:
    """Whether a month or a year is over."""
    today = date.today()
    return (when.year, when.month or 12) < (today.year, today.month)


def _period(match: re.Match[str], day_first: bool) -> Period | None:
    if match["now"]:
        return Period(*match.span(), Extent.NOW)
    if written := match["since"] or match["onwards"]:
        return Period(*match.span(), Extent.RANGE, _date(written, day_first))
    if match["single"]:
        return _single(match, day_first)
    ended = _date(match["ended"], day_first) if match["ended"] else None
    if match["bare"]:
        return _within_a_year(match, ended)
    began = _date(match["began"], day_first)
    if match["short"]:
        ended = _year_after(began, int(match["short"]))
    is_backwards = ended is not None and ended.year < began.year
    if (match["short"] and (match["columns"] or ended is None)) or (is_backwards and match["columns"]):
        return Period(*match.span("began"), Extent.SINGLE, began)
    if ended and is_backwards:
        began, ended = ended, began
    return Period(*match.span(), Extent.RANGE, began, ended)


def _single(match: re.Match[str], day_first: bool) -> Period:
    # "2009-11" is two years, as the month of a job would not stand alone. "2019-11" can only be a month.
    years = re.fullmatch(r"(\d{4})[-/](\d\d)", match["single"])
    if years and not match["dash"] and (0 < int(years[2]) - int(years[1]) % 100 <= 5 or int(years[2]) > 12):
        began = Date(int(years[1]))
        return Period(*match.span(), Extent.RANGE, began, _year_after(began, int(years[2])) or began)
    return Period(*match.span(), Extent.OPEN if match["dash"] else Extent.SINGLE, _date(match["single"], day_first))


def _within_a_year(match: re.Match[str], ended: Date | None) -> Period | None:
    """As in "May – August 2019"."""
    if ended is None:
        return None
    month = int(match["bare"]) if match["bare"].isdigit() else _MONTHS[fold(match["bare"]).rstrip(".")]
    return Period(*match.span(), Extent.RANGE, Date(ended.year - (0 < ended.month < month), month), ended)


def _year_after(began: Date, digits: int) -> Date | None:
    """The end of "1998–03"."""
    later = (digits - began.year) % 100
    return Date(began.year + later) if later <= 40 else None


def _date(written: str, day_first: bool) -> Date:
    digits = re.findall(r"\d+", written)
    year_at = next((at for at, each in enumerate(digits) if len(each) == 4), len(digits) - 1)
    year = int(digits.pop(year_at))
    if year < 100:
        year += 2000 if year <= date.today().year % 100 + 6 else 1900
    words = re.findall(r"[^\W\d]+", fold(written))
    if words:
        return Date(year, next((_MONTHS[word] for word in words if word in _MONTHS), 0))
    numbers = [int(each) for each in (reversed(digits) if day_first and year_at else digits)]
    return Date(year, next((number for number in numbers if 1 <= number <= 12), 0))
