"""Shortlists, comparisons and reports, in a browser."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from whoknows.web.report import anonymiser

from .conftest import bio, button

MARTA, TOMAS, ROSALIND = "Marta Quillfeather", "Tomas Vinterberg", "Rosalind Achterberg"


def test_lists_are_named_and_outlast_the_browser(server, visit):
    visitor = visit(server)
    visitor.new_shortlist("Backend")
    visitor.star(visitor.ask("Who knows Haskell?"), TOMAS)
    visitor.write_note(TOMAS, "=1+1")
    tab = visitor.new_shortlist("Spare")
    expect(tab.locator(".people li")).to_have_count(0)
    visitor.through_dialog(button(tab, "Rename"), "Save name", name="Reserve")
    expect(button(tab, "Reserve 0")).to_be_visible()
    visitor.through_dialog(button(tab, "Delete"), "Delete")
    assert "Vinterberg" not in visitor.page.evaluate("JSON.stringify(localStorage)")

    colleague = visit(server)
    tab = colleague.open_tab("Shortlists")
    button(tab, "Backend 1").click()
    expect(tab).not_to_contain_text("Reserve")
    expect(tab.get_by_label(f"Note on {TOMAS}")).to_have_value("=1+1")
    [row] = csv.DictReader(io.StringIO(colleague.download(button(tab, "Export CSV"))))
    assert (row["name"], row["note"]) == (TOMAS, "'=1+1")


def test_notes_follow_a_merge_a_rename_and_a_split(editable_server, visit):
    visitor = visit(editable_server)
    panel, notes = visitor.panel, visitor.page.locator("[data-note]")
    visitor.upload({"nils.md": bio("Nils Harrowgate", "Perl"), "niels.md": bio("Niels Tarrant", "Perl")})
    tab = visitor.new_shortlist("Scripting")
    turn = visitor.ask("Who knows Perl?")
    for name, note in [("Nils Harrowgate", "Free in May"), ("Niels Tarrant", "Wants to work remotely")]:
        visitor.open_tab("Ask")
        visitor.star(turn, name)
        visitor.write_note(name, note)

    button(tab, "Nils Harrowgate").click()
    visitor.through_dialog(button(panel, "Merge"), "Find", search="Niels")
    button(panel, "Merge Niels Tarrant").click()
    expect(panel.locator(".documents .link")).to_have_count(2)
    expect(notes).to_have_count(1)
    expect(notes).to_have_value("Free in May\nWants to work remotely")

    visitor.through_dialog(button(panel, "Rename"), "Save name", name="Nils Harrow")
    expect(tab.get_by_label("Note on Nils Harrow", exact=True)).to_have_value("Free in May\nWants to work remotely")

    button(panel, "Split").click()
    visitor.dialog.get_by_label("niels.md").check()
    visitor.dialog.get_by_label("Their name").fill("Niels Tarrant")
    button(visitor.dialog, "Split").click()
    expect(panel.locator(".documents .link")).to_have_text(["niels.md"])
    expect(tab.get_by_label("Note on Niels Tarrant")).to_have_value("Wants to work remotely")
    expect(tab.get_by_label("Note on Nils Harrow")).to_have_value("Free in May")


def test_any_of_a_list_are_compared_and_all_are_reported(server, visit, browser):
    visitor = visit(server)
    tab = visitor.new_shortlist("Finance")
    turn = visitor.ask("(skill:rust OR skill:netsuite) AND PREFER skill:payroll")
    for name in (ROSALIND, MARTA, TOMAS):
        visitor.star(turn, name)
    visitor.write_note(ROSALIND, f"Ring Rosalind on 0113 496 0999 {server.markup}")
    for name in (ROSALIND, TOMAS):
        tab.get_by_label(f"Compare {name}").check()
    button(tab, "Compare").click()
    expect(visitor.panel.locator("thead .name")).to_have_text([ROSALIND, TOMAS])
    payroll = visitor.panel.locator("tr", has=visitor.page.locator("th", has_text="payroll"))
    expect(payroll.locator("td")).to_have_class(["met", "not-stated"])
    expect(payroll.locator("mark")).to_have_text([re.compile("payroll", re.IGNORECASE)])
    visitor.page.keyboard.press("Escape")

    def report():
        with browser.new_page() as reader:
            reader.on("request", lambda request: pytest.fail(f"The report needs {request.url}."))
            reader.set_content(html := visitor.download(button(tab, "Download report")))
            expect(reader.locator(".grid tr", has_text="payroll").locator("td")).to_contain_text(["met", "not stated"])
            for part in ("Senior Accountant", "Jan 2020 – Dec 2023", "ran the payroll for 400 staff", "<img src=x"):
                expect(reader.locator("section").first).to_contain_text(part)
        return html

    private = re.compile("rosalind|achterberg|marta|quillfeather|tomas|vinterberg|example.org|496", re.IGNORECASE)
    assert len({found.lower() for found in private.findall(report())}) == 8
    tab.get_by_label("without names").check()
    assert private.findall(report()) == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Write to a.b@example.org or see www.example.org/cv", "Write to [removed] or see [removed]"),
        ("Call (555) 010-4477 at 12 Mill Lane", "Call [removed] at [removed]"),
        ("Saved $1,200,000 in 2015 - 2019 with CI/CD", "Saved $1,200,000 in 2015 - 2019 with CI/CD"),
    ],
)
def test_contact_details_are_struck_and_figures_are_not(text, shown):
    assert anonymiser([])(text) == shown


def test_the_shortlist_of_an_earlier_release_is_taken_over(server, visit):
    visitor = visit(server)
    page = visitor.page
    released = (Path(__file__).parents[1] / "fixtures" / "browser-shortlist-1.json").read_text()
    key = "whoknows-shortlist-" + page.locator("meta[name=folder-key]").get_attribute("content")
    page.evaluate("([key, list]) => localStorage.setItem(key, list)", [key, released])
    visitor.reload()
    tab = visitor.open_tab("Shortlists")
    expect(tab.locator(".name")).to_have_text([TOMAS, MARTA])
    assert [box.input_value() for box in tab.locator("[data-note]").all()] == [note for _, note in json.loads(released)]
    page.wait_for_function("key => localStorage.getItem(key) === null", arg=key)


def test_on_a_read_only_server_each_browser_keeps_its_own(shared_server, visit):
    visitor, other = visit(shared_server), visit(shared_server)
    visitor.log_in()
    visitor.star(visitor.ask("Who knows Rust?"), TOMAS)
    visitor.write_note(TOMAS, "Mine alone")
    other.log_in()
    expect(other.open_tab("Shortlists")).to_contain_text("Nobody is on this list")
    assert [path.name for path in shared_server.folder.iterdir()] == ["tomas.md"]

    # Under a visitor's id that the server has never seen, only the browser can have the list.
    visitor.page.evaluate(
        "Object.keys(localStorage).filter(key => /visitor/.test(key)).map(key => delete localStorage[key])"
    )
    visitor.reload()
    expect(visitor.page.get_by_label(f"Note on {TOMAS}")).to_have_value("Mine alone")
    assert "Vinterberg" not in visitor.page.evaluate("JSON.stringify(localStorage)")
