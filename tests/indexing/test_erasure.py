import shutil
import sqlite3
from contextlib import closing

import pytest
from people import AMARA, DAGNY, EMEKA, EVERYONE, HANA, TEAM, names, write

from whoknows import Assistant

# For each person: parts of their name, and words that nobody else uses, as written and as stemmed.
TRACES = {
    AMARA: ["amara", "oyelaran", "shader", "dundee", "yoruba"],
    HANA: ["ruzicka", "brno", "czechia"],
    EMEKA: ["emeka", "leiden"],
}


def own_vectors(index, name):
    query = """
        SELECT v.vector FROM vectors v JOIN passages p ON p.digest = v.digest JOIN subjects s ON s.id = p.subject
        GROUP BY v.id HAVING min(s.name) = ?1 AND max(s.name) = ?1"""
    with closing(sqlite3.connect(index / "whoknows.sqlite")) as catalog:
        return [row[0][:32] for row in catalog.execute(query, (name,))]


def traces(paths, words, vectors):
    files = [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]
    held = {file.name: file.read_bytes() for file in files}
    found = [(name, word) for name, data in held.items() for word in words if word.encode() in data.lower()]
    return found + [(name, "a vector") for name, data in held.items() for vector in vectors if vector in data]


@pytest.mark.parametrize("name", TRACES)
def test_no_byte_of_an_erased_person_is_left(assistant, index, folder, name):
    # History that leaves old copies about: an edit, a correction, a rebuild, and a reader that stays open.
    write(folder, {file: text + "\n" * 2 for file, text in TEAM.items()})
    assistant.sync(folder)
    assistant.rename(name, f"{name} II")
    assistant.sync(folder, rebuild=True)
    reader = Assistant(index)
    reader.search("compilers")
    vectors, places = own_vectors(index, f"{name} II"), [index, folder / "whoknows-corrections.yaml"]
    assert {what for _, what in traces(places, TRACES[name], vectors)} == {*TRACES[name], "a vector"}

    assistant.forget(name)

    assert traces(places, TRACES[name], vectors) == []
    assert names(reader.search("compilers", limit=99)) == EVERYONE - {name}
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
