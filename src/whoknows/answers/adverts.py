"""Answers to a pasted advert or abstract, and to its conditions once they are edited."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.answers.drafts import counted, draft, in_quotation_marks
from whoknows.answers.grids import grid_reply
from whoknows.answers.labels import listed
from whoknows.answers.turn import Reply, Turn
from whoknows.errors import InvalidError
from whoknows.query import About, Prefer, all_of, check_size, conjuncts, parse_query
from whoknows.questions.adverts import Advert, Requirement, compile_advert
from whoknows.questions.characteristics import in_tree
from whoknows.retrieval.screening.candidates import is_firm, screen
from whoknows.types import Condition, Status

MOST_REQUIREMENTS = 60
_LONGEST_NEED = 2000


def advert_reply(turn: Turn) -> Reply:
    """The grid, with a note on every line that is not in it."""
    advert = compile_advert(turn.request.text)
    requirements, notes = _fair(advert.requirements)
    requirements, left_out = _within_limits(requirements)
    notes += _notes(advert) + (
        [f"Left out, as there are too many: {in_quotation_marks(left_out)}."] if left_out else []
    )
    about = ". ".join(sentence.rstrip(".") for sentence in advert.about)[:_LONGEST_NEED]
    if not about and all(map(is_firm, requirements)):
        summary = "No requirement was found in that. Paste the part that lists them, or ask a question."
        status: Status = "declined" if any(each.characteristic for each in advert.set_aside) else "unclear"
        return Reply(draft(turn, status, "An advert with no requirements", summary, notes), [], turn.request)
    turn = replace(turn, request=replace(turn.request, most_shown=advert.most))
    kind = "An abstract" if advert.is_abstract else f"An advert for “{advert.role}”" if advert.role else "An advert"
    found = screen(turn.evaluator, requirements, about)
    return grid_reply(turn, requirements, found, _reading(kind, requirements), notes)


def screen_reply(turn: Turn, conditions: Sequence[Condition] | str) -> Reply:
    """The grid for conditions that a caller gives, and for the request's people if it has any."""
    requirements, notes = _fair(_requirements(conditions))
    if not requirements and not notes:
        raise InvalidError("There are no conditions to check. Give at least one.")
    if len(requirements) > MOST_REQUIREMENTS:
        raise InvalidError(f"A grid has at most {MOST_REQUIREMENTS} conditions, and these are {len(requirements)}.")
    check_size(all_of(each.tree for each in requirements))
    if not requirements:
        return Reply(draft(turn, "declined", "Conditions that cannot be used", notes[0]), [], turn.request)
    people = turn.snapshot.keys_of(turn.request.people) if turn.request.people else None
    is_any_required = any(each.required and not is_firm(each) for each in requirements)
    about = ". ".join(each.label for each in requirements if not is_firm(each))[:_LONGEST_NEED]
    found = screen(turn.evaluator, requirements, about if is_any_required or people is None else "", people)
    return grid_reply(turn, requirements, found, _reading("A grid", requirements), notes)


def _requirements(conditions: Sequence[Condition] | str) -> list[Requirement]:
    if isinstance(conditions, str):
        parts = [(part.part if isinstance(part, Prefer) else part, part) for part in conjuncts(parse_query(conditions))]
        return [Requirement(tree.label(), tree, tree is part) for tree, part in parts]
    trees = [tree.part if isinstance(tree := parse_query(each.query), Prefer) else tree for each in conditions]
    return [
        Requirement(each.label or tree.label(), tree, each.required)
        for each, tree in zip(conditions, trees, strict=True)
    ]


def _fair(requirements: Sequence[Requirement]) -> tuple[list[Requirement], list[str]]:
    """Those that select by no protected characteristic, and a note on each of the rest."""
    judged = [(each, in_tree(each.tree)) for each in requirements]
    notes = [_about_protected(each.label, found.characteristic) for each, found in judged if found]
    return [each for each, found in judged if not found], notes


def _within_limits(requirements: list[Requirement]) -> tuple[list[Requirement], list[str]]:
    """Wishes give way first, and exclusions never do."""
    kept = sorted(requirements, key=lambda each: (not is_firm(each), not each.required))[:MOST_REQUIREMENTS]
    while kept:
        try:
            check_size(all_of([*(each.tree for each in kept), About("need")]))
            break
        except InvalidError:
            kept.pop()
    return [each for each in requirements if each in kept], [each.label for each in requirements if each not in kept]


def _reading(kind: str, requirements: Sequence[Requirement]) -> str:
    rows = [each for each in requirements if not is_firm(each)]
    required = sum(each.required for each in rows)
    reading = f"{kind}; people ranked by meaning"
    if rows:
        order = "those who meet most first" if required else "people ranked by meaning"
        reading = (
            f"{kind}, with {counted(required, 'required condition')} and {len(rows) - required} wished for; {order}"
        )
    exclusions = [each.label for each in requirements if is_firm(each)]
    return f"{reading}; {listed(exclusions)}" if exclusions else reading


def _notes(advert: Advert) -> list[str]:
    notes = [_about_protected(text, characteristic) for text, characteristic in advert.set_aside if characteristic]
    if unused := [each.text for each in advert.set_aside if not each.characteristic]:
        notes.append(f"Not used as a condition: {in_quotation_marks(unused)}.")
    if advert.unchecked:
        unchecked = list({each.lower(): each for each in advert.unchecked}.values())
        notes.append(f"Not checked, so judge from the quotes: {in_quotation_marks(unchecked)}.")
    if advert.lacks_author:
        notes.append("No author is named, so only someone whose documents hold this very text was left out as one.")
    if advert.duties:
        notes.append(f"The duties ({counted(advert.duties, 'line')}) are no conditions, and only rank equals.")
    if advert.skipped:
        notes.append(f"Read as introduction, benefits or formalities: {counted(advert.skipped, 'line')}.")
    return notes


def _about_protected(text: str, characteristic: str) -> str:
    return f"Set aside, since whoknows selects nobody by {characteristic}: “{text}”."
