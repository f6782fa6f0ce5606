"""Judges one condition for one person, strictly: met, possible, or not stated."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from whoknows.language.aliases import Phrase
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.language.terms import STOP_WORDS, content_terms, stems, tokens
from whoknows.language.vocabulary import is_tool
from whoknows.language.wordlists import words
from whoknows.query import About, Bounds, Certified, Figure, Job, Knows, Leaf, Node, Or, Study
from whoknows.query.bounds import admit_months
from whoknows.query.parts import wanted_leaves
from whoknows.retrieval.careers.held_jobs import HeldJob, months_of
from whoknows.retrieval.careers.skill_use import TermUse
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.matchers.durations import enough_jobs
from whoknows.retrieval.matchers.strength import Depth, Doubt, Strength
from whoknows.retrieval.screening.proximity import belong_together, is_of_something_else, with_the_word
from whoknows.retrieval.search.keywords import occurrences
from whoknows.store.passage_table import Spot
from whoknows.store.snapshot import Located, StatementRow

# It only marks a cell as worth reading, and never makes a match, so one figure serves for every model.
_CLOSE_IN_MEANING = 0.45
_LONGEST_SENTENCE, _LEADING_WORDS, _LONGEST_NAME = 250, 3, 12
_STUDY, _TASKS = stems(words("evidence", "study")), stems(words("evidence", "tasks"))
_POSSIBLE = (Doubt.UNSURE, Doubt.UNDATED, Doubt.NO_LEVEL, Doubt.NO_NUMBER, Doubt.BROADER_TITLE, Doubt.SIMILAR_TITLE)
# The documents speak of these and rule them out, so no passage that is close in meaning reopens them.
_SETTLED = (Doubt.OTHER_AMOUNT, Doubt.OTHER_DATES, Doubt.OTHER_LEVEL, Doubt.UNFINISHED, Doubt.PENDING, Doubt.DENIED)


class Cell(NamedTuple):
    """It is met unless there is a `doubt`. The first span shows most. `months` are those that were checked."""

    spans: Sequence[Located]
    doubt: Doubt | None = None
    months: int | None = None


class Judge:
    """The cells of one condition. A cell asks more than a query does: a quote that shows the thing by itself."""

    def __init__(self, evaluator: Evaluator, tree: Node, people: Collection[int]) -> None:
        self._evaluator, self._tree, self._people = evaluator, tree, people
        self._weighed: dict[Leaf, dict[int, Strength]] = {}

    def literal_cells(self) -> dict[int, Cell]:
        """The cells of those of the people who fit the condition as a query."""
        fitting = self._evaluator.holders(self._tree).intersection(self._people)
        return {person: self._cell(self._tree, person) for person in fitting}

    def cells(self, label: str) -> list[Cell | None]:
        """A cell for each of the people, those who only may meet it included. None is "not stated"."""
        found, shortfalls, people = self.literal_cells(), self._evaluator.shortfalls(self._tree), self._people
        near = {person: shortfalls[person] for person in people if person in shortfalls}
        found |= {person: Cell([span], doubt) for person, (doubt, span) in near.items() if doubt in _POSSIBLE}
        rest = [each for each in people if each not in found and (each not in near or near[each].doubt not in _SETTLED)]
        found |= {person: Cell([span], Doubt.BY_MEANING) for person, span in self._closest(label, rest).items()}
        return [found.get(person) for person in people]

    def _closest(self, label: str, people: list[int]) -> dict[int, Located]:
        """Nothing is like Haskell, or like a licence. But a degree in another subject may be a related one."""
        wanted, meaning = list(wanted_leaves(self._tree)), self._evaluator.sources.meaning
        if people and any(map(_has_other_words, wanted)):
            return meaning.closest_passages([label], people, _CLOSE_IN_MEANING)[0]
        study = next((leaf for leaf in wanted if isinstance(leaf, Study) and leaf.subjects), None)
        if study is None:
            return {}
        hits = self._evaluator.evidence(Study(level=study.level)).hits
        graduates = [person for person in people if person in hits]
        close = meaning.closest_passages([f"Degree in {' or '.join(study.subjects)}"], graduates, _CLOSE_IN_MEANING)[0]
        return {
            each.person: each for person, passage in close.items() for each in hits[person] if _overlap(each, passage)
        }

    def _cell(self, tree: Node, person: int) -> Cell:
        if isinstance(tree, Leaf):
            return self._shown(tree, person)
        if isinstance(tree, Or):
            ways = (self._cell(part, person) for part in tree.parts if person in self._evaluator.holders(part))
            return min(ways, key=lambda cell: (cell.doubt is not None, len(cell.spans)))
        cells = [self._shown(leaf, person) for leaf in dict.fromkeys(self._evaluator.met(tree, person))]
        doubt = next((cell.doubt for cell in cells if cell.doubt), None)
        return Cell([span for cell in cells for span in cell.spans], doubt, cells[0].months if cells else None)

    def _shown(self, leaf: Leaf, person: int) -> Cell:
        proof = self._evaluator.proof(leaf, person)
        match leaf:
            case About():
                return Cell(proof, Doubt.BY_MEANING)
            case Knows():
                return self._skill(leaf, person, proof)
            case Certified() if isinstance(proof[0], StatementRow) and _tells_of_a_task(self._text(proof[0])):
                return Cell(proof, Doubt.ONLY_MENTIONED)
            case Job(years=[_, *_]) | Figure(measure="experience"):
                return Cell(proof, None, self._strengths(leaf)[person].months)
        return Cell(proof)

    def _skill(self, leaf: Knows, person: int, proof: list[Located]) -> Cell:
        if self._strengths(leaf)[person].depth is Depth.IN_PASSING:
            return Cell(proof, Doubt.ONLY_MENTIONED)
        if leaf.used or leaf.ago:
            return Cell(proof)
        hits = self._evaluator.evidence(leaf).hits[person]
        rows = [span for span in hits if isinstance(span, StatementRow)]
        plain = self._plain(leaf, [row for row in rows if not (_has_other_words(leaf) and _is_of_study(leaf, row))])
        if leaf.years:
            return self._years(leaf, person, list(plain)) or Cell(proof, Doubt.PART_OF_ANOTHER)
        return Cell([row]) if (row := next(plain, None)) else Cell(proof, Doubt.SCATTERED)

    def _years(self, leaf: Knows, person: int, mentions: list[StatementRow]) -> Cell | None:
        """A job that names a tool is time with that tool. One line about sales does not make it a job in sales."""
        sources = self._evaluator.sources
        use = sources.careers.of([person])[person].use(leaf.skill, mentions)
        if _has_other_words(leaf):
            phrases = sources.keywords.phrases(leaf.skill)
            jobs = [
                job for job in use.jobs if _is_named_for(job, leaf.skill, phrases) or _opens_with(job, phrases, use)
            ]
            stated = round(use.stated.fact.years * 12) if use.stated else 0
            use = use._replace(jobs=jobs, months=max(months_of(jobs), stated))
        is_enough = use.months and admit_months(leaf.years, use.months)
        return Cell(_dating(leaf.years, use), None, use.months) if is_enough else None

    def _plain(self, leaf: Knows, rows: list[StatementRow]) -> Iterator[StatementRow]:
        """Those with the very phrase come first, and a sentence before a long run of keywords."""
        sources = self._evaluator.sources
        phrases = sources.keywords.phrases(leaf.skill)
        exact = [row for row in rows if not leaf.loose or occurrences(row.terms.split(), phrases)]
        exact = [row for row in exact if not is_of_something_else(self._text(row), leaf.skill, phrases)]
        exact.sort(key=lambda row: row.end - row.start > _LONGEST_SENTENCE)
        if " " not in leaf.skill:
            yield from with_the_word(leaf.skill, exact, self._text)
            return
        yield from exact
        wanted = [
            {phrase[-1] for phrase in sources.aliases.phrases(token.word)} | {token.term}
            for token in tokens(leaf.skill)
            if token.word not in STOP_WORDS
        ]
        apart = (row for row in rows if not occurrences(row.terms.split(), phrases))
        yield from (row for row in apart if belong_together(self._text(row), wanted))

    def _strengths(self, leaf: Leaf) -> dict[int, Strength]:
        if leaf not in self._weighed:
            evidence = self._evaluator.evidence(leaf)
            people = evidence.hits.keys() & self._people
            self._weighed[leaf] = evidence.weigh(people) if evidence.weigh else dict.fromkeys(people, Strength())
        return self._weighed[leaf]

    def _text(self, span: Located) -> str:
        return self._evaluator.sources.snapshot.text_at(span)


def _overlap(one: Located, other: Located) -> bool:
    return one.document == other.document and one.start < other.end and other.start < one.end


def _has_other_words(leaf: Leaf) -> bool:
    if isinstance(leaf, Knows):
        return not is_tool(leaf.skill) and (" " in leaf.skill or leaf.skill[1:].islower())
    return isinstance(leaf, Job) and bool(leaf.titles) and not leaf.employers


def _is_of_study(leaf: Knows, row: StatementRow) -> bool:
    """A line such as "Pest Management Workshop". Whoever "ran workshops on" a subject did work in it."""
    terms = row.terms.split()
    is_a_name = len(terms) <= _LONGEST_NAME and terms[0] not in _TASKS and "on" not in terms
    return is_a_name and not _STUDY.difference(content_terms(leaf.skill)).isdisjoint(terms)


def _tells_of_a_task(sentence: str) -> bool:
    """Whoever "tracked CPR certifications" need not hold one."""
    first = tokens(sentence)[0].word
    is_action = first.endswith("ed") or first in words("evidence", "tasks")
    return is_action and first not in words("evidence", "gaining")


def _is_named_for(job: HeldJob, skill: str, phrases: Sequence[Phrase]) -> bool:
    terms = [token.term for token in tokens(job.title)]
    return bool(occurrences(terms, phrases)) or set(content_terms(skill)) <= set(terms)


def _opens_with(job: HeldJob, phrases: Sequence[Phrase], use: TermUse) -> bool:
    """Whether one quote holds the job's dates and a sentence that starts out with the skill: "Ran the payroll"."""
    own = [row for row in use.mentions if job.covers(row.document, row.start, row.end)]
    runs = (run for row in own for run in occurrences(row.terms.split(), phrases))
    is_foremost = any(len(run) > 1 or run.start <= _LEADING_WORDS for run in runs)
    return is_foremost and len(_job_with_mention(job, own)) == 1


def _dating(years: Bounds, use: TermUse) -> list[Located]:
    """One quote if one will do: the years as stated, or a job's dates down to its mention of the skill."""
    if use.stated and admit_months(years, use.stated.fact.years * 12):
        return [use.stated]
    is_a_minimum = all(bound.is_minimum for bound in years)
    enough = [job for job in use.jobs if is_a_minimum and admit_months(years, job.months or 0)]
    if enough:
        return min((_job_with_mention(job, use.mentions) for job in enough), key=len)
    return [span for job in enough_jobs(years, use.jobs) for span in _job_with_mention(job, use.mentions)]


def _job_with_mention(job: HeldJob, mentions: Sequence[StatementRow]) -> list[Located]:
    dates = job.sources[0]
    row = min((row for row in mentions if job.covers(row.document, row.start, row.end)), key=lambda row: row.start)
    start, end = min(dates.start, row.start), max(dates.end, row.end)
    if row.document == dates.document and end - start <= LONGEST_QUOTE and not dates.fact.correction:
        return [Spot(row.person, row.document, start, end)]
    return [row, dates]
