"""Real servers on loopback, over invented people, and a real browser."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120
TOKEN = "a-token-for-the-tests"
MARKUP = '<img src=x onerror="window.ran=1"> **bold** ![x](/x.png) ${window.ran=1} {{value}} __i18n__{"key":"k"}'
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def profile(name, employer, city, skills, more=""):
    return (
        f"# {name}\n\n{name} is a software engineer at {employer}. {name} is based in {city}.\n\n"
        f"{more}\n\n## Skills\n\n{skills}\n"
    )


DIARY = "\n\n".join(f"In week {week} she tidied the build and answered letters." for week in range(80))
DOCUMENTS = {
    "marta.md": profile("Marta Quillfeather", "Brightloom", "Lisbon", "Rust, PostgreSQL, Kafka", DIARY),
    "tomas.md": profile("Tomas Vinterberg", "Oakhollow", "Oslo", "Rust, Haskell"),
    "team/ines.md": profile("Ines Vinterberg", "Fernworks", "Madrid", "Python, Kafka"),
    "team/a&b ${1} {{c}}.txt": f"Name: Odile Marchbanks\n\nOdile wrote Fortran like {MARKUP} for years.\n",
    "gardeners.csv": "name,skills\n"
    + "".join(
        f"{first} {last},Erlang\n"
        for first in ("Ada", "Ben", "Cleo", "Dov", "Eva", "Finn")
        for last in ("Ashgrove", "Birchall", "Cedarholm", "Dunelm", "Elmsworth")
    ),
    "broken.pdf": "%PDF-1.7 and nothing more",
}


@dataclass
class Server:
    root: Path
    process: subprocess.Popen
    url: str
    http: httpx.Client
    token = TOKEN
    markup = MARKUP

    @property
    def folder(self):
        return self.root / "documents"

    @property
    def index(self):
        return self.root / "index"

    @property
    def terminal(self):
        return (self.root / "terminal.log").read_text()


def wait_for(condition, process, log):
    deadline = time.monotonic() + 5 * PATIENCE  # The first run downloads the models.
    while not (result := condition()):
        assert process.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)
    return result


@contextmanager
def serving(root, documents, *options, **settings):
    """With None for the documents, no folder is made or named."""
    named = [] if documents is None else ["documents"]
    for folder in (*named, "temporary"):
        (root / folder).mkdir(exist_ok=True)
    for source, text in (documents or {}).items():
        (root / "documents" / source).parent.mkdir(exist_ok=True)
        (root / "documents" / source).write_text(text, encoding="utf-8")
    environment = os.environ | {f"WHOKNOWS_{name.upper()}": value for name, value in settings.items()}
    environment["TMPDIR"] = str(root / "temporary")
    command = [sys.executable, "-m", "whoknows", "serve", *named, "--index", "index", "--port", "0", *options]
    log = root / "terminal.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=root, env=environment, stdout=output, stderr=output)
    try:
        url = wait_for(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()), process, log)[0]
        with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as http:
            wait_for(lambda: http.get("/healthz").json()["ready"], process, log)
            yield Server(root, process, url, http)
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """For tests that change nothing."""
    with serving(tmp_path_factory.mktemp("server"), DOCUMENTS) as running:
        yield running


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    """As it would be for a team: a token, a proxy's name, and no changes."""
    root, settings = tmp_path_factory.mktemp("shared"), {"token": TOKEN, "allowed_hosts": "people.example"}
    with serving(root, {"tomas.md": DOCUMENTS["tomas.md"]}, "--read-only", **settings) as running:
        yield running


@pytest.fixture(scope="package")
def editable_server(tmp_path_factory):
    """For tests that bring their own people."""
    with serving(tmp_path_factory.mktemp("editable"), {}, max_upload_mb="0.1") as running:
        yield running


@pytest.fixture
def start_server(tmp_path):
    return lambda documents: serving(tmp_path, documents)


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=installed, args=BROWSER_FLAGS)
        except BrowserError as error:
            pytest.fail(f"These tests need Chromium on PATH, or `playwright install chromium`. {error}", pytrace=False)
        yield chromium
        chromium.close()


class Visitor:
    """Someone with a browser of their own."""

    def __init__(self, page, server):
        self.page, self.panel, self._server = page, page.locator(".panel"), server

    def ask(self, question):
        box = self.page.get_by_role("textbox", name="Question")
        box.fill(question)
        return self.answer_after(lambda: box.press("Enter"))

    def answer_after(self, action):
        number = self.page.locator(".turn").count()
        action()
        turn = self.page.locator(".turn").nth(number)
        expect(turn).to_be_visible()
        return turn

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel")

    def open_card(self, name):
        self.open_tab("People").get_by_role("button", name=name, exact=True).first.click()
        expect(self.panel.get_by_role("heading")).to_have_text(name)

    def upload(self, documents):
        files = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in documents.items()]
        before = self._server.http.get("/api/v1/people").json().get("total", 0)
        self.open_tab("Files").get_by_label("Add files").set_input_files(files)
        # While a sync is running, the heading says more than the count.
        expect(self.page.locator(".heading p")).to_have_text(re.compile(rf"^\s*{before + len(files)} pe\w+\s*$"))

    def download(self, control):
        with self.page.expect_download() as download:
            control.click()
        return Path(download.value.path()).read_text(encoding="utf-8-sig")


@pytest.fixture
def visit(browser):
    """Opens a server's page. Afterwards, no page may have tried another origin or thrown an error."""
    contexts, faults = [], []

    def open_page(server, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url.startswith(f"{server.url}/") or faults.append(request.url))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.goto(server.url)
        return Visitor(page, server)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
