"""The sentence that opens an answer, the notes that close it, and what to ask next."""

from whoknows.answers.findings import Basis, Findings, Population
from whoknows.answers.reading import ATTRIBUTES, listed
from whoknows.questions.parser import LONGEST_QUESTION
from whoknows.questions.query import Form, Query, Relation

_EXAMPLES = "Try “Who knows Python?”, “Who is in here?” or “Tell me about” and a name."
_WITHOUT_SEARCHING = {
    Form.EMPTY: f"Ask a question about the people in your documents. {_EXAMPLES}",
    Form.TOO_LONG: f"That is over {LONGEST_QUESTION:,} characters. Paste only the part that lists the requirements.",
    Form.OFF_TOPIC: f"Not found: whoknows answers only from the profiles that it has indexed. {_EXAMPLES}",
    Form.STRANGER: "Not found: no document is about someone called “{}”.",
    Form.NO_REFERENT: "Who do you mean by “{}”? Give a name, or ask for some people first.",
    Form.DECLINED: (
        "whoknows does not select or describe people by {}, and never infers it: that would be unfair to them, and "
        "is often unlawful. Ask about skills, experience or roles instead. Such subjects are fine as topics of work."
    ),
}


def summary(query: Query, findings: Findings, population: Population) -> str:
    """The answer in a sentence, as plain text."""
    if query.form in _WITHOUT_SEARCHING:
        return _WITHOUT_SEARCHING[query.form].format(query.text)
    who = listed([population.names[person] for person in query.people if person in population.names])
    if query.form == Form.CHOOSE:
        return f"“{query.text}” could be {len(query.within or ())} people. Which one do you mean?"
    if query.form in (Form.FACT, Form.CHECK):
        return _about_a_fact(query, findings, who)
    if query.form == Form.COMMON:
        shared = listed([row.label for row in findings.grid])
        return f"{who} have in common: {shared}." if shared else f"The documents of {who} state nothing in common."
    if query.form in (Form.PROFILE, Form.COMPARE):
        return f"What the documents state about {who}:"
    return _about_everyone(query, findings, population)


def notes(query: Query, findings: Findings, population: Population) -> list[str]:
    """What the reader should know before relying on the answer."""
    found = [f"Did you mean “{right}” instead of “{wrong}”?" for wrong, right in findings.respellings.items()]
    conditions = [condition for clause in query.clauses for condition in clause]
    if query.unplaced:
        found.append(f"Not used as a condition: {listed([f'“{words}”' for words in query.unplaced])}.")
    if any(condition.negated for condition in conditions):
        found.append("“Not” means that a person's documents do not state it, which is no proof that it is untrue.")
    if any(condition.relation == Relation.YEARS for condition in conditions):
        found.append("Years are of a whole career: as stated, or else computed from dated jobs.")
    if population.unread_files and query.form in (Form.LIST, Form.COUNT, Form.BRIEF, Form.TALLY, Form.STRANGER):
        files = "1 file" if population.unread_files == 1 else f"{population.unread_files:,} files"
        found.append(f"{files} could not be read, so someone may be missing.")
    return [*found, *dict.fromkeys(findings.notes)]


def suggestions(question: str, query: Query, findings: Findings) -> list[str]:
    """Likely next questions. For a shared name, these are the choices, in the order of `related`."""
    if query.form == Form.CHOOSE:
        names = [match.person.name for match in findings.related]
        return [name if names.count(name) == 1 else f"Number {place}" for place, name in enumerate(names, start=1)]
    if findings.respellings:
        return [question.replace(wrong, right) for wrong, right in findings.respellings.items()]
    names = [match.person.name for match in findings.matches if match.person.named]
    if query.form == Form.PROFILE and names:
        return [f"Who is similar to {names[0]}?"]
    if not query.people and len(names) > 1:
        return [f"Tell me about {names[0]}", "Compare the first two", "What are the most common skills among them?"]
    return [f"Tell me about {name}" for name in names[:1] if query.form not in (Form.COMPARE, Form.COMMON)]


def _about_a_fact(query: Query, findings: Findings, who: str) -> str:
    if not findings.matches:
        what = f"the {ATTRIBUTES[query.attribute]}" if query.attribute and not query.qualifiers else "that"
        return f"Not stated: the documents of {who} do not give {what}."
    if query.form == Form.CHECK and findings.basis == Basis.MEANING:
        return f"The documents of {who} do not put it in those words. This comes closest:"
    names = [match.person.name for match in findings.matches]
    if query.form == Form.CHECK:
        return f"Yes, going by the documents of {listed(names)}:"
    answers = " ".join(f"{name}: {value.rstrip('.')}." for name, value in zip(names, findings.values, strict=False))
    return answers + " Picked out of the text by a model; check the quote." * (findings.basis == Basis.READER)


def _about_everyone(query: Query, findings: Findings, population: Population) -> str:
    total, out_of = findings.total, _people(population.people)
    if query.form == Form.TALLY:
        return (
            f"Among {_people(total)}, by how many state it:"
            if findings.tallies
            else "Not stated in any of their documents."
        )
    if not total:
        return (
            f"Not found: out of {out_of}, nobody is stated to fit."
            if population.people
            else "Nobody is indexed yet. Add profiles to the folder and run `whoknows index`."
        )
    shown = f" Showing the first {len(findings.matches):,}." * (0 < len(findings.matches) < total)
    if findings.basis == Basis.MEANING:
        return f"{total:,} of {out_of} {'comes' if total == 1 else 'come'} close by meaning, the closest first.{shown}"
    if not query.clauses and total == population.people:
        return f"The documents are about {out_of}.{shown}"
    return f"{total:,} of {out_of} {'fits' if total == 1 else 'fit'}.{shown}"


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"
