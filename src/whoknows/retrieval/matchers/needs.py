"""Who fits a need in the asker's own words."""

from collections import Counter

from whoknows.query import About, Knows
from whoknows.retrieval.matchers.evidence import Evidence, Sources
from whoknows.retrieval.matchers.skills import skill_statements
from whoknows.retrieval.matchers.strength import Depth, Doubt, Strength

_MOST_LITERAL_RANKED, _LEAST_FIT = 300, 0.01


def with_need(sources: Sources, wanted: About) -> Evidence:
    """Those who come close by meaning, and those who have its very words. One ranking orders them all."""
    literal = Evidence()
    literal.add(row for row in skill_statements(sources, Knows(wanted.need)) if row.person in sources.among)
    loose = (row.person for row in skill_statements(sources, Knows(wanted.need, loose=True)))
    worded = Counter(person for person in loose if person in sources.among).most_common(_MOST_LITERAL_RANKED)
    ranked = sources.meaning.for_need(wanted.need, sources.among, including=[person for person, _ in worded])
    close = {each.person for each in sources.meaning.fitting(ranked, len(sources.among))}

    evidence = Evidence(hits=dict(literal.hits), fit=dict.fromkeys(literal.hits, _LEAST_FIT))
    for each in ranked:
        if each.person in close or each.person in literal.hits:
            evidence.hits[each.person] = [*literal.hits.get(each.person, [])[:1], *each.spans]
            evidence.fit[each.person] = max(_LEAST_FIT, each.score)
        elif sources.meaning.is_related(each):
            evidence.add_near(Doubt.BY_MEANING, each.spans[:1])
    evidence.weigh = lambda people: {
        person: Strength(Depth.DESCRIBED if person in literal.hits else Depth.BY_MEANING) for person in people
    }
    return evidence
