import os
import re
import shutil
import sqlite3
import stat
import threading
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from people import AMARA, BRUNO, EVERYONE, TEAM, contents, crowd, names, write

from whoknows import Assistant, BusyError, Error, NoIndexError, Settings
from whoknows.indexing import analysis, pipeline
from whoknows.profiles.subjects import find_subjects


def counts(report):
    return report.added, report.updated, report.removed, report.unchanged, report.embedded


def test_a_first_sync_reports_and_records_what_it_did(index, folder):
    with Assistant(index) as assistant:
        report, status = assistant.sync(folder), assistant.status(check=True)
    assert (report.added, report.people, report.skipped) == (len(TEAM), len(EVERYONE), [])
    assert (status.format, status.model, status.problems) == (2, "sentence-transformers/all-MiniLM-L6-v2", [])
    assert status.embedded == status.passages > 0
    assert os.name == "nt" or stat.S_IMODE(index.stat().st_mode) == 0o700


def test_asking_before_indexing_says_what_to_do_and_writes_nothing(index):
    with pytest.raises(NoIndexError, match="whoknows index"):
        Assistant(index).ask("Who knows Rust?")
    assert not index.exists()


def test_nothing_changed_costs_nothing(assistant, folder):
    assert counts(assistant.sync(folder)) == (0, 0, 0, 5, 0)


def test_editing_a_row_costs_that_row_and_keeps_every_id(assistant, folder):
    ids, documents = [person.id for person in assistant.people()], set(assistant.documents())
    write(folder, {"staff.csv": TEAM["staff.csv"].replace("oncology", "cardiology")})
    assert counts(assistant.sync(folder)) == (0, 1, 0, 4, 1)
    assert [person.id for person in assistant.people()] == ids
    assert len(documents - set(assistant.documents())) == 1
    assert assistant.search("heart medicine")[0].person.name == "Ivo Marsh"


def test_renaming_a_file_embeds_nothing(assistant, folder):
    (folder / "sub").mkdir()
    (folder / "amara.txt").rename(folder / "sub" / "cv.txt")
    assert counts(assistant.sync(folder)) == (1, 0, 1, 4, 0)
    assert assistant.ask("Who knows CUDA?").matches[0].quotes[0].source == "sub/cv.txt"


def test_a_removed_file_is_never_cited_again(assistant, folder):
    (folder / "amara.txt").unlink()
    assistant.sync(folder)
    assert AMARA not in names(assistant.ask("Who knows Rust?").matches) | names(assistant.search("compilers", limit=99))


def test_a_person_keeps_their_id_when_a_namesake_arrives(assistant, folder):
    before = assistant.profile(AMARA).person.id
    write(folder, {"a-other.txt": f"{AMARA}\naa@example.com\nBaker"})
    assistant.sync(folder)
    assistant.sync(folder, rebuild=True)
    assert assistant.profile(before).person.sources == ["amara.txt"]


@pytest.mark.parametrize("surprise", ["missing", "empty", "different"])
def test_a_surprising_folder_is_an_error_and_deletes_nothing(assistant, folder, tmp_path, surprise):
    before = contents(assistant)
    shutil.rmtree(folder)
    if surprise != "missing":
        folder = write(folder, {}) if surprise == "empty" else write(tmp_path / "other", {"a.txt": "Una Voigt\nBaker"})
    with pytest.raises(Error, match=folder.name):
        assistant.sync(folder)
    assert contents(assistant) == before
    if surprise != "missing":
        assert assistant.sync(folder, rebuild=True).people == (surprise == "different")


@pytest.mark.parametrize("rebuild", [False, True])
def test_a_file_that_breaks_keeps_its_last_good_version(assistant, folder, rebuild):
    write(folder, {"amara.txt": b"\0\1\2\3" * 99})
    [skipped] = assistant.sync(folder, rebuild=rebuild).skipped
    assert (skipped.source, "last good version" in skipped.reason) == ("amara.txt", True)
    assert names(assistant.ask("Who knows CUDA?").matches) == {AMARA}
    write(folder, TEAM)
    assert assistant.sync(folder).skipped == []


def test_a_record_file_that_breaks_halfway_changes_nothing(assistant, folder):
    rows = "".join(f'{{"name": "Una Voigt{"a" * at}", "skills": "Zig"}}\n' for at in range(70))
    write(folder, {"more.json": "[" + rows.replace("\n", ",") + '{"name": '})
    assert [each.source for each in assistant.sync(folder).skipped] == ["more.json"]
    assert assistant.ask("Who knows Zig?").total == 0


