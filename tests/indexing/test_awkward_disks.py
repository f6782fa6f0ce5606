import os
import subprocess
import sys
from itertools import islice

import pytest
from people import CHIARA, EVERYONE, HANA, TEAM, names, write

from whoknows import Assistant, Error, readers
from whoknows.indexing import updating

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX's limits, permissions or file names.")
ON_A_FULL_DISK = """
import resource, sys, whoknows
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
assistant = whoknows.Assistant(sys.argv[1])
print(assistant.ask("Who knows Rust?").total, assistant.search("sick babies")[0].person.name)
"""


@posix_only
def test_an_index_on_a_full_disk_answers(assistant, index):
    assistant.close()
    run = subprocess.run([sys.executable, "-c", ON_A_FULL_DISK, index], capture_output=True, text=True)
    assert run.stdout == f"2 {CHIARA}\n", run.stderr


@posix_only
def test_a_read_only_index_answers_and_refuses_changes(assistant, index):
    assistant.close()
    for path in (*index.rglob("*"), index):
        path.chmod(0o500 if path.is_dir() else 0o400)
    if os.access(index, os.W_OK, effective_ids=True):
        pytest.skip("No permission stops root.")
    assert (assistant.ask("Who knows Rust?").total, assistant.search("sick babies")[0].person.name) == (2, CHIARA)
    with pytest.raises(Error, match=r"Cannot (use|write) the index"):
        assistant.forget(HANA)


@posix_only
@pytest.mark.parametrize("obstacle", ["closed", "undecodable"])
def test_watching_survives_what_the_systems_watch_does_not(assistant, folder, obstacle):
    if obstacle == "closed":
        (folder / "private").mkdir(0o000)
    changes = assistant.changes(folder)
    next(changes)
    if obstacle == "undecodable" and sys.platform == "linux":
        write(folder, {os.fsdecode(b"caf\xe9.txt"): "Noor Quist\nRoasts coffee."})
    while next(changes):
        pass
    write(folder, {"una.txt": "Una Voigt\nWrites Zig."})
    assert any(islice(changes, 10))
    assistant.sync(folder)
    assert names(assistant.find("Zig").matches) == {"Una Voigt"}


@pytest.mark.parametrize("file", ["staff.csv", "amara.txt"])
def test_a_file_that_changes_while_it_is_read_is_read_again(index, folder, monkeypatch, file):
    waiting, read, digest_of = [TEAM[file].replace("Brightloom", "Dimloom Ltd")], readers.read, updating.digest_of

    def edit(name):
        if name == file and waiting:
            write(folder, {file: waiting.pop()})

    def read_and_edit(name, *arguments):
        for content in read(name, *arguments):
            yield content
            edit(name)

    # A table is read from the disk row by row, and a document at one go, after it has been hashed.
    if file.endswith(".csv"):
        monkeypatch.setattr(readers, "read", read_and_edit)
    else:
        monkeypatch.setattr(updating, "digest_of", lambda each: (digest_of(each), edit(each.source))[0])
    with Assistant(index) as assistant:
        assert assistant.sync(folder).people == len(EVERYONE)
        text = "".join(assistant.text(each.id) for each in assistant.documents() if each.source == file)
        assert ("Dimloom" in text, "Brightloom" in text, assistant.sync(folder).updated) == (True, False, 0)


def test_a_file_that_never_stops_changing_keeps_its_last_good_version(assistant, folder, monkeypatch):
    read = readers.read

    def read_and_append(*arguments):
        yield from read(*arguments)
        with (folder / "staff.csv").open("a") as file:
            file.write("Una Voigt,Acme,Clerk,Lyon,France,Zig\n")

    monkeypatch.setattr(readers, "read", read_and_append)
    report = assistant.sync(write(folder, {"staff.csv": TEAM["staff.csv"] + "\n"}))
    assert (report.people, "kept changing" in report.skipped[0].reason) == (len(EVERYONE), True)
