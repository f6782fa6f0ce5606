import csv
import json
import subprocess
import sys
import time

import pytest
from people import AMARA, BRUNO, write

COMMAND = [sys.executable, "-m", "whoknows"]


@pytest.fixture
def run(index, tmp_path):
    def run(*arguments, stdin="", index=index):
        command = [*COMMAND, *arguments, "--index", index]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path)

    return run


def test_index_remembers_its_folder_and_reports_skipped_files(run, folder):
    write(folder, {"empty.txt": ""})
    first = run("index", folder)
    assert (first.returncode, "Skipped empty.txt" in first.stdout, "Embedding" in first.stderr) == (0, True, True)
    again = run("index", "--strict", "--json")
    assert (again.returncode, json.loads(again.stdout)["unchanged"]) == (1, 5)
    assert "Embedding" not in again.stderr
    assert "agree" in run("status", "--check").stdout


def test_find_runs_a_query_and_says_where_its_syntax_is_wrong(run, team):
    index = team.status().index
    assert json.loads(run("find", "rust -cuda", "--json", index=index).stdout) == team.find("rust -cuda").to_dict()
    refused = run("find", "(rust", index=index)
    assert (refused.returncode, "position 6" in refused.stderr) == (1, True)


def test_json_is_what_the_library_gives(run, team):
    index = team.status().index
    assert (
        json.loads(run("ask", "Who knows Rust?", "--json", index=index).stdout) == team.ask("Who knows Rust?").to_dict()
    )
    assert json.loads(run("people", "--json", index=index).stdout) == [each.to_dict() for each in team.people()]
    found = run("search", "-", "--json", "--limit", "2", stdin="sick babies", index=index)
    assert json.loads(found.stdout) == [each.to_dict() for each in team.search("sick babies", limit=2)]


def test_chat_follows_up(run, team):
    chat = run("chat", stdin="Who knows CUDA?\nWhere does she work?\n", index=team.status().index)
    assert f"{AMARA}: Senior Compiler Engineer at Brightloom (since 2021-03)." in chat.stdout


def test_csv_cells_stay_text(run, assistant, folder):
    write(folder, {"una.txt": "Una Voigt\n=SUM(A1) is how she teaches Zig."})
    assistant.sync(folder)
    [row] = csv.DictReader(run("ask", "Zig", "--csv").stdout.splitlines())
    assert (row["name"], row["quote"][:5], row["source"]) == ("Una Voigt", "'=SUM", "una.txt")


def test_escape_codes_are_shown_and_not_obeyed(run, assistant, folder):
    write(folder, {"\x1b[2J.txt": "Una Voigt\nWrites Zig."})
    assistant.sync(folder)
    shown = run("ask", "Zig or \x1b[31mElm").stdout
    assert ("\x1b" in shown, "\\x1b[2J.txt" in shown) == (False, True)


def test_forget_asks_first(run, assistant):
    assert (run("forget", BRUNO, stdin="n\n").returncode, assistant.ask("Who knows Go?").total) == (1, 1)
    assert "bruno.md" in run("forget", BRUNO, "--yes").stdout
    assert assistant.ask("Who knows Go?").total == 0


def test_corrections(run, assistant):
    assert run("merge", AMARA, BRUNO).returncode == run("split", AMARA, "bruno.md", "--name", "B Kase").returncode == 0
    assert run("rename", "Kase", "Bruno Kase").returncode == run("name", "amara.txt", "Amy Oye").returncode == 0
    assert {match.person.name for match in assistant.ask("Rust").matches} == {"Bruno Kase", "Amy Oye"}


@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        (["ask", "Rust"], 1, "whoknows index"),
        (["index"], 1, "Name the folder"),
        (["ask"], 2, "QUESTION"),
        (["ask", "x", "--all", "--limit", "1"], 2, "only one"),
    ],
)
def test_a_failure_says_what_to_do_without_a_traceback(run, arguments, status, advice):
    failed = run(*arguments)
    assert (failed.returncode, failed.stdout, "Traceback" in failed.stderr) == (status, "", False)
    assert advice.lower() in failed.stderr.lower()


def test_debug_shows_the_traceback(run):
    assert "Traceback" in run("ask", "Rust", "--debug").stderr


def test_an_empty_folder_says_what_to_do_next(run, tmp_path):
    assert "Put profiles there" in run("index", write(tmp_path / "empty", {})).stdout
    assert "whoknows index" in run("ask", "Who knows Rust?").stdout


def test_watch_follows_the_folder(assistant, index, folder):
    with subprocess.Popen(
        [*COMMAND, "index", folder, "--watch", "--index", index], stderr=subprocess.PIPE, text=True
    ) as watcher:
        try:
            next(line for line in watcher.stderr if "Watching" in line)
            for skill in ("Zig", "Elm"):
                write(folder, {"una.txt": f"Una Voigt\nWrites {skill}."})
                assert any(assistant.ask(skill).total or time.sleep(0.1) for _ in range(600))
        finally:
            watcher.kill()
