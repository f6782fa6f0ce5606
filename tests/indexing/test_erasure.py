import shutil
import sqlite3
from contextlib import closing

import chromadb
import pytest
from people import AMARA, DAGNY, EMEKA, EVERYONE, HANA, TEAM, crowd, names, traces, write

from whoknows import Assistant, Error, Settings

# For each person: parts of their name, and words that nobody else uses, as written and as stemmed.
TRACES = {
    AMARA: ["amara", "oyelaran", "shader", "dundee", "yoruba"],
    HANA: ["ruzicka", "brno", "czechia"],
    EMEKA: ["emeka", "leiden"],
}


def own_vectors(index, name):
    """The opening bytes of their vectors, as the catalog has them and as Chroma does."""
    query = """
        SELECT v.id, v.vector FROM vectors v JOIN passages p ON p.digest = v.digest JOIN subjects s ON s.id = p.subject
        GROUP BY v.id HAVING min(s.name) = ?1 AND max(s.name) = ?1"""
    with closing(sqlite3.connect(index / "whoknows.sqlite")) as catalog:
        own = dict(catalog.execute(query, (name,)))
    [generation] = index.glob("whoknows-vectors-*")
    with closing(chromadb.PersistentClient(generation, chromadb.Settings(anonymized_telemetry=False))) as client:
        turned = client.get_collection("passages").get(list(map(str, own)), include=["embeddings"])["embeddings"]
    found = [vector[:32] for vector in (*own.values(), *(each.astype("<f4").tobytes() for each in turned))]
    assert all(traces([index], [], [vector]) for vector in found)
    return found


@pytest.mark.parametrize("name", TRACES)
def test_no_byte_of_an_erased_person_is_left(assistant, index, folder, name):
    # History that leaves old copies about: an edit, a correction, a rebuild, and a reader that stays open.
    write(folder, {file: text + "\n" * 2 for file, text in TEAM.items()} | {"crowd.csv": crowd(50)})
    assistant.sync(folder)
    assistant.rename(name, f"{name} II")
    assistant.sync(folder, rebuild=True)
    reader = Assistant(index)
    reader.search("compilers")
    vectors, places = own_vectors(index, f"{name} II"), [index, folder / "whoknows-corrections.yaml"]
    assert {what for _, what in traces(places, TRACES[name], vectors)} == {*TRACES[name], "a vector"}

    assistant.forget(name)

    assert traces(places, TRACES[name], vectors) == []
    assert names(reader.search("compilers", limit=99)) & {*EVERYONE, f"{name} II"} == EVERYONE - {name}
    assert assistant.status(check=True).problems == []
    assistant.sync(folder, rebuild=True)
    assert traces(places, TRACES[name], vectors) == []


def test_the_others_on_a_shared_page_keep_their_part(assistant):
    assistant.forget(EMEKA)
    for question in ("Who knows satellite images?", "Who works at the University of Bergen?"):
        [match] = assistant.ask(question).matches
        quote = match.quotes[0]
        assert (match.person.name, assistant.text(quote.document)[quote.start : quote.end]) == (DAGNY, quote.text)


def test_the_report_lists_their_files_and_other_peoples_mentions(assistant, folder):
    write(folder, {"una.txt": f"Una Voigt\nUna was trained by {AMARA}."})
    assistant.sync(folder)
    report = assistant.forget(AMARA)
    assert (report.sources, report.mentions) == (["amara.txt"], ["una.txt"])
    assert (folder / "amara.txt").exists()


def test_nothing_brings_them_back_but_undoing_it(assistant, index, folder):
    assistant.forget(AMARA)
    assistant.close()
    shutil.rmtree(index)
    write(folder, {"again.txt": "OYELARAN, Amara\nCompiler engineer"})
    assert assistant.sync(folder).people == len(EVERYONE) - 1
    assistant.unforget("amara oyelaran")
    assistant.sync(folder)
    assert assistant.profile(AMARA).person.sources == ["again.txt", "amara.txt"]


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": "Una Voigt\nuna@example.org\nWrites Zig.", "b.txt": "Una Voigt\nuv@example.com\nWrites Elm."},
        {"a.csv": "Name,Skills\nUna Voigt,Zig\nUna Voigt,Elm\n"},
        {"a.txt": "Writes Zig all day.", "b.txt": "Writes Elm all day."},
    ],
)
def test_a_namesake_is_not_erased(indexed, files):
    assistant = indexed(files)
    assistant.forget(assistant.ask("Zig").matches[0].person.id)
    assistant.sync(assistant.status().folder, rebuild=True)
    assert (assistant.ask("Zig").total, assistant.ask("Elm").total) == (0, 1)


