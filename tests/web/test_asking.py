"""The chat, in a browser."""

import csv
import io

from playwright.sync_api import expect


def names_in(turn):
    return set(turn.locator(".found .name").all_inner_texts())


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
    rows = list(csv.DictReader(io.StringIO(visitor.download(turn.get_by_role("button", name="Export CSV")))))
    assert len({row["name"] for row in rows}) == 30
    assert all("Erlang" in row["quote"] and row["source"] == "gardeners.csv" for row in rows)
    turn.get_by_role("button", name="Show all 30").click()
    expect(turn.locator(".found .name")).to_have_count(30)


def test_namesakes_are_offered_as_buttons(server, visit):
    visitor = visit(server)
    choice = visitor.ask("Where does Vinterberg work?").locator(".choice", has_text="Ines")
    expect(visitor.answer_after(choice.click)).to_contain_text("Fernworks")


def test_a_pasted_job_description_gives_a_grid(server, visit):
    turn = visit(server).ask("We are hiring a backend engineer.\nRequirements:\n- Rust\n- PostgreSQL\n- Kafka")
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
    turn.locator(".citation").first.click()
    expect(visitor.panel.locator("mark")).to_be_in_viewport()
