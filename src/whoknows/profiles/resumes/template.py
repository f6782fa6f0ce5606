"""The entries of one section share a layout, so a phrase is likely to be what the others in its slot are."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from whoknows.profiles.resumes.evidence import broad_kind, style_features
from whoknows.profiles.resumes.lines import ResumeLine, ResumeToken

REACH = 3
Slot = tuple[Hashable, ...]


class Template:
    """A slot is a phrase's place beside the nearest date, or the way that it is set."""

    def __init__(self, lines: Sequence[ResumeLine]) -> None:
        dated = {row for row, line in enumerate(lines) if line.period and not line.is_prose}
        self.offsets = [list(_offsets(row, dated)) for row in range(len(lines))]
        self.dated = len(dated)
        self._phrases = [
            (phrase, slots)
            for row, line in enumerate(lines)
            for at, phrase in enumerate(line.phrases)
            if (slots := list(self._slots(line, row, at)))
        ]

    def kind_features(self) -> dict[int, list[str]]:
        """What the other phrases in each phrase's slots look like, by the phrase's start."""
        found: dict[int, list[str]] = defaultdict(list)
        kinds = {phrase[0].start: broad_kind(phrase) for phrase, _ in self._phrases}
        for phrase, name, others in self._others(kinds):
            own, total = found[phrase[0].start], others.total()
            for kind, count in sorted(others.items()):
                if 3 * count >= total:
                    own.append(f"{'most' if 3 * count >= 2 * total else 'some'} by {name} {kind}")
            own.append(f"{name} filled {min(4, 4 * (total + 1) // self.dated) if self.dated > 1 else 'once'}")
            if total and not others["occupation"]:
                own.append(f"no occupation by {name} {min(total, 2)}")
        return found

    def label_features(self, labels: Mapping[int, str]) -> dict[int, list[str]]:
        """What the other phrases in a token's slots were taken for. Both `labels` and the result go by token start."""
        found: dict[int, list[str]] = defaultdict(list)
        ends = {
            phrase[0].start: f"{labels[phrase[0].start]}..{labels[phrase[-1].start]}"
            for phrase, _ in self._phrases
            if phrase[0].start in labels and phrase[-1].start in labels
        }
        for phrase, name, others in self._others(ends):
            for label, count in others.most_common(1):
                if 3 * count < 2 * others.total():
                    continue
                first, last = label.split("..")
                for at, token in enumerate(phrase):
                    seen = first if at == 0 or first == last else last if at == len(phrase) - 1 else label
                    found[token.start].append(f"{min(count, 3)} by {name} are {seen}")
        return found

    def _others(self, values: Mapping[int, str]) -> Iterator[tuple[list[ResumeToken], Hashable, Counter[str]]]:
        """For each slot of each phrase, the values of the slot's other phrases."""
        seen: dict[Slot, Counter[str]] = defaultdict(Counter)
        for phrase, slots in self._phrases:
            for slot in slots if phrase[0].start in values else ():
                seen[slot][values[phrase[0].start]] += 1
        for phrase, slots in self._phrases:
            own = Counter([values.get(phrase[0].start, "")])
            for slot in slots:
                yield phrase, slot[0], seen[slot] - own

    def _slots(self, line: ResumeLine, row: int, at: int) -> Iterator[Slot]:
        style = line.phrases[at][0].style
        if self.offsets[row] and not line.is_prose:
            yield "slot", self.offsets[row][0], at
        if style_features(style) and not line.is_bullet:
            yield "style", style, at, line.period is None


def _offsets(row: int, dated: set[int]) -> Iterator[tuple[str, int]]:
    """Where the nearest dated lines are, the nearer first."""
    if row in dated:
        yield "here", 0
        return
    above = next((away for away in range(1, REACH + 1) if row - away in dated), None)
    below = next((away for away in range(1, REACH + 1) if row + away in dated), None)
    sides = [(side, away) for side, away in (("below", below), ("above", above)) if away]
    yield from sorted(sides, key=lambda each: each[1])
