"""The Files tab, uploads, and following the folder."""

import io
import zipfile

import pytest
from people import write
from playwright.sync_api import expect

from whoknows.web.routes.uploads import safe_name
from whoknows.web.wording import for_page

from .conftest import bio, button, chosen


def line_of(tab, source):
    tab.get_by_label("Search files").fill(source)
    expect(tab.locator(".inventory > .files li")).to_have_count(1)
    expect(tab.locator(".inventory > .files b")).to_have_text(source)
    return tab.locator(".inventory > .files li")


def test_an_upload_can_be_asked_about(editable_server, visit):
    visitor = visit(editable_server)
    visitor.upload({"petra.md": bio("Petra Lindenmoor", "Elixir")})
    visitor.upload({"other.md": bio("Hugo Saltmarsh", "Scala"), "petra.md": bio("Petra Wolkenstein", "Elixir")})
    assert "Lindenmoor" in (editable_server.folder / "petra.md").read_text()
    turn = visitor.ask("Who knows Elixir?")
    expect(turn).to_contain_text("Petra Lindenmoor")
    expect(turn).to_contain_text("petra (2).md")


def test_a_file_is_replaced_removed_and_restored(editable_server, visit):
    visitor = visit(editable_server)
    visitor.upload({"osric.md": bio("Osric Penhallow", "Delphi")})
    tab = visitor.open_tab("Files")
    line = line_of(tab, "osric.md")
    expect(line).to_contain_text("Osric Penhallow")
    line.get_by_label("Replace osric.md").set_input_files(chosen({"newer.md": bio("Osric Penhallow", "Erlang")}))
    expect(tab).to_contain_text("1 file updated")
    assert "Erlang" in (editable_server.folder / "osric.md").read_text()

    visitor.through_dialog(button(line, "Remove osric.md"), "Remove")
    editable_server.wait_for(lambda: "Osric Penhallow" not in editable_server.names())
    button(tab, "Restore osric.md").first.click()
    expect(line).to_contain_text("Osric Penhallow")
    assert "Erlang" in (editable_server.folder / "osric.md").read_text()
    visitor.through_dialog(button(tab, "Delete them for good"), "Delete for good")
    assert [path.name for path in editable_server.folder.rglob("osric*")] == ["osric.md"]


def test_a_folder_and_a_zip_are_taken_and_a_duplicate_is_not(editable_server, visit, tmp_path):
    visitor, archive = visit(editable_server), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("lena.md", bio("Lena Quarrington", "Groovy"))
    visitor.upload({"batch.zip": archive.getvalue()})
    files = {"may/ivo.md": bio("Ivo Standish", "Racket"), "may/.DS_Store": "", "again.zip": archive.getvalue()}
    tab = visitor.open_tab("Files")
    tab.get_by_label("Add a folder").set_input_files(write(tmp_path / "intake", files))
    expect(tab.locator(".uploads")).to_contain_text("intake/again.zip is here already, as batch.zip")
    expect(line_of(tab, "intake/may/ivo.md")).to_contain_text("Ivo Standish")
    expect(line_of(tab, "batch.zip")).to_contain_text("Lena Quarrington")
    assert sorted(path.name for path in (editable_server.folder / "intake").rglob("*")) == ["ivo.md", "may"]


def test_a_folder_dropped_on_any_tab_is_taken(editable_server, visit, tmp_path):
    visitor = visit(editable_server)
    visitor.open_tab("People")
    folder = write(tmp_path / "dropped", {"deep/una.md": bio("Una Whitlock", "Crystal")})
    devtools = visitor.page.context.new_cdp_session(visitor.page)
    for step in ("dragEnter", "dragOver", "drop"):
        data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 400, "data": data})
    expect(line_of(visitor.page.get_by_role("tabpanel"), "dropped/deep/una.md")).to_contain_text("Una Whitlock")


def test_a_skipped_file_is_listed_with_its_reason_and_cleared(editable_server, visit):
    visitor = visit(editable_server)
    tab = visitor.open_tab("Files")
    tab.get_by_label("Add files").set_input_files(chosen({"torn.pdf": "%PDF-1.7 and nothing more"}))
    expect(line_of(tab, "torn.pdf").locator(".problem")).to_contain_text("Skipped: it is damaged")
    visitor.through_dialog(button(tab, "Clear 1 skipped"), "Remove")
    expect(button(tab, "Restore torn.pdf")).to_be_visible()
    assert not (editable_server.folder / "torn.pdf").exists()


def test_a_saved_file_is_indexed_though_no_page_asks_for_it(editable_server):
    editable_server.http.post("/uploads", params={"name": "yara.md"}, content=bio("Yara Tillinghast", "Nim"))
    assert editable_server.wait_for(lambda: "Yara Tillinghast" in editable_server.names())


def test_a_citation_into_a_changed_document_highlights_nothing(editable_server, visit):
    visitor = visit(editable_server)
    visitor.upload({"wren.md": bio("Wren Calloway", "Clojure")})
    citation = visitor.ask("Who knows Clojure?").locator(".citation").first
    (editable_server.folder / "wren.md").write_text(bio("Wren Calloway", "Kotlin and Swift"))
    expect(visitor.page.locator(".progress")).to_contain_text("1 file updated")
    citation.click()
    expect(visitor.panel.or_(visitor.page.get_by_role("alert"))).to_be_visible()
    expect(visitor.panel.locator("mark")).to_have_count(0)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (
            "It is empty. If that is right, add --rebuild.",
            "It is empty. If that is right, use Rebuild in the Files tab.",
        ),
        ("It is old. Run `whoknows index`.", "It is old. Use Update in the Files tab."),
        ("It is a scan. Run `pip install ocr`.", "It is a scan. Whoever runs this whoknows can change that."),
        ("Nobody knows C--. Try C.", "Nobody knows C--. Try C."),
    ],
)
def test_no_message_gives_command_line_advice(message, shown):
    assert for_page(message) == shown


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
