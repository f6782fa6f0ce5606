import shutil

import pytest
from people import AMARA, BRUNO, GUS, names, write

from whoknows import Assistant, Error, Settings


def survivors(assistant, index, folder):
    """Who is who now, after a rebuild, and after deleting the index."""

    def everyone():
        return sorted((person.name, person.sources) for person in assistant.people())

    now = everyone()
    assert assistant.sync(folder).updated == 0
    assistant.sync(folder, rebuild=True)
    assert everyone() == now
    assistant.close()
    shutil.rmtree(index)
    assert assistant.sync(folder).skipped == []
    assert everyone() == now
    return dict(now)


def test_naming_a_document(assistant, index, folder):
    write(folder, {"x.txt": "Blows glass to order."})
    assistant.sync(folder)
    assert assistant.name("x.txt", "Una Voigt").named
    (folder / "x.txt").rename(folder / "y.txt")
    assistant.sync(folder)
    assert survivors(assistant, index, folder)["Una Voigt"] == ["y.txt"]


def test_renaming_keeps_the_id_and_leaves_other_rows_alone(assistant, index, folder):
    before = assistant.profile(GUS).person.id
    assert assistant.rename("Gus", "Gustave Holte").id == before
    assert assistant.ask("Where does Gustave work?").value == "Brightloom"
    assert {"Gustave Holte", "Ivo Marsh"} <= set(survivors(assistant, index, folder)) - {GUS}
    assert "Gustave Holte" in (folder / "whoknows-corrections.yaml").read_text(encoding="utf-8")


def test_merging_and_splitting(assistant, index, folder):
    kept = assistant.profile(AMARA).person.id
    assert assistant.merge(AMARA, BRUNO).id == kept
    assert names(assistant.ask("Who knows CUDA and Go?").matches) == {AMARA}
    assert survivors(assistant, index, folder)[AMARA] == ["amara.txt", "bruno.md"]
    assert assistant.split(AMARA, ["bruno.md"]).name == BRUNO
    assert survivors(assistant, index, folder)[AMARA] == ["amara.txt"]


def test_splitting_namesakes(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nGeologist", "b.txt": "Una Voigt\nSurgeon"})
    before = assistant.people()[0].id
    assistant.split(before, ["a.txt"])
    assert (len(assistant.people()), assistant.profile(before).person.sources) == (2, ["b.txt"])


def test_a_setting_moves_the_corrections(index, folder, tmp_path):
    with Assistant(index, settings=Settings(corrections=tmp_path / "mine.yaml")) as assistant:
        assistant.sync(folder)
        assistant.rename(GUS, "Gustave Holte")
    assert (tmp_path / "mine.yaml").exists()
    assert not list(folder.glob("*.yaml"))


def test_corrections_that_cannot_be_saved_change_nothing(index, folder, tmp_path):
    with Assistant(index, settings=Settings(corrections=tmp_path / "no" / "such.yaml")) as assistant:
        assistant.sync(folder)
        with pytest.raises(Error, match="WHOKNOWS_CORRECTIONS"):
            assistant.forget(GUS)
        assert assistant.profile(GUS).person.named


def test_corrections_can_be_written_by_hand_and_a_slip_stops_the_sync(assistant, folder):
    write(folder, {"whoknows-corrections.yaml": f"people:\n- {{file: staff.csv, found: {GUS}, name: Gustave Holte}}"})
    assistant.sync(folder)
    assert assistant.profile("Gustave").person.sources == ["staff.csv"]
    write(folder, {"whoknows-corrections.yaml": "people: [oops"})
    with pytest.raises(Error, match=r"whoknows-corrections\.yaml"):
        assistant.sync(folder)


@pytest.mark.parametrize(("person", "message"), [("Holt", "could be 2 people"), ("Amarra Oyelaran", "Nobody")])
def test_a_change_needs_an_exact_and_unambiguous_name(assistant, person, message):
    with pytest.raises(Error, match=message):
        assistant.forget(person)
