"""Network cuts, restarts and logins, in a browser."""

from people import write
from playwright.sync_api import expect

from .conftest import bio, button

LOST = "Connection to the server was lost"


def test_a_network_cut_loses_no_note_and_no_question(server, visit):
    visitor = visit(server)
    page = visitor.page
    visitor.new_shortlist("Through a tunnel")
    visitor.star(visitor.ask("Who knows Haskell?"), "Tomas Vinterberg")
    page.context.set_offline(True)
    expect(page.get_by_text(LOST)).to_be_visible()
    visitor.open_tab("Shortlists").get_by_label("Note on Tomas Vinterberg").fill("Typed in the dark")
    box = visitor.open_tab("Ask").get_by_role("textbox", name="Question")
    box.fill("Who knows PostgreSQL?")
    box.press("Enter")
    page.context.set_offline(False)
    expect(page.locator(".turn .question")).to_have_text(["Who knows Haskell?", "Who knows PostgreSQL?"])
    expect(page.locator(".waiting")).to_be_hidden()

    tab = visit(server).open_tab("Shortlists")
    button(tab, "Through a tunnel 1").click()
    expect(tab.get_by_label("Note on Tomas Vinterberg")).to_have_value("Typed in the dark")


def test_a_lost_login_leads_to_the_login_page_and_a_logout_ends_it(shared_server, visit):
    visitor = visit(shared_server)
    visitor.log_in()
    visitor.ask("Who knows Rust?")
    visitor.page.context.clear_cookies()
    visitor.log_in()
    expect(visitor.page.locator(".turn")).to_contain_text("Tomas Vinterberg")

    [cookie] = visitor.page.context.cookies()
    button(visitor.page, "Log out").click()
    expect(visitor.page.get_by_label("Access token")).to_be_visible()
    copied = {"Cookie": f"{cookie['name']}={cookie['value']}"}
    assert shared_server.http.get("/api/v1/people", headers=copied).status_code == 401


def test_the_page_outlives_a_restart_and_never_shows_another_folder(start_server, visit):
    with start_server({"ida.md": bio("Ida Marrowby", "Rust")}) as server:
        visitor = visit(server)
        page = visitor.page
        document = visitor.ask("Who knows Rust?").locator(".citation").first.get_attribute("data-document")
        with page.expect_event("load", timeout=120_000):
            server.stop()
            expect(page.get_by_text(LOST)).to_be_visible()
            server.start()
        expect(page.locator(".turn")).to_contain_text("Ida Marrowby")
        expect(visitor.ask("Tell me about her")).to_contain_text("Ida Marrowby")

        with page.expect_event("load", timeout=120_000):
            server.stop()
            expect(page.get_by_text(LOST)).to_be_visible()
            server.folder = write(server.root / "other", {"abe.md": bio("Abe Winterbourne", "Rust")})
            server.start()
        tab = visitor.open_tab("Files")
        expect(tab).to_contain_text("The index is of another folder")
        assert "Marrowby" not in page.content()
        for path in ("/api/v1/people", f"/api/v1/documents/{document}", f"/originals/{document}", "/completions"):
            assert server.http.get(path).status_code == 409
        visitor.through_dialog(button(tab, "Rebuild"), "Rebuild")
        expect(visitor.open_tab("People").locator(".name")).to_have_text(["Abe Winterbourne"])
        page.close()
