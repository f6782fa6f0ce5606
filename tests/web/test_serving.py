"""Starting and stopping."""

import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from whoknows import Assistant, Error, web


def test_with_no_documents_it_says_what_to_do_and_stops_cleanly(start_server, visit):
    with start_server(None) as server:
        page = visit(server).page
        expect(page.get_by_role("tab", name="Files")).to_have_attribute("aria-selected", "true")
        expect(page.get_by_role("tabpanel")).to_contain_text("No documents yet")
        assert "No documents yet" in server.terminal

        (folder := server.root / "seeds").rmdir()
        page.get_by_role("button", name="Update").click()
        expect(page.get_by_role("alert")).to_contain_text(str(folder))

        server.process.terminate()
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.terminal
        page.close()


def test_another_host_needs_a_token(tmp_path):
    with Assistant(tmp_path) as assistant, pytest.raises(Error, match="WHOKNOWS_TOKEN"):
        web.serve(assistant, tmp_path, host="0.0.0.0", port=0, announce=print)


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, Assistant(tmp_path) as assistant:
        port = taken.getsockname()[1]
        with pytest.raises(Error, match=f"{port} is in use"):
            web.serve(assistant, tmp_path, port=port, announce=print)


def test_importing_the_front_ends_is_cheap():
    heavy = "{'gradio', 'fastapi', 'mcp'}"
    script = f"import sys, whoknows.web, whoknows.mcp; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
