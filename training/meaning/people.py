"""Invents people, each with a bio or a full résumé."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from random import Random

from training.meaning.trades import Need, Trade, lines_of

_GIVEN, _EMPLOYERS = (" ".join(lines_of("anyone", name)).split() for name in ("given_names", "employers"))
_FAMILY = ["".join(parts) for parts in product(*map(str.split, lines_of("anyone", "family_name_parts")))]
_WORK, _SUMMARIES, _SKILLS, _PASTIMES = (
    lines_of("anyone", name) for name in ("work", "summaries", "skills", "pastimes")
)
_SECOND_TRADE = 0.4


@dataclass(frozen=True)
class Person:
    name: str
    text: str
    trades: frozenset[str]
    work: frozenset[str]

    def fits(self, need: Need) -> bool | None:
        """None if it could be argued either way."""
        if need.work in self.work or (not need.work and need.trade.name in self.trades):
            return True
        return False if self.trades.isdisjoint({need.trade.name, *need.trade.kin}) else None


Writer = Callable[[Random, str, Trade, Trade], Person]


def names(random: Random, count: int) -> list[str]:
    return random.sample([f"{given} {family}" for given in _GIVEN for family in _FAMILY], count)


def invented(random: Random, write: Writer, trades: list[Trade], count: int) -> list[Person]:
    """As in real folders, a few trades are common and most are rare."""
    weights = [1 / (rank + 3) for rank in range(len(trades))]
    return [write(random, name, *random.choices(trades, weights, k=2)) for name in names(random, count)]


def bio(random: Random, name: str, trade: Trade, _: Trade) -> Person:
    work = random.sample(trade.work, random.randint(1, 3))
    sentences = [f"They {line[0].lower()}{line[1:]}" for line in [*work, *random.sample(_WORK, random.randint(0, 2))]]
    sentences += random.sample([*_SUMMARIES, *_PASTIMES], random.randint(0, 2))
    random.shuffle(sentences)
    opening = f"{name} is a {random.choice(trade.titles).lower()} at {random.choice(_EMPLOYERS)}."
    return Person(name, f"{name}\n\n{' '.join([opening, *sentences])}\n", frozenset({trade.name}), frozenset(work))


def resume(random: Random, name: str, trade: Trade, other: Trade) -> Person:
    career = [trade] * random.randint(2, 3) + [other if random.random() < _SECOND_TRADE else trade]
    lines = [name, "", "Summary", " ".join(random.sample(_SUMMARIES, 2)), "", "Experience"]
    done: set[str] = set()
    for at, job in enumerate(career):
        left = [line for line in job.work if line not in done]
        work = random.sample(left, min(len(left), random.randint(1, 2)))
        done.update(work)
        bullets = [*work, *random.sample(_WORK, random.randint(2, 6))]
        random.shuffle(bullets)
        years = f"{2021 - 4 * at} - {2025 - 4 * at}"
        lines += [f"{random.choice(job.titles)}, {random.choice(_EMPLOYERS)} Ltd, {years}"]
        lines += [*(f"- {bullet}" for bullet in bullets), ""]
    lines += ["Skills", trade.skills, *random.sample(_SKILLS, 3), "", "Interests", random.choice(_PASTIMES), ""]
    return Person(name, "\n".join(lines), frozenset(job.name for job in career), frozenset(done))
