import re

import pytest
from people import AMARA, BRUNO, EVERYONE, GUS, HANA, traces

from whoknows import Error

SLIPS = {
    "a misspelt key": (lambda text: text.replace("\nforgotten:", "\nforgoten:"), "line 6: .*did you mean `forgotten`"),
    "no salt": (lambda text: re.sub("salt: .*\n", "", text), r"line \d: `salt` is missing"),
    "another salt": (lambda text: re.sub("salt: .*", "salt: " + "ab" * 16, text), "its salt has changed"),
    "emptied": (lambda text: "", "line 1: it is empty"),
    "comments alone": (lambda text: text.partition("format:")[0], "line 1: it is empty"),
    "a doubled key": (lambda text: text + "forgotten: []\n", "line 8: `forgotten` is given twice"),
    "a cut hash": (lambda text: text[:-4] + "\n", "line 7: this is not a hash"),
    "a deleted hash": (lambda text: text.partition("\nforgotten:")[0], "has lost an erasure"),
    "no list": (lambda text: text.replace("\n- ", "\n  "), "line 7: expected a list"),
    "a newer format": (lambda text: text.replace("format: 1", "format: 9"), "line 4: .*newer whoknows"),
    "a bad label": (lambda text: text + "facts:\n- {file: a, label: Wroks at, right: b}", "line 9: .*not a label"),
}


@pytest.fixture
def file(folder):
    return folder / "whoknows-corrections.yaml"


def test_no_slip_brings_an_erased_person_back_or_is_overwritten(assistant, folder, file):
    assistant.forget(AMARA)
    whole = file.read_text(encoding="utf-8")
    for slip, (spoilt, cause) in SLIPS.items():
        file.write_text(spoilt(whole), encoding="utf-8")
        for attempt in (lambda: assistant.sync(folder), lambda: assistant.rename(GUS, "Gustave Holte")):
            with pytest.raises(Error, match=cause):
                attempt()
        assert file.read_text(encoding="utf-8") == spoilt(whole), slip
    file.write_text(whole, encoding="utf-8")
    assert assistant.sync(folder).people == len(EVERYONE) - 1


def test_an_entry_that_matches_nothing_is_reported(assistant, folder, file):
    file.write_text("people:\n- {file: staff.csv, found: Gus Hlot, name: Gustave Holte}", encoding="utf-8")
    assert "staff.csv has nobody found as “Gus Hlot”" in assistant.sync(folder).notes[-1]


def test_comments_are_kept_but_those_about_an_erased_person(assistant, folder, file):
    written = f"""# Ask Pat before editing.
people:
# He wrote to us.
- {{file: staff.csv, found: {GUS}, name: "Gustave #1 Holte"}}
- file: staff.csv
  found: {HANA}
  name: Hana Novak  # Ruzicka until June.
# That is all.
"""
    file.write_text(written, encoding="utf-8")
    assistant.sync(folder)
    assistant.rename(BRUNO, "Bruno Kay")
    comments = ["# Ask Pat before editing.", "# He wrote to us.", "# Ruzicka until June.", "# That is all."]
    assert re.findall("^#.*", file.read_text(encoding="utf-8"), re.MULTILINE) == comments
    assistant.forget("Hana Novak")
    assert traces([file], ["ruzicka", "he wrote to us"]) == [(file.name, "he wrote to us")]


def test_undoing_an_erasure_says_what_is_lost(assistant):
    assistant.forget(AMARA)
    assert "deleted for good any corrections" in assistant.unforget(AMARA).notes[0]
