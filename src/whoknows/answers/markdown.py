"""An answer as Markdown with numbered citations. Text from documents and questions stays text."""

import re

from whoknows.types import Answer, Match, Quote, Row, Tally

NOT_STATED, POSSIBLE, WISHED_FOR = "not stated", "possible", "wished for"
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
    quotes += [quote for row in answer.grid for at in range(len(row.cells)) for quote in cell_quotes(row, at)]
    quotes += [tally.quote for tally in answer.tallies if tally.quote]
    quotes += [quote for match in answer.related for quote in match.quotes]
    return {quote: number for number, quote in enumerate(dict.fromkeys(quotes), start=1)}


def cell_quotes(row: Row, column: int) -> list[Quote]:
    """All that one cell rests on, whether it is met or only possible."""
    if row.quotes and row.quotes[column]:
        return row.quotes[column]
    quote = row.cells[column] or (row.possible[column] if row.possible else None)
    return [quote] if quote else []


def location(quote: Quote) -> str:
    """A quote's file, and its page if it has one."""
    return quote.source + f", page {quote.page}" * (quote.page is not None)


def display_name(match: Match) -> str:
    """A person's name, marked if it is only a file's."""
    return match.person.name + " (unnamed)" * (not match.person.named)


def render(answer: Answer) -> str:
    """The whole answer."""
    numbers = citations(answer)
    blocks = [escape(answer.summary), "\n".join(_tally(tally, numbers) for tally in answer.tallies)]
    if answer.grid:
        blocks += [_table(answer, numbers), "\n".join(f"- [{n}] {_cited(quote)}" for quote, n in numbers.items())]
    else:
        blocks.append("\n".join(_person(match, numbers) for match in answer.matches))
    if answer.related:
        is_a_choice = answer.status == "unclear" and not any(match.reason for match in answer.related)
        heading = "Which one?" if is_a_choice else "Related, but not counted:"
        blocks += [heading, "\n".join(_person(match, numbers) for match in answer.related)]
    return "\n\n".join(filter(None, [*blocks, *map(escape, answer.notes)]))


def _person(match: Match, numbers: dict[Quote, int]) -> str:
    remark = match.reason or match.why
    lines = [f"- **{escape(display_name(match))}**" + (f": {escape(remark)}" if remark else "")]
    return "\n".join(lines + [f"  - {_cited(quote)} [{numbers[quote]}]" for quote in match.quotes])


def _tally(tally: Tally, numbers: dict[Quote, int]) -> str:
    line = f"- {escape(tally.value)}: {tally.people:,}"
    return f"{line}, as in {_cited(tally.quote)} [{numbers[tally.quote]}]" if tally.quote else line


def _cited(quote: Quote) -> str:
    if quote.correction:
        return f"Your correction: {escape(quote.correction)}"
    return f"“{escape(quote.text)}” ({escape(location(quote))})"


def _table(answer: Answer, numbers: dict[Quote, int]) -> str:
    rows = [["", *(escape(display_name(match)) for match in answer.matches)], ["---"] * (len(answer.matches) + 1)]
    for row in answer.grid:
        label = escape(row.label) if row.required else f"{escape(row.label)} ({WISHED_FOR})"
        rows.append([label, *(_cell(row, column, numbers) for column in range(len(row.cells)))])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cell(row: Row, column: int, numbers: dict[Quote, int]) -> str:
    marks = "".join(f"[{numbers[quote]}]" for quote in cell_quotes(row, column))
    value = escape((row.values[column] if row.values else None) or "")
    if not marks:
        return NOT_STATED
    if row.cells[column]:
        return f"{value or '✓'} {marks}"
    return f"{POSSIBLE}: {value} {marks}" if value else f"{POSSIBLE} {marks}"