def test_each_bad_file_is_one_line_and_the_rest_is_indexed(index, folder):
    bad = {
        "empty.txt": b"",
        "cut.docx": b"PK\3\4",
        "old.doc": b"\xd0\xcf\x11\xe0",
        "film.mp4": b"\0",
        "big.txt": b"a " * 9000,
    }
    write(folder, bad | {".hidden.txt": b"Una Voigt", "~$lock.docx": b""})
    (folder / "loop").symlink_to(folder)
    (folder / "self.txt").symlink_to(folder / "self.txt")
    report = Assistant(index, settings=Settings(max_document_mb=0.01)).sync(folder)
    reasons = {each.source: each.reason for each in report.skipped}
    assert (set(reasons), report.people) == ({*bad, "loop", "self.txt"}, len(EVERYONE))
    assert "WHOKNOWS_MAX_DOCUMENT_MB" in reasons["big.txt"]


def test_a_megabyte_of_spaces_and_a_very_long_line_are_indexed(indexed):
    assistant = indexed({"a.txt": "Una Voigt\n" + " " * 10**6 + "Rust", "b.txt": "Per Aune\n" + "He likes Go. " * 8000})
    assert assistant.ask("Who knows Rust or Go?").total == 2


def test_nothing_that_whoknows_did_not_write_is_deleted(folder):
    write(folder, {"whoknows-vectors-mine/notes.txt": "Una Voigt\nBaker"})
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    with Assistant(folder) as assistant:
        assistant.sync(folder)
        assert assistant.sync(folder, rebuild=True).skipped == []
        assistant.forget(BRUNO)
    assert {path: path.read_bytes() for path in before} == before


def test_a_second_writer_is_told_and_readers_see_the_old_index_until_a_rebuild_ends(assistant, index, folder):
    write(folder, {"new.txt": "Una Voigt\nUna writes Rust."})
    seen = set()

    def meanwhile(_):
        with pytest.raises(BusyError, match="Another update"):
            Assistant(index).sync(folder)
        seen.add(assistant.ask("Who knows Rust?").total)

    Assistant(index).sync(folder, rebuild=True, progress=meanwhile)
    assert (seen, assistant.ask("Who knows Rust?").total) == ({2}, 3)


def test_keywords_are_answered_before_embedding_ends(index, folder):
    answers = []

    def meanwhile(progress):
        if progress.stage == "embedding" and not answers:
            answers.extend(Assistant(index).ask(each) for each in ("Who knows Rust?", "Who could nurse a newborn?"))

    Assistant(index).sync(folder, progress=meanwhile)
    assert answers[0].total == 2
    assert re.search(r"covers 0 of \d+", answers[1].text)


def test_an_interrupted_sync_resumes_without_embedding_finished_work(index, folder, monkeypatch):
    def interrupt(progress):
        if progress.stage == "embedding" and progress.done >= 4:
            raise KeyboardInterrupt

    monkeypatch.setattr("whoknows.indexing.embedding._BATCH", 1)
    monkeypatch.setattr("whoknows.indexing.embedding._SECONDS_BETWEEN_COMMITS", 0)
    with Assistant(index) as assistant:
        with pytest.raises(KeyboardInterrupt):
            assistant.sync(folder, progress=interrupt)
        status = assistant.status()
        assert 4 <= status.embedded < status.passages
        report = assistant.sync(folder)
        assert (report.unchanged, report.embedded <= status.passages - status.embedded) == (len(TEAM), True)
        assert assistant.status(check=True).problems == []


