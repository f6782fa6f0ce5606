"""The token, the checks on every request, and read-only mode."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from pydantic import SecretStr
from starlette.requests import Request

from whoknows import Assistant
from whoknows.web.address import OwnNames
from whoknows.web.keys import Keys

EVENTS = "/gradio_api/run/predict"


def bearer(server):
    return {"Authorization": f"Bearer {server.token}"}


def test_logging_in_opens_a_page_that_offers_no_change(shared_server, visit):
    visitor = visit(shared_server)
    token = visitor.page.get_by_label("Access token")
    token.fill("a guess")
    token.press("Enter")
    expect(visitor.page.get_by_role("alert")).to_be_visible()
    visitor.log_in()
    turn = visitor.ask("Who knows Rust?")
    assert "Tomas Vinterberg" in visitor.download(turn.get_by_role("button", name="Export CSV"))
    visitor.open_card("Tomas Vinterberg")
    expect(visitor.panel.get_by_text("Forget")).to_have_count(0)
    tab = visitor.open_tab("Files")
    expect(tab).to_contain_text("read-only")
    expect(tab.get_by_role("button")).to_have_text(["Tomas Vinterberg"])


@pytest.mark.parametrize(
    "route",
    [
        "GET /api/v1/people",
        "POST /api/v1/ask",
        "GET /openapi.json",
        "GET /config",
        "GET /ui/page.js",
        "GET /originals/any",
        "POST /exports/answer.csv",
        "POST /exports/people.csv",
        "POST /exports/report.html",
        "GET /completions",
        "POST /uploads?name=a.txt",
        f"POST {EVENTS}",
    ],
)
def test_every_route_needs_the_token(shared_server, route):
    for headers in ({}, {"Authorization": "Bearer"}):
        assert shared_server.http.request(*route.split(), headers=headers).status_code == 401


def test_a_wrong_token_is_refused(shared_server):
    assert shared_server.http.get("/api/v1/people", headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_wrong_tokens_are_slowed_down_for_their_address_alone(monkeypatch):
    keys, waits = Keys(SecretStr("right")), []

    async def wait(seconds):
        waits.append(seconds)

    async def offer(token, address):
        return await keys.is_token(token, Request({"type": "http", "client": (address, 1)}))

    async def guess():
        assert not any([await offer("wrong", "192.0.2.1") for _ in range(12)])
        assert not await offer("wrong", "192.0.2.2")
        assert await offer("right", "192.0.2.1")

    monkeypatch.setattr(asyncio, "sleep", wait)
    # Playwright holds this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, guess()).result()
    assert waits == [0, 0, 0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2, 0]


def test_read_only_holds_on_the_server(shared_server):
    http, headers = shared_server.http, bearer(shared_server)
    before = http.get("/api/v1/people", headers=headers).json()
    assert http.post("/uploads?name=a.txt", content=b"text", headers=headers).status_code == 403
    changes = {"rename", "merge", "split", "correct", "uncorrect", "forget", "unforget", "update_index"}
    changes |= {"rebuild_index", "remove_file", "remove_skipped", "remove_samples", "restore_file", "delete_removed"}
    events = http.get("/config", headers=headers).json()["dependencies"]
    handlers = [event for event in events if event["targets"][0][1] in changes]
    data = {"person": before["people"][0]["id"], "other": "x", "name": "New Name", "documents": []}
    data |= {"label": "Skills", "right": "Go", "source": "tomas.md", "batch": "1"}
    assert len(handlers) == len(changes)
    for handler in handlers:
        event = {"data": [None] * len(handler["inputs"]), "fn_index": handler["id"], "event_data": data}
        assert "read-only" in http.post(EVENTS, json=event | {"session_hash": "test"}, headers=headers).text
    assert http.get("/api/v1/people", headers=headers).json() == before
    assert [path.name for path in shared_server.folder.iterdir()] == ["tomas.md"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 400),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:7860", "Origin": "http://localhost:7860"}, 200),
        ({"Host": "people.example", "Origin": "https://people.example"}, 200),
    ],
)
def test_host_and_origin_are_checked(shared_server, headers, status):
    assert shared_server.http.get("/api/v1/people", headers=bearer(shared_server) | headers).status_code == status


def test_a_shared_server_answers_to_addresses_but_not_to_strange_names():
    names = OwnNames("0.0.0.0", "")
    assert names.has_host("192.0.2.7:7860")
    assert not names.has_host("elsewhere.example")
    assert not OwnNames("127.0.0.1", "").has_host("192.0.2.7:7860")


@pytest.mark.parametrize("path", ["/api/v1/ask", "/login", EVENTS])
def test_a_request_has_a_size_limit_even_if_it_declares_no_length(server, path):
    body = b" " * 1_000_001
    for content in (body, iter([body])):
        assert server.http.post(path, content=content, headers={"content-type": "application/json"}).status_code == 413


def test_gradios_other_routes_are_closed(server):
    for path in (f"file={server.folder}/tomas.md", f"file={server.url}/healthz", f"proxy={server.url}/healthz"):
        assert server.http.get(f"/gradio_api/{path}").status_code == 404
    for path in ("upload", "queue/join", "component_server"):
        assert server.http.post(f"/gradio_api/{path}").status_code == 404


def test_an_event_that_the_page_would_not_send_is_refused(server):
    file = {"path": f"{server.url}/healthz", "meta": {"_type": "gradio.FileData"}}
    events = server.http.get("/config").json()["dependencies"]
    search = next(event["id"] for event in events if len(event["inputs"]) == 2 and event["backend_fn"])
    for handler, data in [(search, [None, file]), (search, []), (9999, [])]:
        reply = server.http.post(EVENTS, json={"data": data, "fn_index": handler, "session_hash": "test"})
        assert reply.status_code == 400


def test_an_original_is_an_attachment_and_never_from_outside_the_folder(server):
    with Assistant(server.index) as assistant:
        [document] = assistant.profile("Tomas Vinterberg").documents
    reply = server.http.get(f"/originals/{document.id}")
    assert reply.headers["content-disposition"].startswith("attachment")
    assert reply.headers["cache-control"] == "no-store"

    inside = server.folder / document.source
    outside = inside.rename(server.root / "outside.md")
    try:
        inside.symlink_to(outside)
        assert server.http.get(f"/originals/{document.id}").status_code == 404
    finally:
        outside.replace(inside)
