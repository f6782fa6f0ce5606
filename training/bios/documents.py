"""Generates documents whose subjects are known: résumés, bios, letters, notices and team pages, in many layouts.

In their rules, `$Full`, `$Given` and `$Family` are the current subject's. `$Each_x` is the rule `x` once for each
subject, a line apart and in one layout, and `$All_x` is the same as a list in one line. `#` opens a heading.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from training.bios.grammar import Grammar, rules
from training.bios.inventions import makers, rare_words
from training.bios.people import Person, in_another_script, invent
from training.bios.sentences import sentences
from whoknows.language.folding import fold
from whoknows.readers import Content, Heading

# The rule to expand, the numbers of subjects that it may have, and its share.
_KINDS = (
    ("resume", (1,), 22),
    ("nameless_resume", (0,), 11),
    ("profile_page", (1,), 20),
    ("cover_letter", (1,), 4),
    ("reference_letter", (1,), 2),
    ("notice", (1, 1, 1, 1, 2, 2, 3), 30),
    ("programme", (2, 3, 5), 3),
    ("team_page", (2, 3, 4, 6), 9),
    ("impersonal", (0,), 6),
)
_STOCK_OF_SENTENCES = 2500


class Document(NamedTuple):
    """`hints` stand for the file's name and its metadata title."""

    kind: str
    content: Content
    hints: str
    subjects: list[str]


def documents(count: int, seed: int) -> Iterator[Document]:
    """The same seed gives the same documents."""
    random = Random(seed)
    writer = _Writer(random, seed)
    for rule, sizes, _ in random.choices(_KINDS, [share for *_, share in _KINDS], k=count):
        yield writer.document(rule, random.choice(sizes))


class _Writer:
    def __init__(self, random: Random, seed: int) -> None:
        self._random = random
        self._stock = [each for each in sentences(_STOCK_OF_SENTENCES, seed) if each.text.endswith(".")]
        self._subjects: list[Person] = []
        self._current = self._sender = self._addressee = Person("", "", "")
        own: dict[str, Callable[[], str]] = {
            "Full": lambda: self._current.name,
            "Given": lambda: self._current.given,
            "Family": lambda: self._current.family,
            "given": lambda: _letters(self._current.given),
            "family": lambda: _letters(self._current.family),
            "Forenames": lambda: self._current.name.removesuffix(self._current.family).strip() or self._current.name,
            "Sender": lambda: self._sender.name,
            "sender": lambda: f"{_letters(self._sender.given)}.{_letters(self._sender.family)}",
            "Addressee": lambda: self._addressee.name,
            "Addressee_family": lambda: self._addressee.family,
            "Other": lambda: invent(self._grammar).name,
            "Foreign": lambda: in_another_script(random),
            "said": self._said,
            "rare_word": lambda: random.choice(rare_words()),
        }
        loops = {f"{how}_{rule}": partial(self._for_each, rule, how) for rule in rules() for how in ("Each", "All")}
        self._grammar = Grammar(random, makers(random) | own | loops)

    def document(self, rule: str, size: int) -> Document:
        self._grammar.fixed = {"his": "their", "real_given": "$Coined", "real_family": "$Coined"}
        self._subjects = [
            invent(self._grammar, may_be_a_handle=rule in ("notice", "profile_page")) for _ in range(size)
        ]
        self._current = self._subjects[0] if size else invent(self._grammar)
        self._sender, self._addressee = invent(self._grammar), invent(self._grammar)
        self._grammar.fixed["Project"] = self._grammar.expand("{$Coined|$Coined|$Product|$rare_word:title|$real_given}")
        self._grammar.fixed |= {"Talk": self._grammar.expand("$talk_title"), "Job": self._grammar.expand("$post:title")}
        self._grammar.fixed["H"] = self._random.choice(("## ", "## ", "### ", "###### ", ""))
        text = self._grammar.expand(f"${rule}")
        hints = self._grammar.expand(
            "$notice_hint" if rule == "notice" else "$file_hint" if size == 1 else "$bare_hint"
        )
        return Document(
            rule, _content(text, is_plain=self._random.random() < 0.45), hints, [each.name for each in self._subjects]
        )

    def _for_each(self, rule: str, how: str) -> str:
        layout, texts = self._grammar.layout(rule), []
        for person in self._subjects:
            self._current = person
            texts.append(self._grammar.expand(layout))
        self._current = self._subjects[0]
        if how == "Each" or len(texts) == 1:
            return "¶".join(texts)
        joint, last = self._random.choice(
            [(", ", " and "), (", ", " & "), (", ", ", "), (", ", ", "), ("; ", "; "), (" / ", " / ")]
        )
        return joint.join(texts[:-1]) + last + texts[-1]

    def _said(self) -> str:
        """A sentence of a bio, which may call its subject by part of their name."""
        sentence = self._random.choice(self._stock)
        given, family = sentence.name.split()
        return (
            sentence.text.replace(sentence.name, given)
            .replace(given, self._current.given)
            .replace(family, self._current.family)
        )


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, fold(name)))


def _content(marked: str, is_plain: bool) -> Content:
    """Plain text has no headings that its format marks."""
    text, headings = "", []
    for written in filter(None, (" ".join(line.split()) for line in marked.replace("¦", "|").split("¶"))):
        marks = re.match(r"(#*) ?", written)
        assert marks
        line = written[marks.end() :].replace(" ,", ",")
        if marks[1] and not is_plain:
            headings.append(Heading(len(text), len(text) + len(line), len(marks[1])))
        text += f"{line}\n"
    return Content(text.rstrip(), tuple(headings))
