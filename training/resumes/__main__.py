"""Fits the résumé taggers: python -m training.resumes [MODEL ...] [--hold-out]

With --hold-out, one layout in five is left out, the models go to a temporary folder, and their score on those
layouts is printed.
"""

import argparse
import tempfile
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from random import Random

from benchmarks.careers import alike, unpaired
from training.crf import Example, fit
from training.resumes.page import Page
from training.resumes.resume import invent_resume
from whoknows.facts import SURE, JobFact
from whoknows.language.crf import OUTSIDE
from whoknows.profiles.resumes import entries, read_resume, sections
from whoknows.profiles.resumes.features import token_features, tokens_to_tag
from whoknows.profiles.resumes.headings import Headings, Topic
from whoknows.profiles.resumes.lines import ResumeLine, resume_lines
from whoknows.profiles.resumes.template import Template

RESUMES = 2400
MODELS = {"sections": sections.MODEL, **entries.MODELS}
# Real résumés have words that no list holds, so the taggers must sometimes do without.
_FORGOTTEN = 0.1
_WITHHELD = 0.2
_MISTAKEN, _DOUBTED = 0.08, 0.15


def _lines(page: Page, random: Random) -> list[ResumeLine]:
    lines = resume_lines(page.content(), [(0, len(page.text))])
    for token in (token for line in lines for token in line.tokens):
        if random.random() < _FORGOTTEN:
            token.classes -= {"occupation", "field", "organisation", "place", "tool"}
    return lines


def _section_label(page: Page, line: ResumeLine) -> str:
    return page.line_labels[page.text.rfind("\n", 0, line.start) + 1]


def _thinned(features: list[list[str]], random: Random) -> list[list[str]]:
    """Invented layouts are tidier than real ones. With features withheld, the taggers learn to lean on all of them."""
    withheld = {name for name in sorted(set().union(*features)) if random.random() < _WITHHELD}
    return [[name for name in own if name not in withheld] for own in features]


def _entry_example(page: Page, lines: list[ResumeLine], topic: Topic, random: Random) -> Example:
    """Half of the examples are of the tagger's second pass, after a first that had its doubts and mistakes."""
    tokens = [token for line in lines for token in tokens_to_tag(topic, line)]
    tags, previous = [], None
    for token in tokens:
        at = bisect_right(page.spans, token.end - 1, key=lambda span: span[0]) - 1
        span = page.spans[at] if at >= 0 and token.start < page.spans[at][1] else None
        tags.append(f"{'I' if span == previous else 'B'}-{span[2]}" if span else OUTSIDE)
        previous = span
    template = Template(lines)
    features = _thinned(token_features(topic, lines, template), random)
    if random.random() < 0.5:
        return features, tags
    labels = {token.start: tag[2:] for token, tag in zip(tokens, tags, strict=True)}
    choices = sorted(set(labels.values()))
    for phrase in (phrase for line in lines for phrase in line.phrases):
        roll = random.random()
        if roll < _MISTAKEN:
            labels |= dict.fromkeys((token.start for token in phrase), random.choice(choices))
        elif roll < _MISTAKEN + _DOUBTED:
            labels.pop(phrase[0].start, None)
    agreed = template.label_features(labels)
    return [own + agreed[token.start] for token, own in zip(tokens, features, strict=True)], tags


def _examples(model: str, pages: list[tuple[Page, list[ResumeLine]]]) -> Iterator[Example]:
    random = Random(model)
    for page, lines in pages:
        if model == "sections":
            yield sections.line_features(lines, Headings(lines)), [_section_label(page, line) for line in lines]
            continue
        for label, section in groupby(lines, key=partial(_section_label, page)):
            if label == model:
                yield _entry_example(page, list(section), Topic(model), random)


def held_out_score(count: int = 300) -> float:
    """F1 of positions. Titles and employers are compared as the evaluation sets' scorer compares them."""
    wrong = total = 0
    for seed in range(RESUMES, RESUMES + count):
        page = invent_resume(seed, held_out=True)
        facts = read_resume(page.content(), [(0, len(page.text))]).facts
        found = [(job.title, job.employer) for job in facts if isinstance(job, JobFact) and job.confidence >= SURE]
        wrong += sum(map(len, unpaired(found, page.positions, _is_same_job)))
        total += len(found) + len(page.positions)
    return 1 - wrong / total


def _is_same_job(found: tuple[str, str], wanted: tuple[str, str]) -> bool:
    return all(one == other or alike(one, other) for one, other in zip(found, wanted, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", help=f"any of {', '.join(MODELS)}; all by default")
    parser.add_argument("--hold-out", action="store_true")
    options = parser.parse_args()
    random = Random(0)
    pages = [invent_resume(seed, False if options.hold_out else None) for seed in range(RESUMES)]
    read = [(page, _lines(page, random)) for page in pages]
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.models or MODELS:
            if options.hold_out:
                MODELS[name].path = Path(scratch, name)
            fit(_examples(name, read), MODELS[name].path, l1=0.1, l2=0.5, rounds=80)
        if options.hold_out:
            print(f"positions on held-out layouts: {held_out_score():.3f}")


if __name__ == "__main__":
    main()
