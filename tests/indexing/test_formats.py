import shutil
import sqlite3
from contextlib import closing

import pytest
from people import AMARA, BRUNO, EVERYONE, names

from whoknows import Assistant, Error


def test_a_format_1_index_opens_whole(request, index):
    shutil.unpack_archive(request.config.rootpath / "tests/fixtures/format-1.zip", index)
    with Assistant(index) as assistant:
        assert {person.name for person in assistant.people()} == EVERYONE
        assert names(assistant.ask("Who knows Rust?").matches) == {AMARA, BRUNO}
        assert assistant.ask("Where does Bruno work?").value == "Tarnwell Systems"
        assert assistant.search("sick babies")[0].person.name == "Chiara Bellandi"
        assert assistant.status(check=True).problems == []


def test_format_1_corrections_still_apply(request, assistant, folder):
    shutil.copy(request.config.rootpath / "tests/fixtures/corrections-1.yaml", folder / "whoknows-corrections.yaml")
    assistant.sync(folder)
    assert {person.name for person in assistant.people()} == EVERYONE - {"Gus Holt", BRUNO} | {"Gustave Holte"}


@pytest.mark.parametrize(
    ("change", "message"), [("user_version = 3", "newer whoknows"), ("application_id = 7", "did not write")]
)
def test_a_newer_or_foreign_catalog_is_refused_untouched(assistant, index, folder, change, message):
    assistant.close()
    with closing(sqlite3.connect(index / "whoknows.sqlite")) as catalog:
        catalog.execute(f"PRAGMA {change}")
    before = {file: file.read_bytes() for file in index.rglob("*") if file.is_file()}
    for attempt in (
        lambda: assistant.ask("Rust"),
        lambda: assistant.sync(folder, rebuild=True),
        lambda: assistant.forget(BRUNO),
    ):
        with pytest.raises(Error, match=message):
            attempt()
    assert {file: file.read_bytes() for file in index.rglob("*") if file.is_file()} == before
