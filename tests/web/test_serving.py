"""Starting and stopping."""

import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from whoknows import Assistant, Error, web

from .conftest import bio, button


def test_a_newcomer_goes_from_nothing_through_the_samples_to_their_own_people(start_server, visit):
    with start_server(None) as server:
        visitor = visit(server)
        page = visitor.page
        expect(page.get_by_role("tab", name="Files")).to_have_attribute("aria-selected", "true")
        expect(page.get_by_role("tabpanel")).to_contain_text("No documents yet")
        assert "No documents yet" in server.terminal

        shutil.copytree(Path(__file__).parents[2] / "seeds", folder := server.root / "seeds", dirs_exist_ok=True)
        expect(page.locator(".heading p")).to_have_text("4 people")
        expect(visitor.open_tab("Ask")).to_contain_text("These are sample people")
        button(page, "Use your own files").click()
        visitor.through_dialog(button(page, "Remove the samples"), "Remove")
        expect(page.locator(".heading p")).to_have_text("")
        visitor.upload({"ida.md": bio("Ida Marrowby", "Rust")})
        assert server.names() == ["Ida Marrowby"]

        folder.rename(server.root / "elsewhere")
        button(page, "Update").click()
        expect(page.get_by_role("alert")).to_contain_text(str(folder))
        expect(page.get_by_role("alert")).not_to_contain_text(re.compile("`|--[a-z]"))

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
