"""Makes spans of a page's glyphs, by where they stand and not by the order in which they were drawn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from whoknows.readers.formats.pdf.glyphs import Box, Cluster
from whoknows.readers.layout.spans import Span
from whoknows.readers.text.cleaning import clean, is_bullet, with_plain_bullet
from whoknows.readers.text.lines import Phrase

# Gaps, as a share of the type size.
_WORD_GAP = 0.11
_GUTTER = 0.55
_TAB_GAP = 0.95
_SPACES_GAP = 1.4
_BULLET_GAP = 3.5
_FEWEST_SPACED_LETTERS = 4
_MARKER = re.compile(r"\(?\d{1,2}[.)]|\(?[a-z][.)]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "˚": "\u030a", "¸": "\u0327"}
_LOOSE_ACCENT = re.compile("([¨´ˆ˜ˇ˚¸])((?<=´)[aeıiouAEIOU]|(?<!´)[aeıiouycnrszAEIOUCNRSZ])")
# Some fonts map the small capital I to "i", and the other small capitals to capitals.
_SMALL_CAPITAL_I = re.compile(r"\b[A-Z]+i[A-Z][A-Zi]{2,}\b|\b[A-Z]{2,}i[A-Z]+\b")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")


def spans_of(clusters: Iterable[Cluster], dots: Sequence[Box], page: Box) -> Iterator[Span]:
    """`dots` are the shapes that may be bullets. They and the page are turned as the clusters are."""
    for line in _baselines(clusters):
        for group in _standing_together(line):
            if span := _span(group, dots, page):
                yield span


def _baselines(clusters: Iterable[Cluster]) -> Iterator[list[Cluster]]:
    """Raised and lowered letters count as on the line."""
    line: list[Cluster] = []
    for cluster in sorted(clusters, key=lambda cluster: cluster.baseline):
        if line and cluster.baseline - line[-1].baseline > 0.2 * cluster.type.size:
            is_raised = line[-1].type.size < 0.8 * cluster.type.size and sum(len(c.text) for c in line) < 8
            if not is_raised or cluster.baseline - line[0].baseline > cluster.type.size / 2:
                yield line
                line = []
        line.append(cluster)
    if line:
        yield line


def _standing_together(line: list[Cluster]) -> list[list[Cluster]]:
    groups: list[list[Cluster]] = []
    last: list[Cluster] = []
    previous: list[Cluster] = []
    for cluster in sorted(line, key=lambda cluster: cluster.left):
        if _is_icon(cluster) or _is_shadow(cluster, last) or _is_shadow(cluster, previous):
            continue
        if last and _follows(cluster, last):
            last.append(cluster)
        elif previous and _follows(cluster, previous):
            previous.append(cluster)
        else:
            previous, last = last, [cluster]
            groups.append(last)
    return groups


def _is_icon(cluster: Cluster) -> bool:
    """Without it, what stood on either side of it stands apart."""
    is_plain = cluster.text.isascii() and cluster.text.isprintable()
    return not is_plain and not is_bullet(cluster.text) and not clean(cluster.text)


def _is_shadow(cluster: Cluster, group: list[Cluster]) -> bool:
    """Bold type is sometimes made by drawing the text twice."""
    return bool(group) and cluster.text == group[-1].text and cluster.left - group[-1].left < 0.1 * cluster.type.size


def _follows(cluster: Cluster, group: list[Cluster]) -> bool:
    last = group[-1]
    size = max(last.type.size, cluster.type.size)
    gap = (cluster.left - last.right) / size
    if len(group) == 1 and (is_bullet(last.text) or last.text == "o" or _MARKER.fullmatch(last.text)):
        return gap < _BULLET_GAP
    is_drawn_next = 0 <= cluster.drawn - last.drawn - len(last.text) <= 6 or _RIGHT_TO_LEFT.match(last.text)
    if not is_drawn_next:
        return -0.5 < gap < _GUTTER
    if not cluster.after_space and cluster.type != last.type and min(len(last.text), len(cluster.text)) > 1:
        return gap < _GUTTER
    is_plain_text = cluster.after_space and cluster.type == last.type
    is_letter_spaced = len(last.text) == len(cluster.text) == 1
    return gap < (_SPACES_GAP if is_plain_text or is_letter_spaced else _TAB_GAP)


def _spaces(group: Sequence[Cluster]) -> list[bool]:
    """Whether a space comes before each cluster. A gap is one if it is wider than those between letters."""
    gaps = [after.left - before.right for before, after in pairwise(group)]
    inner = [gap for cluster in group for gap in cluster.gaps]
    lone_letters = sum(len(cluster.text) == 1 and cluster.text.isalnum() for cluster in group)
    if lone_letters >= max(_FEWEST_SPACED_LETTERS, 0.6 * len(group)):
        # Even the spaces that the file has may be those of "S K I L L S".
        is_typed = 2 * sum(cluster.after_space for cluster in group) > len(group)
        widest = median(gaps) + 1.5 * _WORD_GAP * group[0].type.size
        later = zip(group[1:], gaps, strict=True)
        return [False, *(gap > widest or (cluster.after_space and not is_typed) for cluster, gap in later)]
    tracking = median(inner + gaps) if len(inner) > len(gaps) else 0
    spaces = [False]
    for (before, after), gap in zip(pairwise(group), gaps, strict=True):
        is_typed = after.after_space and after.drawn > before.drawn
        spaces.append(is_typed or (gap > tracking + _WORD_GAP * after.type.size and not _is_unspaced(before, after)))
    return spaces


def _is_unspaced(before: Cluster, after: Cluster) -> bool:
    return bool(_UNSPACED_SCRIPT.match(before.text[-1]) and _UNSPACED_SCRIPT.match(after.text))


def _span(group: list[Cluster], dots: Sequence[Box], page: Box) -> Span | None:
    left, right = group[0].left, max(cluster.right for cluster in group)
    if _RIGHT_TO_LEFT.search("".join([cluster.text[0] for cluster in group])):
        group = sorted(group, key=lambda cluster: cluster.drawn)
        spaces = [cluster.after_space for cluster in group]
    else:
        spaces = _spaces(group)
    texts = [" " * space + cluster.text for space, cluster in zip(spaces, group, strict=True)]
    if len(group) > 1 and texts[0] == "o" and group[1].left - group[0].right > group[0].type.size / 2:
        texts[0] = "•"
    text = clean(with_plain_bullet(_whole_characters(texts)))
    inked = [cluster for cluster in group if cluster.text[0].isalnum() or any(map(str.isalnum, cluster.text))]
    if not inked or not text:
        return Span(text, left, right, *_line_of(group[0], page)) if text in ("☐", "☒", "☑", "✓", "✔") else None
    middle, size = _line_of(sorted(inked, key=lambda cluster: cluster.type.size)[len(inked) // 2], page)
    for dot_left, top, dot_right, bottom in dots:
        is_level = abs((top + bottom) / 2 - page[1] - middle) < 0.4 * size
        if is_level and 0 < left - dot_right < 1.6 * size and not text.startswith("- "):
            text, left = f"- {text}", dot_left
    bold = all(cluster.type.bold for cluster in inked)
    return Span(text, left, right, middle, size, bold, group[0].drawn, tuple(_phrases(group, texts, page)))


def _line_of(cluster: Cluster, page: Box) -> tuple[float, float]:
    """The middle of the letters, down from the top of the page, and their size to half a point."""
    return cluster.baseline - 0.3 * cluster.type.size - page[1], max(round(2 * cluster.type.size) / 2, 0.5)


def _phrases(group: Sequence[Cluster], texts: Sequence[str], page: Box) -> Iterator[Phrase]:
    def look(at: int) -> tuple[float, bool, bool, tuple[int, int, int]]:
        type_ = group[at].type
        return round(2 * type_.size) / 2, type_.bold, type_.italic, type_.colour

    for (size, bold, italic, _), run in groupby(range(len(group)), look):
        places = list(run)
        share = (group[places[0]].left - page[0]) / (page[2] - page[0])
        yield Phrase(_whole_characters(texts[at] for at in places), size, bold, italic, share)


def _whole_characters(texts: Iterable[str]) -> str:
    """Characters beyond U+FFFF arrive as two halves, and TeX draws an accent and then the letter under it."""
    text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    if not text.isascii():
        text = _LOOSE_ACCENT.sub(lambda pair: pair[2].replace("ı", "i") + _ACCENTS[pair[1]], text)
    return _SMALL_CAPITAL_I.sub(lambda word: word[0].upper(), text) if "i" in text else text
