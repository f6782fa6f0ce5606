"""An answer as a spreadsheet with a row for each person and a column for each condition."""

from whoknows.answers.spreadsheet import as_csv
from whoknows.assistant import Assistant
from whoknows.types import Answer, Row
from whoknows.web.grids import requirements_grid, verdict


def people_csv(assistant: Assistant, answer: Answer, *, with_near_misses: bool) -> str:
    """A condition's cell holds the quote that shows it."""
    matches = [*answer.matches, *(answer.related if with_near_misses else [])]
    ids = [match.person.id for match in matches]
    headlines = {each.person.id: each for each in assistant.headlines(ids)}
    if answer.grid and not with_near_misses:
        grid = answer.grid
    elif answer.conditions:
        grid = requirements_grid(assistant, answer.conditions, ids).rows
    else:
        grid = [Row("quote", [next(iter(match.quotes), None) for match in matches])]
    rows = [
        (
            *(match.person.name, headline.title, headline.employer, headline.place),
            *("fits" if number < len(answer.matches) and not match.missing else "falls short", match.why),
            "; ".join(match.missing) or match.reason,
            *(_cell(row, number) for row in grid),
            "; ".join(match.person.sources),
        )
        for number, match in enumerate(matches)
        if (headline := headlines.get(match.person.id))
    ]
    labels = [row.label for row in grid]
    return as_csv(["name", "title", "employer", "place", "result", "why", "missing", *labels, "sources"], rows)


def _cell(row: Row, person: int) -> str:
    state, quote = verdict(row, person)
    if quote is None:
        return state
    if quote.correction:
        return f"Your correction: {quote.correction}"
    return quote.text if state == "met" else f"Possible: {quote.text}"
