"""The smallest team for some skills, and the skills that hang on one person."""

from dataclasses import replace

from whoknows.answers.counts import short_label
from whoknows.answers.drafts import about_stale, about_unread, abridged, counted, draft, names_of, narrowing, population
from whoknows.answers.grids import row_of
from whoknows.answers.labels import listed
from whoknows.answers.turn import Reply, Turn
from whoknows.query.parts import wanted_leaves
from whoknows.retrieval.citing import Cited, matches
from whoknows.retrieval.groups.cover import smallest_team
from whoknows.retrieval.groups.sole_skills import MOST_CHECKED, sole_skills
from whoknows.retrieval.lists.hit_list import MOST_REMEMBERED
from whoknows.retrieval.lists.widening import widened_by_words
from whoknows.retrieval.screening.cells import Cell

_MOST_SKILLS_SHOWN = 10


def cover_reply(turn: Turn) -> Reply:
    """A column for each member, and a row for each skill."""
    evaluator, snapshot, (tree, people) = turn.evaluator, turn.snapshot, population(turn)
    skills = {short_label(each): widened_by_words(evaluator, each) for each in turn.request.each}
    team, is_smallest = smallest_team(evaluator, list(skills.values()), people)
    shown = team[: turn.limit]
    proofs = {label: {person: evaluator.proof(skill, person) for person in team} for label, skill in skills.items()}
    covers = {person: [label for label in skills if person in evaluator.holders(skills[label])] for person in team}
    uncovered = [label for label in skills if not any(label in each for each in covers.values())]
    names = dict(zip(team, names_of(turn, team), strict=True))
    sentences = [f"Nobody is stated to cover {listed(uncovered)}."] if uncovered else []
    if team:
        what = "the rest" if uncovered else "all of it"
        members = listed([f"{names[person]} ({', '.join(covers[person])})" for person in team])
        sentences.append(f"{counted(len(team), 'person')} {'covers' if len(team) == 1 else 'cover'} {what}: {members}.")
    notes = [] if is_smallest else ["The search ran out of time, so there may be a smaller team."]
    reading = f"The smallest team that covers {listed(list(skills))}{narrowing(turn, tree)}"
    cited = [Cited(person, 1, [span for each in proofs.values() for span in each[person]]) for person in shown]
    notes += about_stale(turn, shown) + about_unread(turn)
    answer = replace(
        draft(turn, "answered" if team else "not_found", reading, " ".join(sentences), notes),
        value="; ".join(names.values()) or None,
        total=len(team),
        matches=[
            replace(match, why=f"covers {listed(covers[person])}")
            for match, person in zip(matches(snapshot, cited, len(skills)), shown, strict=True)
        ],
        grid=[
            row_of(snapshot, label, [Cell(proof[person]) if proof[person] else None for person in shown])
            for label, proof in proofs.items()
            if shown
        ],
        terms=[name for skill in skills.values() for leaf in wanted_leaves(skill) for name in leaf.names],
    )
    return Reply(answer, snapshot.ids_of(team), turn.request)


def sole_skills_reply(turn: Turn) -> Reply:
    """The people who alone have a skill, those with most first."""
    snapshot, (tree, people) = turn.snapshot, population(turn)
    named = snapshot.keys_of(turn.request.people)
    owned, unchecked = sole_skills(turn.evaluator, people, set(named or people))
    shown = list(owned)[: turn.most_shown]
    whose = listed(names_of(turn, named)) or "one person"
    skills, among = sum(map(len, owned.values())), counted(len({*people, *named}), "person")
    summary = (
        f"Among {among}, {counted(skills, 'listed skill')} {'is' if skills == 1 else 'are'} stated by only {whose}."
    )
    notes = ["Someone else may have a skill and not state it, or state it in other words."] if owned else []
    if unchecked:
        notes.append(f"Only {MOST_CHECKED:,} skills were checked, and {unchecked:,} were not. Ask about fewer people.")
    cited = [Cited(person, 1, [held.span for held in owned[person][:_MOST_SKILLS_SHOWN]]) for person in shown]
    reading = f"Skills that only {whose} has{narrowing(turn, tree)}"
    answer = replace(
        draft(turn, "answered" if owned else "not_found", reading, summary, notes + about_unread(turn)),
        total=len(owned),
        matches=[
            replace(match, why=f"alone in {abridged([held.value for held in owned[person]], _MOST_SKILLS_SHOWN)}")
            for match, person in zip(matches(snapshot, cited, _MOST_SKILLS_SHOWN), shown, strict=True)
        ],
        terms=[held.value for person in shown for held in owned[person][:_MOST_SKILLS_SHOWN]],
        suggestions=[f"Who could stand in for {name}?" for name in names_of(turn, shown[:1])],
    )
    return Reply(answer, snapshot.ids_of(list(owned)[:MOST_REMEMBERED]), turn.request)
