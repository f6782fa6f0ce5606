"""The chat, in a browser."""

import csv
import io
import re

from playwright.sync_api import expect

from .conftest import bio, button

MARTA, TOMAS, INES = "Marta Quillfeather", "Tomas Vinterberg", "Ines Vinterberg"
ADVERT = "We are hiring a backend engineer.\nRequirements:\n- Rust\n- PostgreSQL\n- Kafka"


def names_in(turn):
    return set(turn.locator(".found .name").all_inner_texts())


def expect_names(turn, *names):
    expect(turn.locator(".found .name")).to_have_count(len(names))
    for name in names:
        expect(button(turn.locator(".found"), name)).to_have_count(1)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_an_example_question_is_answered(server, visit):
    visitor = visit(server)
    turn = visitor.answer_after(visitor.page.locator("#welcome .chip").first.click)
    expect(turn.locator(".answer")).to_have_attribute("data-status", "answered")


def test_an_answer_quotes_each_person_and_can_be_followed_up(server, visit):
    visitor = visit(server)
    turn = visitor.ask("Who knows Rust?")
    assert names_in(turn) == {"Marta Quillfeather", "Tomas Vinterberg"}
    assert set(turn.locator("mark").all_inner_texts()) == {"Rust"}
    expect(turn.locator(".reading")).to_contain_text("Rust")
    assert names_in(visitor.ask("Which of them know Kafka?")) == {"Marta Quillfeather"}


def test_a_citation_opens_its_source_at_the_quote(server, visit):
    visitor = visit(server)
    citation = visitor.ask("Who knows PostgreSQL?").locator(".citation").first
    citation.press("Enter")
    expect(visitor.panel.get_by_role("heading")).to_have_text("marta.md")
    expect(visitor.panel.locator("mark")).to_contain_text("PostgreSQL")
    expect(visitor.panel.locator("mark")).to_be_in_viewport()
    assert visitor.download(visitor.panel.get_by_role("link")) == (server.folder / "marta.md").read_text()
    visitor.page.keyboard.press("Escape")
    expect(visitor.panel).to_have_count(0)
    expect(citation).to_be_focused()


def test_a_long_list_exports_and_opens_in_full(server, visit):
    visitor = visit(server)
    turn = visitor.ask("Who knows Erlang?")
    assert len(names_in(turn)) < 30
    rows = rows_of(visitor.download(button(turn, "Export quotes")))
    assert list(rows[0]) == ["name", "result", "detail", "quote", "source", "page"]
    assert len({row["name"] for row in rows}) == 30
    assert all("Erlang" in row["quote"] and row["source"] == "gardeners.csv" for row in rows)
    turn.get_by_role("button", name="Show all 30").click()
    expect(turn.locator(".found .name")).to_have_count(30)


def test_namesakes_are_offered_as_buttons(server, visit):
    visitor = visit(server)
    choice = visitor.ask("Where does Vinterberg work?").locator(".choice", has_text="Ines")
    expect(visitor.answer_after(choice.click)).to_contain_text("Fernworks")


def test_a_pasted_job_description_gives_a_grid(server, visit):
    turn = visit(server).ask(ADVERT)
    expect(turn.locator(".found")).to_contain_text("Marta Quillfeather")
    expect(turn.locator("th", has_text="PostgreSQL")).to_have_count(1)


def test_markup_stays_text(server, visit):
    visitor = visit(server)
    expect(visitor.ask(f"Who knows {server.markup}?").locator(".question")).to_contain_text(server.markup)
    turn = visitor.ask("Who knows Fortran?")
    expect(turn.locator("blockquote").first).to_contain_text("<img src=x")
    turn.locator(".citation").first.click()
    expect(visitor.panel.get_by_role("heading")).to_have_text("team/a&b ${1} {{c}}.txt")
    expect(visitor.panel).to_contain_text(server.markup)
    expect(visitor.page.locator("#app img, #app strong")).to_have_count(0)
    assert visitor.page.evaluate("window.ran") is None


def test_two_browsers_do_not_share_a_conversation(server, visit):
    first, second = visit(server), visit(server)
    first.ask("Tell me about Tomas Vinterberg")
    expect(second.ask("Where does he work?")).not_to_contain_text("Oakhollow")
    expect(second.page.locator(".turn")).to_have_count(1)
    expect(first.ask("Where does he work?")).to_contain_text("Oakhollow")


def test_it_fits_a_phone(server, visit):
    visitor = visit(server, viewport={"width": 390, "height": 780}, color_scheme="dark")
    turn = visitor.ask("Compare Marta Quillfeather and Tomas Vinterberg")
    assert visitor.page.locator("#scroller").evaluate("box => box.scrollWidth <= box.clientWidth")
    turn.locator("[data-action=source]").first.click()
    expect(visitor.panel.locator("mark")).to_be_in_viewport()
    visitor.page.go_back()
    expect(visitor.panel).to_have_count(0)
    expect(turn).to_be_visible()


