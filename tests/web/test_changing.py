"""Uploads, corrections and erasure, in a browser."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from whoknows.web.routes.uploads import safe_name


def bio(name, skill):
    return f"# {name}\n\n{name} is an engineer.\n\n## Skills\n\n{skill}\n"


def test_an_upload_can_be_asked_about(editable_server, visit):
    visitor = visit(editable_server)
    visitor.upload({"petra.md": bio("Petra Lindenmoor", "Elixir")})
    visitor.upload({"other.md": bio("Hugo Saltmarsh", "Scala"), "petra.md": bio("Petra Wolkenstein", "Elixir")})
    assert "Lindenmoor" in (editable_server.folder / "petra.md").read_text()
    visitor.open_tab("Ask")
    turn = visitor.ask("Who knows Elixir?")
    expect(turn).to_contain_text("Petra Lindenmoor")
    expect(turn).to_contain_text("petra (2).md")


def test_people_can_be_merged_split_and_renamed(editable_server, visit):
    visitor = visit(editable_server)
    panel = visitor.panel
    visitor.upload({"nils.md": bio("Nils Harrowgate", "Perl"), "niels.md": bio("Niels Harrogate", "Lua")})
    visitor.open_card("Nils Harrowgate")
    panel.get_by_text("Merge with a duplicate").click()
    panel.get_by_label("The other entry's name").fill("Niels")
    panel.get_by_role("button", name="Find").click()
    panel.get_by_role("button", name="Merge Niels Harrogate").click()
    expect(panel.locator("dd .link")).to_have_count(2)

    panel.get_by_text("Split into two people").click()
    panel.get_by_label("niels.md").check()
    panel.get_by_role("button", name="Split", exact=True).click()
    expect(panel.locator("dd .link")).to_have_text(["niels.md"])

    panel.get_by_text("Rename").click()
    panel.get_by_label("Name", exact=True).fill("  ")
    panel.get_by_role("button", name="Save name").click()
    expect(visitor.page.get_by_role("alert")).to_contain_text("name")
    panel.get_by_label("Name", exact=True).fill("Niels <i>Harrogate</i>")
    panel.get_by_role("button", name="Save name").click()
    expect(panel.get_by_role("heading")).to_have_text("Niels <i>Harrogate</i>")
    expect(visitor.page.locator("#directory")).to_contain_text("Niels <i>Harrogate</i>")


def test_forgetting_leaves_nothing_on_any_page_or_in_temporary_files(editable_server, visit):
    visitor, colleague = visit(editable_server), visit(editable_server)
    visitor.upload({"leaver.md": bio("Zelda Thornquist", "COBOL"), "stayer.md": bio("Omar Featherby", "Pascal")})
    colleague.open_tab("Ask")
    turn = colleague.ask("Who knows COBOL?")
    turn.get_by_role("button", name="Shortlist Zelda Thornquist").click()
    turn.locator(".citation").first.click()
    assert "Thornquist" in colleague.download(turn.get_by_role("button", name="Export CSV"))
    assert "Thornquist" in colleague.download(colleague.panel.get_by_role("link"))
    colleague.open_tab("Shortlist").get_by_label("Note on Zelda Thornquist").fill("Ring Thornquist")

    visitor.open_card("Zelda Thornquist")
    visitor.panel.get_by_text("Forget", exact=True).click()
    visitor.panel.get_by_role("button", name="Yes, erase").click()
    expect(visitor.panel.locator(".report")).to_contain_text("leaver.md")

    expect(visitor.page.locator("#directory")).not_to_contain_text("Thornquist")
    expect(colleague.page.locator("body")).not_to_contain_text("Thornquist")
    colleague.page.wait_for_function("() => !JSON.stringify(localStorage).includes('Thornquist')")
    expect(colleague.open_tab("Ask")).not_to_contain_text("Thornquist")
    kept = [path for name in ("temporary", "index") for path in (editable_server.root / name).rglob("*")]
    assert [path for path in kept if path.is_file() and b"thornquist" in path.read_bytes().lower()] == []

    tab = visitor.open_tab("Files")
    tab.get_by_text("Undo an erasure").click()
    tab.get_by_label("full name").fill("Zelda Thornquist")
    tab.get_by_role("button", name="Index them again").click()
    expect(visitor.open_tab("People")).to_contain_text("Zelda Thornquist")


def test_an_erasure_from_the_command_line_clears_an_open_conversation(editable_server, visit):
    visitor = visit(editable_server)
    visitor.upload({"bram.md": bio("Bram Okonkwo", "Prolog"), "ulla.md": bio("Ulla Redfern", "Julia")})
    visitor.open_tab("Ask")
    expect(visitor.ask("Who knows Prolog?")).to_contain_text("Bram Okonkwo")
    forget = ["forget", "Bram Okonkwo", "--yes", "--index", editable_server.index]
    subprocess.run([sys.executable, "-m", "whoknows", *forget], check=True, capture_output=True)
    expect(visitor.page.locator("body")).not_to_contain_text("Okonkwo")


def test_a_citation_into_a_changed_document_highlights_nothing(editable_server, visit):
    visitor = visit(editable_server)
    visitor.upload({"wren.md": bio("Wren Calloway", "Clojure")})
    visitor.open_tab("Ask")
    visitor.ask("Who knows Clojure?")
    (editable_server.folder / "wren.md").write_text(bio("Wren Calloway", "Kotlin and Swift"))
    tab = visitor.open_tab("Files")
    tab.get_by_role("button", name="Update").click()
    expect(tab).to_contain_text("1 file updated")
    visitor.open_tab("Ask").locator(".citation").first.click()
    expect(visitor.panel.or_(visitor.page.get_by_role("alert"))).to_be_visible()
    expect(visitor.panel.locator("mark")).to_have_count(0)


def test_an_upload_past_the_limit_leaves_nothing(editable_server):
    before = set(editable_server.folder.iterdir())
    reply = editable_server.http.post("/uploads", params={"name": "big.txt"}, content=iter([b"x" * 60_000] * 2))
    assert reply.status_code == 413
    assert set(editable_server.folder.iterdir()) == before


def test_an_upload_cannot_leave_the_folder(editable_server):
    reply = editable_server.http.post("/uploads", params={"name": "../outside.txt"}, content=b"text")
    (editable_server.folder / reply.json()["source"]).unlink()
    assert not (editable_server.root / "outside.txt").exists()
    assert editable_server.http.post("/uploads", params={"name": ".."}, content=b"text").status_code == 400


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("..\\..\\cv.pdf", "cv.pdf"),
        ("/a/b/Zoë’s CV.pdf", "Zoë’s CV.pdf"),
        (".hidden.txt", "hidden.txt"),
        ("a\0b\x1b:c.txt", "ab_c.txt"),
        ("NUL.txt", "_NUL.txt"),
        ("whoknows-corrections.yaml", "_whoknows-corrections.yaml"),
        ("é" * 300 + ".pdf", "é" * 90 + ".pdf"),
    ],
)
def test_upload_names_are_made_safe(name, saved):
    assert safe_name(name) == saved