def test_a_full_disk_loses_nothing(assistant, folder, monkeypatch):
    before, connect = contents(assistant), sqlite3.connect

    def onto_a_full_disk(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size.
        return connection

    write(folder, {"amara.txt": TEAM["amara.txt"] + "".join(f"Shipped release {at}.\n" for at in range(3000))})
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", onto_a_full_disk)
        with pytest.raises(Error, match="disk has space"):
            assistant.sync(folder)
    assert contents(assistant) == before
    assert assistant.sync(folder).updated == 1


@pytest.mark.parametrize("damage", ["deleted", "graph", "database"])
def test_a_damaged_chroma_folder_is_noticed_and_refilled(assistant, index, folder, damage):
    [generation] = index.glob("whoknows-vectors-*")
    if damage == "deleted":
        shutil.rmtree(generation)
    else:
        [file] = generation.rglob("data_level0.bin" if damage == "graph" else "chroma.sqlite3")
        file.write_bytes(b"\7" * file.stat().st_size)
    assert assistant.search("sick babies")[0].person.name == "Chiara Bellandi"
    assert "vector index" in assistant.status(check=True).problems[0]
    report = assistant.sync(folder)
    assert (report.embedded, "refilled" in report.notes[0], assistant.status(check=True).problems) == (0, True, [])


def test_a_damaged_catalog_is_named_and_a_rebuild_replaces_it(assistant, index, folder):
    before = contents(assistant)
    assistant.close()
    (index / "whoknows.sqlite").write_bytes(b"not a database" * 999)
    with pytest.raises(Error, match="--rebuild"):
        assistant.ask("Who knows Rust?")
    assistant.sync(folder, rebuild=True)
    assert contents(assistant) == before


def test_a_change_to_the_rules_has_files_read_again_and_vectors_reused(assistant, folder, monkeypatch):
    monkeypatch.setitem(pipeline._CODE, "the readers", ("readers", "errors.py"))
    report = assistant.sync(folder)
    assert counts(report) == (0, 5, 0, 0, 0)
    assert "the readers" in report.notes[0]


def test_threads_can_share_an_assistant(team):
    results = []
    threads = [
        threading.Thread(target=lambda: results.append(team.ask("Who could nurse a newborn?").text)) for _ in range(8)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(results), len(set(results))) == (8, 1)


def test_ids_survive_moving_a_file_and_editing_an_unnamed_one(assistant, folder, monkeypatch):
    assistant.sync(write(folder, {"a.txt": "Blows glass to order."}))
    assistant.rename(BRUNO, "Bruno Lind")
    before = {person.id for person in assistant.people()}
    monkeypatch.setattr("whoknows.indexing.updating._SECONDS_BETWEEN_COMMITS", 0)
    (folder / "bruno.md").rename(folder / "lind.md")
    assistant.sync(write(folder, {"a.txt": "Blows glass to order, and mends vases."}))
    assert {person.id for person in assistant.people()} == before


def test_an_id_follows_a_name_that_is_read_anew_but_not_a_file_that_is_replaced(indexed, monkeypatch):
    assistant = indexed({"a.txt": "Name: Una Voigt\nBlows glass."})
    folder, [before] = assistant.folder(), assistant.people()
    with monkeypatch.context() as upgraded:
        upgraded.setattr(analysis, "find_subjects", lambda *given: [misread(each) for each in find_subjects(*given)])
        assistant.sync(folder, rebuild=True)
    assert [(each.id, each.name) for each in assistant.people()] == [(before.id, "Una Voight")]
    assistant.sync(write(folder, {"a.txt": "Name: Per Aune\nBakes bread."}))
    assert assistant.people()[0].id != before.id


def misread(subject):
    return replace(subject, found="Una Voight", name="Una Voight")


def test_which_of_two_files_answers_does_not_depend_on_the_order_of_edits(indexed):
    files = {f"{firm}.txt": f"Una Voigt\nUna works at {firm} as an engineer." for firm in ("Brightloom", "Tarnwell")}
    assistant = indexed(files)
    folder = Path(assistant.status().folder)
    assistant.sync(write(folder, {"Brightloom.txt": files["Brightloom.txt"] + " She likes tea."}))
    assert assistant.ask("Where does Una work?").value == "Brightloom"


def test_an_index_of_one_passage_is_whole(indexed):
    assistant = indexed({"per.txt": "Bakes bread."})
    assert (assistant.status().passages, len(assistant.search("loaves"))) == (1, 1)
    assert assistant.status(check=True).problems == []


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_folder_with_other_things_keeps_its_permissions_and_the_index_is_private(index, folder):
    write(index, {"notes.txt": "Mine."}).chmod(0o755)
    with Assistant(index) as assistant:
        assistant.sync(folder)
        own = [entry for entry in index.glob("whoknows*") if entry.suffix != ".lock"]
        assert (stat.S_IMODE(index.stat().st_mode), {entry.stat().st_mode & 0o77 for entry in own}) == (0o755, {0})


def test_corrections_in_a_subfolder_are_reported_and_are_no_profile(assistant, folder):
    report = assistant.sync(write(folder, {"old/whoknows-corrections.yaml": "people:\n- {file: a, name: Una Voigt}"}))
    assert (report.people, "not the ones in use" in report.skipped[0].reason) == (len(EVERYONE), True)


@pytest.mark.parametrize("name", ["~nobody-of-this-name", "x" * 300, "a\0b"])
def test_an_impossible_folder_is_an_error(assistant, name):
    with pytest.raises(Error):
        assistant.sync(name)
    with pytest.raises(Error):
        next(assistant.changes(name))


def test_watching_follows_a_folder_that_is_replaced(assistant, folder):
    changes = assistant.changes(folder)
    next(changes)
    folder.rename(folder.with_name("old"))
    write(folder, TEAM)
    list(islice(changes, 3))
    write(folder, {"una.txt": "Una Voigt"})
    assert any(islice(changes, 10))


def test_one_long_document_does_not_crowd_others_out_of_a_search(indexed):
    papers = "".join(f"## Paper {at}\n\nLoop tiling in optimising compilers, part {at}.\n\n" for at in range(500))
    assistant = indexed({"per.md": f"# Per Aune\n\n{papers}", "crowd.csv": crowd(60)})
    assert assistant.status().passages > 200
    assert len(assistant.search("compiler optimisation", limit=5)) == 5
