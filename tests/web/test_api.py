"""The HTTP API."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from whoknows import Assistant

# A context is opaque, so no schema can say which strings are refused with a 400.
SCHEMATHESIS_CONFIG = """
[checks.positive_data_acceptance]
expected-statuses = ["2xx", "400", "404"]
"""


@pytest.fixture
def assistant(server):
    with Assistant(server.index) as opened:
        yield opened


@pytest.mark.parametrize("question", ["Who knows Rust?", "Compare Marta and Tomas", "Who knows Ada95?", ""])
def test_an_answer_is_the_librarys(server, assistant, question):
    assert server.http.post("/api/v1/ask", json={"question": question}).json() == assistant.ask(question).to_dict()


def test_a_query_is_run_or_refused_with_its_position(server, assistant):
    found = server.http.post("/api/v1/find", json={"query": "skill:rust -kafka"}).json()
    assert (found["total"], found) == (1, assistant.find("skill:rust -kafka").to_dict())
    refused = server.http.post("/api/v1/find", json={"query": "rust AND"})
    assert (refused.status_code, "position 9" in refused.json()["detail"]) == (400, True)


def test_context_and_limit_are_passed_on(server):
    first = server.http.post("/api/v1/ask", json={"question": "Who knows Rust?", "limit": 1}).json()
    assert (first["total"], len(first["matches"])) == (2, 1)
    follow_up = {"question": "Which of them know Kafka?", "context": first["context"], "limit": None}
    [match] = server.http.post("/api/v1/ask", json=follow_up).json()["matches"]
    assert match["person"]["name"] == "Marta Quillfeather"


def test_a_search_quotes_the_stored_text(server):
    matches = server.http.post("/api/v1/search", json={"text": "Haskell", "limit": 3}).json()
    quote = matches[0]["quotes"][0]
    document = server.http.get(f"/api/v1/documents/{quote['document']}").json()
    assert (len(matches), document["source"]) == (3, "tomas.md")
    assert document["text"][quote["start"] : quote["end"]] == quote["text"]


def test_people_come_in_pages_and_have_profiles(server, assistant):
    everyone = assistant.people()
    page = server.http.get("/api/v1/people", params={"offset": 30, "limit": 2}).json()
    assert page == {"total": len(everyone), "people": [person.to_dict() for person in everyone[30:32]]}
    assert server.http.get(f"/api/v1/people/{everyone[0].id}").json() == assistant.profile(everyone[0].id).to_dict()


@pytest.mark.parametrize(
    ("body", "status", "word"),
    [
        (b'{"question": "Who?", "context": "nonsense"}', 400, "context"),
        (b'{"question": 3}', 422, "question"),
        (b'{"question": "Who?", "limit": -1}', 422, "limit"),
        (b'{"question": ', 422, "JSON"),
        (b"\xff\xfe\xfd", 400, "body"),
    ],
)
def test_a_malformed_request_is_explained(server, body, status, word):
    reply = server.http.post("/api/v1/ask", content=body, headers={"content-type": "application/json"})
    assert reply.status_code == status
    assert word in reply.json()["detail"]


def test_an_unknown_id_is_not_found(server):
    for path in ("/api/v1/documents/none", "/api/v1/people/none", "/originals/none"):
        assert server.http.get(path).status_code == 404


def test_answers_hold_during_a_rebuild(start_server):
    documents = {"ida.md": "# Ida Marrowby\n\nIda Marrowby writes Rust.\n"}
    with start_server(documents) as server:

        def ask_until_rebuilt(_):
            totals = []
            while not totals or rebuild.poll() is None:
                totals.append(server.http.post("/api/v1/ask", json={"question": "Who knows Rust?"}).json()["total"])
            return set(totals)

        command = [sys.executable, "-m", "whoknows", "index", server.folder, "--index", server.index, "--rebuild"]
        with subprocess.Popen(command) as rebuild, ThreadPoolExecutor(3) as clients:
            assert list(clients.map(ask_until_rebuilt, range(3))) == [{1}] * 3
        assert rebuild.returncode == 0


def test_the_api_keeps_to_its_description(shared_server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(SCHEMATHESIS_CONFIG)
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    options = ["--seed", "1", "--max-examples", "15", "--header", f"Authorization: Bearer {shared_server.token}"]
    description = f"{shared_server.url}/openapi.json"
    run = subprocess.run([*command, description, *options], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