def test_a_namesake_who_was_renamed_is_not_erased(indexed):
    assistant = indexed({"a.txt": "Una Voigt\nuna@example.org\nZig", "b.txt": "Una Voigt\nuv@example.com\nElm"})
    assistant.rename(assistant.ask("Elm").matches[0].person.id, "Una Berg")
    assistant.forget("Una Voigt")
    assistant.sync(assistant.status().folder, rebuild=True)
    assert [person.name for person in assistant.people()] == ["Una Berg"]


def test_undoing_restores_the_renamed_and_the_unnamed(assistant, folder):
    assistant.sync(write(folder, {"scans/14.txt": "Blows glass to order.", "scans/15.txt": "Mends old clocks."}))
    assistant.rename(AMARA, "Amy Lind")
    for person in ("Amy Lind", "14.txt", "15.txt"):
        assistant.forget(person)
    assistant.unforget("Amy Lind")
    assistant.unforget("14.txt")
    assistant.sync(folder)
    assert {person.name for person in assistant.people()} == EVERYONE | {"14.txt"}


def test_nobody_can_be_given_an_erased_name(assistant, folder):
    assistant.forget(AMARA)
    with pytest.raises(Error, match="unforget"):
        assistant.rename(HANA, AMARA)
    assert {person.name for person in assistant.people()} == EVERYONE - {AMARA}
    assert traces([folder / "whoknows-corrections.yaml"], TRACES[AMARA]) == []


def test_their_unreadable_file_and_the_correction_to_a_deleted_one_leave_no_name(assistant, index, folder):
    assistant.sync(write(folder, {"old.txt": f"{AMARA}\nCompiler engineer", "CV_Amara_Oyelaran.doc": b""}))
    assistant.rename(AMARA, "Amara Oyelaran-Lind")
    (folder / "old.txt").unlink()
    assistant.sync(folder)
    assert assistant.forget("Amara").sources == ["CV_Amara_Oyelaran.doc", "amara.txt"]
    assistant.sync(folder)
    assert traces([index, folder / "whoknows-corrections.yaml"], TRACES[AMARA]) == []


def test_a_rebuild_clears_what_a_removed_file_left(assistant, index, folder):
    (folder / "amara.txt").unlink()
    assistant.sync(folder)
    assistant.sync(folder, rebuild=True)
    assert traces([index], TRACES[AMARA]) == []


def test_an_erasure_through_another_index_survives_an_interrupted_sync(assistant, index, folder, tmp_path, monkeypatch):
    with Assistant(tmp_path / "other") as other:
        other.sync(folder)
        other.forget(HANA)

    def interrupt(progress):
        if progress.stage == "reading" and progress.done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr("whoknows.indexing.updating._SECONDS_BETWEEN_COMMITS", 0)
    with pytest.raises(KeyboardInterrupt):
        assistant.sync(folder, progress=interrupt)
    assistant.sync(folder)
    assert traces([index], TRACES[HANA]) == []


def test_a_sync_that_cannot_see_the_erasures_is_refused(assistant, index, folder, tmp_path):
    Assistant(index, settings=Settings(corrections=tmp_path / "mine.yaml")).forget(AMARA)
    with pytest.raises(Error, match="Set WHOKNOWS_CORRECTIONS"):
        assistant.sync(folder, rebuild=True)
    (tmp_path / "mine.yaml").unlink()
    with pytest.raises(Error, match=r"mine\.yaml is missing"):
        assistant.sync(folder)
    assert assistant.sync(folder, rebuild=True).people == len(EVERYONE)