def test_a_condition_is_turned_edited_added_and_removed(server, visit):
    visitor = visit(server)
    turn = visitor.ask("skill:rust AND skill:kafka")
    expect_names(turn, MARTA)
    expect(turn.locator(".found .headline")).to_contain_text(re.compile("Brightloom.*Lisbon"))
    expect(turn.locator(".related li", has_text=TOMAS).locator(".missing")).to_contain_text("kafka", ignore_case=True)
    kafka = turn.locator(".condition", has_text="kafka")
    kafka.get_by_role("button", name="Wish for").click()
    expect(turn.locator(".found .name")).to_have_text([MARTA, TOMAS])
    kafka.get_by_role("button", name="Exclude").click()
    expect_names(turn, TOMAS)
    kafka.get_by_role("button", name="Remove").click()
    expect_names(turn, MARTA, TOMAS)

    turn.locator(".condition-label").click()
    expect(visitor.dialog.get_by_label("Condition")).to_have_value(re.compile("^knows rust$", re.IGNORECASE))
    button(visitor.dialog, "Cancel").click()
    visitor.through_dialog(turn.locator(".condition-label"), "Apply", text="knows Kafka")
    expect_names(turn, MARTA, INES)
    button(turn, "+ Add a condition").click()
    visitor.page.keyboard.type("fernw")
    visitor.dialog.get_by_role("button", name="Fernworks").click()
    expect_names(turn, INES)
    expect(visitor.page.locator(".turn")).to_have_count(1)
    button(turn, "Undo my edits").click()
    expect_names(turn, MARTA)


def test_the_query_is_copied_edited_and_followed_up(server, visit):
    visitor = visit(server, permissions=["clipboard-read", "clipboard-write"])
    turn = visitor.ask("skill:haskell")
    button(turn, "Query").click()
    button(visitor.dialog, "Copy").click()
    expect(button(visitor.dialog, "Copied")).to_be_visible()
    assert visitor.page.evaluate("navigator.clipboard.readText()") == "skill:haskell"
    visitor.dialog.get_by_label("Query text").fill("skill:rust AND")
    button(visitor.dialog, "Run").click()
    expect(visitor.dialog.get_by_role("alert")).to_contain_text("position")
    visitor.dialog.get_by_label("Query text").fill("skill:kafka")
    button(visitor.dialog, "Run").click()
    expect_names(turn, MARTA, INES)
    expect_names(visitor.ask("Which of them know Python?"), INES)


def test_an_export_has_a_row_for_each_person_and_near_misses_on_request(server, visit):
    visitor = visit(server)
    turn = visitor.ask("skill:rust AND skill:kafka")
    labels = turn.locator(".condition-label").all_inner_texts()
    [row] = rows_of(visitor.download(button(turn, "Export CSV")))
    assert (row["name"], row["employer"]) == (MARTA, "Brightloom")
    assert "Rust" in row[labels[0]] and "Kafka" in row[labels[1]]
    rows = {row["name"]: row for row in rows_of(visitor.download(button(turn, "Export with near misses")))}
    assert set(rows) == {MARTA, TOMAS, INES}
    assert (rows[TOMAS]["result"], rows[TOMAS][labels[1]]) == ("falls short", "not stated")


def test_conversations_survive_reload_and_back_and_can_be_reopened(server, visit):
    visitor = visit(server)
    page, questions = visitor.page, visitor.page.locator(".turn .question")
    visitor.ask("Who knows Rust?")
    page.get_by_role("textbox", name="Question").fill("Which of")
    visitor.reload()
    expect(page.get_by_role("textbox", name="Question")).to_have_value("Which of")
    expect_names(visitor.ask("Which of them know Kafka?"), MARTA)
    button(page, "New conversation").click()
    expect(questions).to_have_count(0)
    visitor.ask("Who knows Haskell?")
    page.go_back()
    expect(questions).to_have_text(["Who knows Rust?", "Which of them know Kafka?"])
    button(page.locator(".history"), "Who knows Haskell?").click()
    expect(questions).to_have_text(["Who knows Haskell?"])
    visitor.through_dialog(button(page, "Delete the conversation Who knows Rust?"), "Delete")
    expect(page.locator(".history [aria-current]")).to_have_count(1)


def test_a_saved_search_shows_who_is_new(editable_server, visit):
    visitor = visit(editable_server)
    visitor.upload({"alba.md": bio("Alba Renwick", "Smalltalk")})
    visitor.through_dialog(button(visitor.ask("Who knows Smalltalk?"), "Save search"), "Save", name="Old hands")
    visitor.upload({"cyrus.md": bio("Cyrus Ollerton", "Smalltalk")})
    search = visitor.open_tab("Ask").locator(".history-item", has_text="Old hands")
    expect(search).to_contain_text("1 new")
    expect(visitor.answer_after(search.click).locator(".newcomers .name")).to_have_text(["Cyrus Ollerton"])
    expect(search).not_to_contain_text("new")


def test_a_citation_in_a_pdf_marks_the_quote_on_its_page(editable_server, visit, browser):
    with browser.new_page() as printer:
        printer.set_content(
            "<h1>Greta Holloway</h1><p>Greta Holloway is an engineer.</p>"
            "<p style='break-before: page; padding-top: 6in'>She writes compilers in OCaml.</p>"
        )
        pdf = printer.pdf()
    visitor = visit(editable_server)
    visitor.upload({"greta.pdf": pdf})
    visitor.ask("Who knows OCaml?").locator(".citation").first.click()
    expect(visitor.panel).to_contain_text("Page 2 of 2")
    expect(visitor.panel.locator("mark")).to_be_in_viewport()
    sheet, mark = (visitor.panel.locator(part).bounding_box() for part in ("img", "mark"))
    assert 6 / 11 < (mark["y"] - sheet["y"]) / sheet["height"] < 7 / 11
    button(visitor.panel, "Show the whole text").click()
    expect(visitor.panel.locator("mark")).to_contain_text("OCaml")


def test_counts_are_a_bar_chart(server, visit):
    turn = visit(server).ask("What are the most common skills?")
    bars = {name: turn.locator(".chart tr", has_text=name) for name in ("Erlang", "Rust")}
    expect(bars["Erlang"].locator("td").first).to_have_text("30")
    long, short = (bar.locator(".chart-bar").bounding_box()["width"] for bar in bars.values())
    assert round(long / short) == 15
