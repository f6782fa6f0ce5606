"""The directory, cards, corrections and erasure, in a browser."""

import re
import subprocess
import sys

from playwright.sync_api import expect

from .conftest import bio, button, profile


def test_the_directory_pages_narrows_and_searches(server, visit):
    tab = visit(server).open_tab("People")
    names, search = tab.locator(".name"), tab.get_by_role("textbox", name="Search people")
    expect(names).to_have_count(25)
    button(tab, "Next").click()
    expect(names).to_have_count(10)
    button(tab, "Kafka 2").click()
    expect(names).to_have_text(["Ines Vinterberg", "Marta Quillfeather"])
    search.press_sequentially("vinter")
    expect(names).to_have_text(["Ines Vinterberg"])
    button(tab, "Remove the filter Kafka").click()
    expect(names).to_have_text(["Ines Vinterberg", "Tomas Vinterberg"])


def test_search_follows_backspace_cut_and_paste(server, visit):
    tab = visit(server).open_tab("People")
    names, search = tab.locator(".name"), tab.get_by_role("textbox", name="Search people")
    search.press_sequentially("martaz")
    expect(tab).to_contain_text("Nobody matches")
    for keys, count in [(["Backspace"], 1), (["ControlOrMeta+a", "ControlOrMeta+x"], 25), (["ControlOrMeta+v"], 1)]:
        for key in keys:
            search.press(key)
        expect(names).to_have_count(count)


def test_a_card_has_a_timeline_and_dated_skills_that_lead_to_their_source(server, visit):
    visitor = visit(server)
    panel = visitor.panel
    button(visitor.open_tab("People"), "Next").click()
    visitor.open_card("Rosalind Achterberg")
    entries = panel.locator(".timeline li")
    expect(entries).to_contain_text(["Senior Accountant", "Auditor", "University of Dundee"])
    expect(entries.first).to_contain_text("Jan 2020 – Dec 2023")
    later, earlier = (entries.nth(number).locator(".track span").bounding_box() for number in (0, 1))
    assert abs(earlier["x"] + earlier["width"] - later["x"]) < 2
    expect(panel.locator(".skills tr", has_text="NetSuite").locator("td")).to_have_text(["4 years", "Dec 2023"])
    for part, quoted in [(entries.nth(1), "Quayside Hospital"), (button(panel, "NetSuite"), "NetSuite")]:
        part.click()
        expect(panel.locator("mark")).to_contain_text(quoted)
        button(panel, "Back").click()
        expect(panel.locator("h2")).to_have_text("Rosalind Achterberg")
    visitor.reload()
    button(panel, "Close").click()
    expect(panel).to_have_count(0)


def test_a_fact_is_corrected_and_never_shown_as_a_quote(editable_server, visit):
    visitor = visit(editable_server)
    panel = visitor.panel
    visitor.upload({"edda.md": profile("Edda Lothbrok", "Oakhollow", "Oslo", "Fortran")})
    visitor.open_card("Edda Lothbrok")
    button(panel, "Correct a fact").click()
    visitor.through_dialog(button(panel, "Oakhollow"), "Save", right="Larchmere")
    visitor.through_dialog(button(panel, "Add to Skills"), "Save", right="Verilog")
    button(panel, "Done").click()
    expect(panel.locator(".timeline")).to_contain_text(re.compile(r"Larchmere.*your correction", re.DOTALL))
    turn = visitor.ask("skill:verilog AND employer:larchmere")
    expect(turn.locator(".correction", has_text="Verilog")).to_contain_text("your correction")
    expect(turn.locator(".found blockquote")).to_have_count(0)

    visitor.open_card("Edda Lothbrok")
    button(panel, "Correct a fact").click()
    visitor.through_dialog(button(panel, "Undo all corrections"), "Undo them")
    expect(button(panel, "Oakhollow")).to_be_visible()


