"""Reads facts from sentences and headlines with a trained tagger. `training/bios` fits it."""

from collections.abc import Callable, Sequence

from whoknows.facts import Fact
from whoknows.profiles.pieces import Piece
from whoknows.profiles.prose.excerpts import excerpts
from whoknows.profiles.prose.slots import facts_of
from whoknows.profiles.prose.tagger import tag_sentence
from whoknows.profiles.prose.timeline import with_open_jobs_settled


def read_prose(text: str, pieces: Sequence[Piece], name: str, is_entry: Callable[[int], bool]) -> list[Fact]:
    """What their own sentences say of the person called `name`. `is_entry` tells what is read already."""
    return with_open_jobs_settled(
        [
            fact
            for excerpt in excerpts(text, pieces, is_entry)
            for fact in facts_of(tag_sentence(excerpt.text, name, excerpt.setting), excerpt)
        ]
    )
