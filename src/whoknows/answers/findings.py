"""What retrieval found, before it is put into words."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from whoknows.types import Match, Row, Tally


class Basis(StrEnum):
    """What the matches rest on."""

    WORDS = "words"
    MEANING = "meaning"
    FACT = "fact"
    READER = "reader"


@dataclass
class Findings:
    """`matches` are cut to the limit; `total` and `ids` (which are capped only generously) are not."""

    matches: list[Match] = field(default_factory=list)
    related: list[Match] = field(default_factory=list)
    total: int = 0
    ids: list[str] = field(default_factory=list)
    basis: Basis = Basis.WORDS
    values: list[str] = field(default_factory=list)
    grid: list[Row] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    respellings: dict[str, str] = field(default_factory=dict)

    def cut_to(self, limit: int | None) -> "Findings":
        """The same with at most `limit` matches, and a column of the grid for each."""
        grid = [Row(row.label, row.cells[:limit], row.values[:limit]) for row in self.grid]
        return replace(self, matches=self.matches[:limit], grid=grid)


@dataclass(frozen=True)
class Population:
    """Whom an answer is about. `names` are those of the people in the query, by id."""

    people: int
    unread_files: int
    names: dict[str, str]
