"""What the entry taggers see of each token: the word, its phrase, its line and the lines around."""

from collections import Counter
from collections.abc import Iterator, Sequence

from whoknows.profiles.resumes.evidence import (
    broad_kind,
    is_known_organisation,
    line_form,
    line_kinds,
    phrase_kind,
    rounded,
    style_features,
)
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import ResumeLine, ResumeToken
from whoknows.profiles.resumes.template import REACH, Template

_MOST_PROSE_WORDS = 5
_LONGEST_JOB_LINE = 48


def tokens_to_tag(topic: Topic, line: ResumeLine) -> list[ResumeToken]:
    """A job's heading is over once the line has turned into a sentence, unless its dates are still to come."""
    if topic != Topic.EXPERIENCE:
        return line.tokens
    tokens = line.tokens[:_LONGEST_JOB_LINE]
    prose = [at for at, token in enumerate(tokens) if token.is_prose]
    last_date = max((at for at, token in enumerate(tokens) if token.shape == "date-range"), default=None)
    stop = prose[_MOST_PROSE_WORDS - 1] if len(prose) >= _MOST_PROSE_WORDS else len(tokens)
    return tokens[: stop if last_date is None else max(stop, last_date + 2)]


def token_features(topic: Topic, lines: Sequence[ResumeLine], template: Template) -> list[list[str]]:
    """The features of each token to tag."""
    by_slot = template.kind_features()
    kinds = [line_kinds(line) for line in lines]
    broad_kinds = {line.start: [broad_kind(phrase) for phrase in line.phrases] for line in lines}
    features = []
    for row, line in enumerate(lines):
        of_line = _line_features(lines, kinds, row) + [f"date {side} {away}" for side, away in template.offsets[row]]
        of_phrase = {}
        near = Counter(kind for each in _heading_around(lines, row) for kind in broad_kinds[each.start])
        phrases, tagged = line.phrases, tokens_to_tag(topic, line)
        for at, phrase in enumerate(phrases):
            if phrase[0].start > tagged[-1].start:
                break
            shared = _phrase_features(line, phrases, at) + by_slot[phrase[0].start]
            shared += _rival_features(near, phrase)
            for position, token in enumerate(phrase):
                if token.start <= tagged[-1].start:
                    of_phrase[token.start] = shared + _position_features(phrase, position)
        for at, token in enumerate(tagged):
            own = of_phrase.get(token.start) or _separator_features(token, phrases, line)
            features.append(_word_features(line, at) + own + of_line)
    return features


def _line_features(lines: Sequence[ResumeLine], kinds: Sequence[set[str]], row: int) -> list[str]:
    line = lines[row]
    before = line_form(lines[row - 1]) if row else "top"
    after = line_form(lines[row + 1]) if row + 1 < len(lines) else "bottom"
    found = [line_form(line), f"above {before}", f"below {after}", f"{before} {line_form(line)} {after}"]
    found += [f"opens with {rounded(next((at for at, each in enumerate(line.tokens) if each.is_prose), 99))} names"]
    found += ["full stop"] if line.text.endswith(".") else []
    found += ["gap"] if line.follows_gap else []
    for side, other in (("above", row - 1), ("below", row + 1)):
        if 0 <= other < len(lines) and not lines[other].is_bullet:
            found += [f"{side} has {kind}" for kind in sorted(kinds[other]) if kind != "prose"]
    return found


def _phrase_features(line: ResumeLine, phrases: Sequence[list[ResumeToken]], at: int) -> list[str]:
    phrase, kind = phrases[at], phrase_kind(phrases[at])
    before = [token for token in line.tokens if token.start < phrase[0].start]
    after = [token for token in line.tokens if token.start > phrase[-1].start]
    left = before[-1].shape if before else "^"
    right = after[0].shape if after else "$"
    previous = phrase_kind(phrases[at - 1]) if at else "^"
    following = phrase_kind(phrases[at + 1]) if at + 1 < len(phrases) else "$"
    found = [f"phrase {kind}", f"phrase of {rounded(len(phrase))}", f"phrase number {min(at, 3)}"]
    found += [f"left {left}", f"right {right}", f"left {previous} {left}", f"right {right} {following}"]
    found += [f"left {previous} {left} {kind}", f"{kind} right {right} {following}"]
    found += ["known firm"] if is_known_organisation(line.text_of(phrase)) else []
    found += [f"prose words {rounded(sum(token.is_prose for token in phrase))}"]
    found += [f"phrase opens {name}" for name in sorted(phrase[0].classes) if name[0] in "=-"]
    if at and len(phrases[at - 1]) <= 3:
        found += [f"label {name}" for token in phrases[at - 1] for name in sorted(token.classes) if name[0] == "="]
    others = {broad_kind(other) for other in phrases if other is not phrase}
    return found + [f"beside {other}" for other in sorted(others)] + style_features(phrase[0].style)


def _heading_around(lines: Sequence[ResumeLine], row: int) -> Iterator[ResumeLine]:
    """A line, and those near it that no text or gap parts from it."""
    yield lines[row]
    for step in (-1, 1):
        for other in range(row + step, row + REACH * step, step):
            if not 0 <= other < len(lines) or lines[max(other, other - step)].follows_gap:
                break
            if lines[other].is_prose or (lines[other].is_bullet and step == 1):
                break
            yield lines[other]


def _rival_features(near: Counter[str], phrase: list[ResumeToken]) -> list[str]:
    """Where nothing else nearby could be the employer, any name will do, even a town's."""
    own = broad_kind(phrase)
    others = near - Counter([own])
    titles = min(others["occupation"], 1)
    firms = min(others["organisation"] + others["school"], 1)
    names = min(others["name"] + others["field"] + others["tool"], 2)
    return [f"rivals {titles} {firms} {names}", f"{own} rivals {titles} {firms} {names} {min(others['place'], 1)}"]


def _position_features(phrase: list[ResumeToken], at: int) -> list[str]:
    """Parts may run together with no separator, so what lies on each side within the phrase matters."""
    kind = phrase_kind(phrase)
    found = [f"first of {kind}"] if at == 0 else [f"so far {phrase_kind(phrase[:at])}"]
    return found + ([f"last of {kind}"] if at == len(phrase) - 1 else [f"rest {phrase_kind(phrase[at:])}"])


def _separator_features(token: ResumeToken, phrases: Sequence[list[ResumeToken]], line: ResumeLine) -> list[str]:
    previous = next((phrase_kind(each) for each in reversed(phrases) if each[0].start < token.start), "^")
    following = next((phrase_kind(each) for each in phrases if each[0].start > token.start), "$")
    return [f"{previous} {token.shape} {following}", f"{token.shape} on {line_form(line)}"]


def _word_features(line: ResumeLine, at: int) -> list[str]:
    token = line.tokens[at]
    found = ["bias", token.shape, *sorted(token.classes)]
    for offset in (-2, -1, 1, 2):
        if not 0 <= at + offset < len(line.tokens):
            found.append(f"{offset} edge")
            continue
        other = line.tokens[at + offset]
        found.append(f"{offset} {other.shape}")
        found += [f"{offset} {name}" for name in sorted(other.classes) if abs(offset) == 1 or name[0] == "="]
    if at and line.tokens[at - 1].style != token.style:
        found.append("new style")
    return found
