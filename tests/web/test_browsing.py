"""The directory, the shortlist and the list of files, in a browser."""

import csv
import io

from playwright.sync_api import expect


def test_the_directory_pages_narrows_and_searches(server, visit):
    tab = visit(server).open_tab("People")
    names = tab.locator(".name")
    expect(names).to_have_count(25)
    tab.get_by_role("button", name="Next").click()
    expect(names).to_have_count(9)
    tab.get_by_role("button", name="Kafka 2").click()
    expect(names).to_have_text(["Ines Vinterberg", "Marta Quillfeather"])
    tab.get_by_role("textbox", name="Search people").press_sequentially("vinter")
    expect(names).to_have_text(["Ines Vinterberg"])
    tab.get_by_role("button", name="Remove the filter Kafka").click()
    expect(names).to_have_text(["Ines Vinterberg", "Tomas Vinterberg"])


def test_a_card_cites_its_facts(server, visit):
    visitor = visit(server)
    visitor.ask("Who knows Haskell?").locator(".name").first.click()
    visitor.panel.get_by_role("button", name="Oakhollow", exact=True).click()
    expect(visitor.panel.locator("mark")).to_contain_text("Oakhollow")
    visitor.panel.get_by_role("button", name="Back to the card").click()
    expect(visitor.panel.get_by_role("heading")).to_have_text("Tomas Vinterberg")


def test_the_shortlist_survives_a_reload_and_exports_formulas_as_text(server, visit):
    visitor = visit(server)
    visitor.ask("Who knows Haskell?").get_by_role("button", name="Shortlist Tomas Vinterberg").click()
    visitor.open_tab("Shortlist").get_by_label("Note on Tomas Vinterberg").fill("=1+1")
    visitor.page.reload()
    tab = visitor.open_tab("Shortlist")
    expect(tab.get_by_label("Note on Tomas Vinterberg")).to_have_value("=1+1")
    [row] = csv.DictReader(io.StringIO(visitor.download(tab.get_by_role("button", name="Export CSV"))))
    assert (row["name"], row["note"]) == ("Tomas Vinterberg", "'=1+1")
    assert "Vinterberg" not in visitor.page.evaluate("JSON.stringify(localStorage)")


def test_a_skipped_file_is_listed_with_its_reason(server, visit):
    skipped = visit(server).open_tab("Files").locator(".skipped li")
    expect(skipped.locator("b")).to_have_text("broken.pdf")
    expect(skipped.locator("span")).not_to_be_empty()
