"""Generates labelled sentences and headlines about invented people, in the first and the third person."""

import re
from collections.abc import Iterator
from random import Random

from training.bios.grammar import Grammar
from training.bios.inventions import makers
from training.bios.markup import Sentence, parse
from whoknows.profiles.prose.features import Setting

# The rule to expand, the setting of its text, and its share.
_KINDS = (
    ("sentence", Setting.BODY, 42),
    ("sentence", Setting.OPENING, 26),
    ("fragment", Setting.BODY, 9),
    ("fragment", Setting.OPENING, 3),
    ("summary", Setting.OPENING, 8),
    ("stray_heading", Setting.BODY, 2),
    ("headline", Setting.HEADLINE, 12),
    ("degree_field", Setting.EDUCATION, 2),
)
_FIRST_PERSON = {"He": "I", "he": "I", "his": "my", "him": "me", "He_is": "{I am|I'm|I’m}", "he_is": "{I am|I'm}"}
_FIRST_PERSON |= {"He_has": "{I have|I've}"}


def sentences(count: int, seed: int) -> Iterator[Sentence]:
    """The same seed gives the same sentences."""
    random = Random(seed)
    grammar = Grammar(random, makers(random))
    for rule, setting, _ in random.choices(_KINDS, [share for *_, share in _KINDS], k=count):
        given, family = grammar.expand("$Coined"), grammar.expand("$Coined")
        is_first_person = random.random() < 0.35
        voice = _FIRST_PERSON if is_first_person else _third_person(random, given, family)
        grammar.fixed = {"Self": f"{given} {family}", **voice}
        yield parse(_inflected(grammar.expand(f"${rule}"), is_first_person), f"{given} {family}", setting)


def _third_person(random: Random, given: str, family: str) -> dict[str, str]:
    he, his, him = random.choice((("he", "his", "him"), ("she", "her", "her")))
    # A bio may call its subject by a nickname that is no part of their name.
    called = [he] * 6 + [given] * 4 + [f"{given} {family}"] * 3 + [f"Dr. {family}", family, "$Coined"]
    subject = random.choice(called)
    contracted = f"{he}'s" if subject == he and random.random() < 0.2 else ""
    voice = {"He": subject, "he": he, "his": his, "him": him, "he_is": f"{he} is"}
    return voice | {"He_is": contracted or f"{subject} is", "He_has": contracted or f"{subject} has"}


def _inflected(text: str, is_first_person: bool) -> str:
    """`is~am` and `work^` agree with the subject, "a" agrees with the next word, and a sentence opens in a capital."""
    text = re.sub(r"(\w+)~(\w+)", r"\2" if is_first_person else r"\1", text)
    text = re.sub(r"(\w+)\^", (lambda verb: verb[1]) if is_first_person else (lambda verb: _with_s(verb[1])), text)
    text = re.sub(r"\ba (?=(?:[\[<]\w+:)*[aeiouAEIOU])", "an ", text)
    text = re.sub(r" +", " ", text).strip().replace(" ,", ",").replace(",,", ",").replace("¦", "|").replace("¶", "\n")
    return re.sub(r"^((?:[\[<]\w+:)*)([a-z])(?!\w*:)", lambda first: first[1] + first[2].upper(), text)


def _with_s(verb: str) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("ch", "sh", "s", "o")) else f"{verb}s"
