"""Real servers on loopback, over invented people, and a real browser."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from people import write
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


def bio(name, skill):
    return f"# {name}\n\n{name} is an engineer.\n\n## Skills\n\n{skill}\n"


def profile(name, employer, city, skills, more=""):
    return (
        f"# {name}\n\n{name} is a software engineer at {employer}. {name} is based in {city}.\n\n"
        f"{more}\n\n## Skills\n\n{skills}\n"
    )


DIARY = "\n\n".join(f"In week {week} she tidied the build and answered letters." for week in range(80))
RESUME = """Rosalind Achterberg
Leeds, United Kingdom | rosalind@example.org | +44 113 496 0123

Skills
Payroll, NetSuite, Excel

Experience
Senior Accountant, Tarnwell Systems, Jan 2020 - Dec 2023
- Rosalind ran the payroll for 400 staff and closed the books in NetSuite.
Auditor, Quayside Hospital, Jan 2015 - Dec 2019
- Tested the controls of the wards.

Education
MSc in Accounting, University of Dundee, 2014
"""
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
    "rosalind.txt": RESUME,
    "broken.pdf": "%PDF-1.7 and nothing more",
}


class Server:
    """`whoknows serve` in a process of its own. With None for the documents, no folder is made or named."""

    token = TOKEN
    markup = MARKUP

    def __init__(self, root, documents, *options, **settings):
        self.root, self.folder, self.index = root, root / "documents", root / "index"
        self._named, self._options, self._port = documents is not None, options, "0"
        self._environment = os.environ | {f"WHOKNOWS_{name.upper()}": value for name, value in settings.items()}
        self._environment["TMPDIR"] = str(root / "temporary")
        (root / "temporary").mkdir()
        if self._named:
            self.folder.mkdir()
            write(self.folder, documents)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def terminal(self):
        return (self.root / "terminal.log").read_text()

    def start(self):
        """A second start takes the same port."""
        named = [self.folder] if self._named else []
        command = [sys.executable, "-m", "whoknows", "serve", *named, "--index", "index", "--port", self._port]
        with (self.root / "terminal.log").open("w") as log:
            self.process = subprocess.Popen(
                [*command, *self._options], cwd=self.root, env=self._environment, stdout=log, stderr=log
            )
        try:
            self.url, self._port = self.wait_for(lambda: re.search(r"(http://[\d.]+:(\d+))", self.terminal)).groups()
            self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
            self.wait_for(lambda: self.http.get("/healthz").json()["ready"])
        except BaseException:
            self.process.kill()
            raise
        return self

    def stop(self):
        self.http.close()
        self.process.kill()
        self.process.wait()

    def wait_for(self, condition):
        deadline = time.monotonic() + 5 * PATIENCE  # The first run downloads the models.
        while not (result := condition()):
            assert self.process.poll() is None and time.monotonic() < deadline, self.terminal
            time.sleep(0.1)
        return result

    def names(self):
        return [each["name"] for each in self.http.get("/api/v1/people?limit=1000").json().get("people", [])]


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """For tests that change no file and no person."""
    with Server(tmp_path_factory.mktemp("server"), DOCUMENTS) as running:
        yield running


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    """As it would be for a team: a token, a proxy's name, and no changes."""
    root, settings = tmp_path_factory.mktemp("shared"), {"token": TOKEN, "allowed_hosts": "people.example"}
    with Server(root, {"tomas.md": DOCUMENTS["tomas.md"]}, "--read-only", **settings) as running:
        yield running


@pytest.fixture(scope="package")
def editable_server(tmp_path_factory):
    """For tests that bring their own people."""
    with Server(tmp_path_factory.mktemp("editable"), {}, max_upload_mb="0.1") as running:
        yield running


@pytest.fixture
def start_server(tmp_path):
    return lambda documents, **settings: Server(tmp_path, documents, **settings)


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    expect.set_options(timeout=250 * PATIENCE)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=installed, args=BROWSER_FLAGS)
        except BrowserError as error:
            pytest.fail(f"These tests need Chromium on PATH, or `playwright install chromium`. {error}", pytrace=False)
        yield chromium
        chromium.close()


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def chosen(documents):
    """Files as a file chooser takes them."""
    contents = {name: text if isinstance(text, bytes) else text.encode() for name, text in documents.items()}
    return [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in contents.items()]


class Visitor:
    """Someone with a browser of their own."""

    def __init__(self, page, server):
        self.page, self.panel, self._server = page, page.locator(".panel"), server
        self.dialog = page.get_by_role("dialog")

    def ask(self, question):
        self.open_tab("Ask")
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
        expect(self.panel.locator("h2")).to_have_text(name)

    def upload(self, documents):
        """Each document must add one person."""
        before = len(self._server.names())
        self.open_tab("Files").get_by_label("Add files").set_input_files(chosen(documents))
        # While a sync is running, the heading says more than the count.
        settled = re.compile(rf"^\s*{before + len(documents)} pe\w+\s*(\d+ skipped\s*)?$")
        expect(self.page.locator(".heading p")).to_have_text(settled)

    def through_dialog(self, opener, confirm, **fields):
        """Opens a dialog, fills its fields, named as the form names them, and waits for it to close."""
        opener.click()
        for name, value in fields.items():
            self.dialog.locator(f"[name={name}]").fill(value)
        self.dialog.get_by_role("button", name=confirm, exact=True).click()
        expect(self.dialog).to_be_hidden()

    def new_shortlist(self, name):
        tab = self.open_tab("Shortlists")
        self.through_dialog(button(tab, "+ New shortlist"), "Create", name=name)
        expect(tab.locator(".title")).to_have_text(name)
        return tab

    def star(self, scope, name):
        star = button(scope, f"Shortlist {name}")
        star.click()
        expect(star).to_have_attribute("aria-pressed", "true")

    def write_note(self, name, note):
        """Returns once the server has it."""
        self.open_tab("Shortlists").get_by_label(f"Note on {name}").fill(note)
        self.page.wait_for_function("() => !JSON.stringify(localStorage).includes('unsaved-notes')")

    def log_in(self):
        token = self.page.get_by_label("Access token")
        token.fill(TOKEN)
        token.press("Enter")
        self.wait_until_ready()

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def wait_until_ready(self):
        self.page.locator(".conversation, #token").wait_for(state="attached")

    def download(self, control):
        with self.page.expect_download() as download:
            control.click()
        return Path(download.value.path()).read_text(encoding="utf-8-sig")


@pytest.fixture
def visit(browser):
    """Opens a server's page. Afterwards, no page may have tried another origin or thrown an error."""
    contexts, faults = [], []

    def open_page(server, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        contexts[-1].set_default_timeout(400 * PATIENCE)
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url.startswith(f"{server.url}/") or faults.append(request.url))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.goto(server.url)
        visitor = Visitor(page, server)
        visitor.wait_until_ready()
        return visitor

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
