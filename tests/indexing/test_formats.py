import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from people import AMARA, BRUNO, EVERYONE, names, traces

from whoknows import Assistant, Error


def test_a_format_1_index_opens_whole(request, index):
    shutil.unpack_archive(request.config.rootpath / "tests/fixtures/format-1.zip", index)
    with Assistant(index) as assistant:
        assert {person.name for person in assistant.people()} == EVERYONE
        assert names(assistant.ask("Who knows Rust?").matches) == {AMARA, BRUNO}
        assert assistant.ask("Where does Bruno work?").value == "Tarnwell Systems"
        assert assistant.search("sick babies")[0].person.name == "Chiara Bellandi"
        assert assistant.status(check=True).problems == []


@pytest.fixture(params=[1, 2])
def corrected(request, tmp_path):
    """Documents and their index as a release left them, after renaming, naming, merging and three erasures."""
    shutil.unpack_archive(request.config.rootpath / f"tests/fixtures/format-{request.param}-corrected.zip", tmp_path)
    with Assistant(tmp_path / "index") as assistant:
        yield assistant


def test_an_upgrade_keeps_every_id_correction_and_erasure(corrected, index, tmp_path):
    def check():
        assert [person.to_dict() for person in corrected.people()] == before
        assert [corrected.find(skill).total for skill in ("Zig", "Elm", "clocks", "Postgres AND Brno")] == [0, 1, 0, 0]
        assert corrected.ask("Where does Gustave work?").value == "Brightloom"
        assert corrected.profile("Noor").person.name == "Noor Quist-Hale"
        assert corrected.status(check=True).problems == []

    before = json.loads((tmp_path / "people.json").read_text(encoding="utf-8"))
    check()
    for rebuild in (False, True):
        report = corrected.sync(tmp_path / "documents", rebuild=rebuild)
        assert not [note for note in report.notes if "matches nothing" in note]
        check()
    assert [each.employer for each in corrected.profile("Noor").positions] == ["Ember Coffee", "Canal Cafe"]
    assert traces([index], ["ruzicka", "mends"]) == []


def test_an_erasure_straight_after_an_upgrade_leaves_nothing(corrected, index, tmp_path):
    corrected.forget("Noor")
    corrected.forget("Pia Lorne")
    places, words = [index, tmp_path / "documents/whoknows-corrections.yaml"], ["quist", "wageningen", "lorne", "blows"]
    assert traces(places, words) == []
    corrected.sync(tmp_path / "documents")
    assert traces(places, words) == []


@pytest.mark.parametrize("corrected", [2], indirect=True)
def test_a_format_2_career_and_its_format_2_corrections_open_whole(corrected, tmp_path):
    def check():
        odile = corrected.profile("Odile")
        jobs = [(each.title, each.employer, each.start, each.end) for each in odile.positions]
        assert jobs == [
            ("Senior Accountant", "Tarnwell Systems", "2023-01", None),
            ("Auditor", "Keel & Co", "2017-01", "2022-12"),
        ]
        assert [each.school for each in odile.education] == ["University of Dundee"]
        assert ([each.state for each in odile.credentials], odile.team_size) == (["held"], 6)
        assert "Python" not in [each.name for each in odile.skills]
        assert names(corrected.find("speaks:dutch AND speaks:german").matches) == {"Odile Marchetti"}

    check()
    corrected.sync(tmp_path / "documents", rebuild=True)
    check()


@pytest.mark.parametrize("corrected", [2], indirect=True)
def test_a_format_1_notebook_opens_whole(corrected, tmp_path):
    odile, noor = (corrected.profile(name).person.id for name in ("Odile", "Noor"))
    contents = corrected.notebook(tmp_path / "documents").read()
    [shortlist], [saved], [conversation] = contents.shortlists, contents.searches, contents.conversations
    assert (shortlist.name, shortlist.notes()) == ("Finance", {odile: "Ring on Tuesday.", noor: ""})
    assert (saved.name, saved.seen, saved.search.is_grid) == ("Payroll", [odile], True)
    assert [(turn.about, turn.new) for turn in conversation.turns] == [([odile], None), ([], [odile])]
    for conditions in (shortlist.requirements, saved.search.conditions, conversation.turns[1].search.conditions):
        assert corrected.screen(conditions).matches[0].person.id == odile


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
