"""Reads the examples: what people of each trade write, and how someone might ask for them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Trade:
    """`kin` are the trades that are too close to count as right or as wrong for its needs."""

    name: str
    field: str
    kin: frozenset[str]
    titles: tuple[str, ...]
    skills: str
    work: tuple[str, ...]


@dataclass(frozen=True)
class Need:
    """Whoever has done `work` fits it. If that is empty it is a topic, which everyone in the trade fits."""

    text: str
    trade: Trade
    work: str = ""


def trades_and_needs() -> tuple[list[Trade], list[Need]]:
    """In examples/, a line of work may end with "~" and a need that it meets."""
    trades, needs = [], []
    for path in sorted((HERE / "examples").glob("*.toml")):
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
            lines = [line.partition(" ~ ") for line in entry["work"].splitlines()]
            kin, titles = frozenset(entry.get("kin", name).split(", ")), tuple(entry["titles"].split(", "))
            trade = Trade(name, path.stem, kin, titles, entry["skills"], tuple(work for work, _, _ in lines))
            trades.append(trade)
            needs += [Need(text, trade, work) for work, _, text in lines if text]
            needs += [Need(topic, trade) for topic in entry["topics"].split(", ")]
    return trades, needs


def lines_of(file: str, name: str) -> list[str]:
    """The lines of one entry in a file beside this one."""
    return tomllib.loads((HERE / f"{file}.toml").read_text(encoding="utf-8"))[name].splitlines()
