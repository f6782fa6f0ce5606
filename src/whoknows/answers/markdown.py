"""An answer as Markdown with numbered citations. Text from documents and questions stays text."""

import re

from whoknows.answers.wording import NOT_STATED
from whoknows.types import Answer, Match, Quote

_ALWAYS_MARKUP = r"\\`*\[\]<>|~$"
_MAY_BE_MARKUP = re.compile(rf"[{_ALWAYS_MARKUP}_&:]")  # Far quicker to rule out than the pattern below.
_MARKUP = re.compile(rf"[{_ALWAYS_MARKUP}]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#+=-]|(?<=\w):(?=//)")


def escape(text: str) -> str:
    """One line that Markdown shows as it is."""
    line = " ".join(text.split())
    is_plain = line[:1].isalnum() and not _MAY_BE_MARKUP.search(line)
    return line if is_plain else _MARKUP.sub(r"\\\g<0>", line)


def citations(answer: Answer) -> dict[Quote, int]:
    """The number of each quote, in the order in which every front end shows them."""
    quotes = [quote for match in answer.matches for quote in match.quotes]
    quotes += [cell for row in answer.grid for cell in row.cells if cell]
    quotes += [quote for match in answer.related for quote in match.quotes]
    return {quote: number for number, quote in enumerate(dict.fromkeys(quotes), start=1)}


def location(quote: Quote) -> str:
    """A quote's file, and its page if it has one."""
    return quote.source + f", page {quote.page}" * (quote.page is not None)


def display_name(match: Match) -> str:
    """A person's name, marked if it is only a file's."""
    return match.person.name + " (unnamed)" * (not match.person.named)


def render(answer: Answer) -> str:
    """The whole answer."""
    numbers = citations(answer)
    blocks = [escape(answer.summary), "\n".join(f"- {escape(each.value)}: {each.people:,}" for each in answer.tallies)]
    if answer.grid:
        blocks += [_table(answer, numbers), "\n".join(f"- [{n}] {_cited(quote)}" for quote, n in numbers.items())]
    else:
        blocks.append("\n".join(_person(match, numbers) for match in answer.matches))
    if answer.related:
        heading = "Which one?" if answer.status == "unclear" else "Related, but not counted:"
        blocks += [heading, "\n".join(_person(match, numbers) for match in answer.related)]
    return "\n\n".join(filter(None, [*blocks, *map(escape, answer.notes)]))


def _person(match: Match, numbers: dict[Quote, int]) -> str:
    remark = match.reason or match.why
    lines = [f"- **{escape(display_name(match))}**" + (f": {escape(remark)}" if remark else "")]
    return "\n".join(lines + [f"  - {_cited(quote)} [{numbers[quote]}]" for quote in match.quotes])


def _cited(quote: Quote) -> str:
    return f"“{escape(quote.text)}” ({escape(location(quote))})"


def _table(answer: Answer, numbers: dict[Quote, int]) -> str:
    rows = [["", *(escape(display_name(match)) for match in answer.matches)], ["---"] * (len(answer.matches) + 1)]
    for row in answer.grid:
        values = row.values or [None] * len(row.cells)
        cells = (
            f"{escape(value or '')} [{numbers[cell]}]" if cell else NOT_STATED
            for cell, value in zip(row.cells, values, strict=True)
        )
        rows.append([escape(row.label), *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
