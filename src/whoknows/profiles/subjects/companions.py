"""The features by which the model judges whether a candidate is a subject beside one who is."""

from collections.abc import Iterator

from whoknows.profiles.subjects.candidates import NAMING_LABELS, NameCandidate
from whoknows.profiles.subjects.genres import Genre

_LIKELIHOODS = (0.003, 0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97)


def companion_features(candidate: NameCandidate, likelihood: float, chosen: NameCandidate, genre: Genre) -> list[str]:
    """`likelihood` is the first model's, which sums up all that does not bear on the two together."""
    around = candidate.surroundings[candidate.main]
    relations = set(_relations(candidate, chosen.main, chosen))
    if not relations:
        elsewhere = {each for at in range(len(chosen.mentions)) for each in _relations(candidate, at, chosen)}
        relations = {f"elsewhere {each}" for each in elsewhere} or {"unrelated"}
        relations.add(f"apart {chosen.surroundings[chosen.main].label in NAMING_LABELS}")
    signs = {
        *relations,
        f"label {around.label}",
        f"heading {around.heading}",
        f"form {candidate.mentions[candidate.main].form}",
    }
    crossed = {f"{sign} / {by}" for sign in signs for by in (genre, candidate.kind, f"{genre} {candidate.look}")}
    above = {f"above {each}" for each in _LIKELIHOODS if likelihood > each}
    claims = {*candidate.claims, *(f"chosen {claim} {genre}" for claim in chosen.claims - candidate.claims)}
    return sorted(
        {
            "bias",
            genre.value,
            f"looks {chosen.kind} {candidate.look}",
            f"labels {chosen.surroundings[chosen.main].label} {around.label}",
            *signs,
            *crossed,
            *above,
            *claims,
        }
    )


def _relations(candidate: NameCandidate, at: int, chosen: NameCandidate) -> Iterator[str]:
    """How a candidate's mentions stand to one mention of the chosen."""
    other, theirs = chosen.mentions[at], chosen.surroundings[at]
    placed = list(zip(candidate.mentions, candidate.surroundings, strict=True))
    for mention, around in [each for each in placed if each[0].row == other.row] or placed:
        if mention.row == other.row:
            later = around if mention.start > other.start else theirs
            yield from (f"same line {around.own_line} {around.label}", f"joined by {later.before[0]} {around.own_line}")
            yield f"same sides {around.after[0] == theirs.after[0]} {around.next_phrase == theirs.next_phrase}"
            yield f"same line, then {later.next_phrase} {later.after[0] in '$,('}"
        elif around.pattern == theirs.pattern:
            is_alike = around.after[0] == theirs.after[0] or around.next_phrase == theirs.next_phrase == "verb"
            yield f"same pattern {around.own_line} {around.prominence != 'plain'} {is_alike}"
            yield f"same neighbours {around.below == theirs.below} {around.heading == theirs.heading} {is_alike}"
            yield f"same pattern, below {around.below}"
            yield f"same pattern, rows {min(other.row, 3)} {min(abs(mention.row - other.row), 2)} {around.prominence}"
            if around.column:
                yield "same column"