def test_renaming_to_a_name_in_use_asks_before_it_merges(editable_server, visit):
    visitor = visit(editable_server)
    panel = visitor.panel
    visitor.upload({"kit.md": bio("Kit Averill", "Dart"), "kat.md": bio("Kat Avery", "Elm")})
    visitor.open_card("Kat Avery")
    button(panel, "Rename").click()
    visitor.dialog.get_by_label("Name").fill("  ")
    button(visitor.dialog, "Save name").click()
    expect(visitor.dialog.get_by_role("alert")).to_contain_text("name")
    visitor.page.keyboard.press("Escape")
    visitor.through_dialog(button(panel, "Rename"), "Save name", name="Kit Averill")
    expect(panel.locator("h2")).to_have_text("Is this the same person?")
    assert "Kat Avery" in editable_server.names()
    button(panel, "Rename, and keep them apart").click()
    expect(panel.locator(".documents .link")).to_have_text(["kat.md"])
    assert editable_server.names().count("Kit Averill") == 2

    visitor.through_dialog(button(panel, "Rename"), "Save name", name="Kat <i>Avery</i>")
    expect(panel.locator("h2")).to_have_text("Kat <i>Avery</i>")
    expect(visitor.page.locator("#directory")).to_contain_text("Kat <i>Avery</i>")


def test_forgetting_leaves_nothing_on_any_page_or_in_any_kept_file(editable_server, visit):
    visitor, colleague = visit(editable_server), visit(editable_server)
    visitor.upload({"leaver.md": bio("Zelda Thornquist", "COBOL"), "stayer.md": bio("Omar Featherby", "Pascal")})
    colleague.new_shortlist("Mainframes")
    colleague.ask("Tell me about Zelda Thornquist")
    turn = colleague.ask("Who knows COBOL?")
    colleague.star(turn, "Zelda Thornquist")
    assert "Thornquist" in colleague.download(button(turn, "Export CSV"))
    colleague.write_note("Zelda Thornquist", "Ring Thornquist")
    colleague.open_tab("Ask")
    turn.locator(".citation").first.click()
    assert "Thornquist" in colleague.download(colleague.panel.get_by_role("link"))

    visitor.open_card("Zelda Thornquist")
    button(visitor.panel, "Forget").click()
    expect(visitor.dialog.locator("li")).to_contain_text(["leaver.md", "shortlist", "questions"])
    button(visitor.dialog, "Yes, erase this person").click()
    expect(visitor.panel.locator(".erasure")).to_contain_text("leaver.md")

    expect(visitor.page.locator("#directory")).not_to_contain_text("Thornquist")
    colleague.page.wait_for_function("() => !document.body.innerHTML.includes('Thornquist')")
    expect(colleague.page.locator(".turn .question")).to_have_text(["Who knows COBOL?"])
    assert "Thornquist" not in colleague.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    holding = [path for path in editable_server.root.rglob("*") if path.is_file()]
    assert [path.name for path in holding if b"thornquist" in path.read_bytes().lower()] == ["leaver.md"]

    undo = button(visitor.open_tab("Files"), "Undo an erasure")
    visitor.through_dialog(undo, "Index them again", name="Zelda Thornquist")
    expect(visitor.open_tab("People")).to_contain_text("Zelda Thornquist")


def test_an_erasure_from_the_command_line_reaches_an_open_page(editable_server, visit):
    visitor = visit(editable_server)
    visitor.upload({"bram.md": bio("Bram Okonkwo", "Prolog"), "ulla.md": bio("Ulla Redfern", "Julia")})
    visitor.star(visitor.ask("Who knows Prolog?"), "Bram Okonkwo")
    forget = ["forget", "Bram Okonkwo", "--yes", "--index", editable_server.index]
    subprocess.run([sys.executable, "-m", "whoknows", *forget], check=True, capture_output=True)
    expect(visitor.page.locator("body")).not_to_contain_text("Okonkwo")
