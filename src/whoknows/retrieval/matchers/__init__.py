"""One matcher for each relation of the query language: it finds who meets a condition, and who nearly does."""

from collections.abc import Callable
from typing import Any

from whoknows import query
from whoknows.retrieval.matchers import (
    columns,
    credentials,
    education,
    figures,
    homes,
    jobs,
    languages,
    needs,
    records,
    skills,
    text,
)
from whoknows.retrieval.matchers.evidence import Evidence, Sources

MATCHERS: dict[type[query.Leaf], Callable[[Sources, Any], Evidence]] = {
    query.Term: text.with_term,
    query.Near: text.with_terms_near,
    query.Likes: text.with_interest,
    query.About: needs.with_need,
    query.Knows: skills.with_skill,
    query.Job: jobs.with_job,
    query.Figure: figures.with_figure,
    query.Lives: homes.with_home,
    query.Study: education.with_study,
    query.Certified: credentials.with_credential,
    query.Speaks: languages.with_language,
    query.Column: columns.with_column,
    query.HasAny: records.with_any,
    query.Named: records.with_name,
}
