import pytest
from people import AMARA, BRUNO, CHIARA, DAGNY, EMEKA, EVERYONE, names

FIELDS = {
    "Una Voigt": (
        "Una studies how glaciers melt and raise the sea.",
        "Satellite measurements of shrinking polar ice sheets",
    ),
    "Per Aune": (
        "Per defends tenants against eviction in the county court.",
        "Legal protection for renters facing removal from their homes",
    ),
    "Tove Lindahl": (
        "Tove designs optimising compilers and register allocators.",
        "Faster machine code through loop transformations",
    ),
    "Olu Fagbemi": (
        "Olu treats heart failure and fits pacemakers.",
        "Outcomes of cardiac implants in elderly patients",
    ),
}


@pytest.mark.parametrize(
    ("question", "best"),
    [
        ("Who could look after a sick newborn?", {CHIARA}),
        ("I need someone who knows about ocean warming", {DAGNY, EMEKA}),
        ("someone who can make programs for GPUs compile faster", {AMARA}),
    ],
)
def test_a_need_in_other_words_is_ranked_by_meaning(team, question, best):
    answer = team.ask(question)
    assert answer.matches[0].person.name in best
    assert "in meaning" in answer.reading


@pytest.mark.parametrize("trade", ["carpentry", "accounting", "beekeeping", "Who could run a restaurant kitchen?"])
def test_a_job_title_is_not_close_to_every_trade(indexed, trade):
    assistant = indexed({"a.txt": "Una Voigt\nSenior Software Development Engineer at Acme\nShe tunes compilers."})
    assert assistant.ask(trade).status == "not_found"
    assert assistant.ask("programming").status == "answered"


def test_meaning_never_decides_a_count(team):
    assert team.ask("How many people could look after a sick newborn?").total == 0


def test_a_job_description_gives_a_quote_or_nothing_for_each_requirement(team):
    answer = team.ask(
        "Reliability engineer\n- Operates Kubernetes clusters\n- Speaks German\n- Knows CUDA\n- Holds a PhD"
    )
    column = [match.person.name for match in answer.matches].index(BRUNO)
    cells = {row.label: row.cells[column] for row in answer.grid}
    assert "k8s" in cells["Operates Kubernetes clusters"].text
    assert "German" in cells["Speaks German"].text
    assert cells["Knows CUDA"] is cells["Holds a PhD"] is None
    assert "not stated" in answer.text


def test_search_ranks_everyone_with_no_cut_off(team):
    scores = [match.score for match in team.search("medieval tapestry", limit=50)]
    assert names(team.search("medieval tapestry", limit=50)) == EVERYONE
    assert scores == sorted(scores, reverse=True)
    assert 0 <= scores[-1] <= scores[0] <= 1


def test_scores_order_papers_for_a_reviewer_as_well_as_reviewers_for_a_paper(indexed):
    assistant = indexed({f"{at}.txt": f"{name}\n{bio}" for at, (name, (bio, _)) in enumerate(FIELDS.items())})
    papers = {name: paper for name, (_, paper) in FIELDS.items()} | {None: "Baking sourdough bread at home"}
    scores = {
        (match.person.name, expert): match.score
        for expert, paper in papers.items()
        for match in assistant.search(paper)
    }
    fitting = [score for (reviewer, expert), score in scores.items() if reviewer == expert]
    others = [score for (reviewer, expert), score in scores.items() if reviewer != expert]
    # One cut-off parts all good pairs from all bad ones. Scaling by query would give the sourdough a top score.
    assert len(fitting) == len(FIELDS)
    assert min(fitting) > max(others)


def test_a_catalog_too_large_for_memory_ranks_the_same(team, monkeypatch):
    def ranking():
        return [(match.person.name, match.score, match.quotes) for match in team.search("care of sick babies")]

    from_memory = ranking()
    monkeypatch.setattr("whoknows.store.snapshot.MOST_KEPT_IN_MEMORY", 0)
    assert (len(from_memory), from_memory) == (len(EVERYONE), ranking())
