"""The MCP server, through the SDK's own client."""

import asyncio
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

import whoknows.mcp
from whoknows import Assistant, Error

DOCUMENTS = {
    "marta.md": "# Marta Quillfeather\n\nMarta Quillfeather works at Brightloom, where she writes Rust.\n",
    "tomas.md": "# Tomas Vinterberg\n\nTomas Vinterberg teaches Haskell.\n",
}


@pytest.fixture
def assistant(tmp_path):
    (tmp_path / "documents").mkdir()
    for source, text in DOCUMENTS.items():
        (tmp_path / "documents" / source).write_text(text)
    with Assistant(tmp_path / "index") as opened:
        opened.sync(tmp_path / "documents")
        yield opened


def test_a_client_lists_the_tools_and_gets_the_librarys_answers(assistant, tmp_path):
    arguments = ["-m", "whoknows", "mcp", "--index", str(tmp_path / "index")]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def converse():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} == {"ask", "find", "search", "profile"}
            assert all(tool.annotations.read_only_hint and tool.output_schema for tool in tools)

            answer = (await client.call_tool("ask", {"question": "Who knows Rust?"})).structured_content
            assert answer == assistant.ask("Who knows Rust?").to_dict()
            assert [match["person"]["name"] for match in answer["matches"]] == ["Marta Quillfeather"]

            follow_up = await client.call_tool(
                "ask", {"question": "Where does she work?", "context": answer["context"]}
            )
            assert "Brightloom" in follow_up.structured_content["value"]

            listed = (await client.call_tool("find", {"query": "rust OR haskell", "limit": 1})).structured_content
            assert (listed["total"], listed) == (2, assistant.find("rust OR haskell", limit=1).to_dict())

            found = await client.call_tool("search", {"text": "Haskell", "limit": 1})
            assert [match["person"]["name"] for match in found.structured_content["result"]] == ["Tomas Vinterberg"]

            card = await client.call_tool("profile", {"person": "Marta"})
            assert card.structured_content == assistant.profile("Marta").to_dict()

            unknown = await client.call_tool("profile", {"person": "Nobody Atall"})
            assert unknown.is_error
            assert "Nobody Atall" in unknown.content[0].text

    asyncio.run(converse())


def test_without_the_sdk_it_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    with Assistant(tmp_path) as assistant, pytest.raises(Error, match=r'pip install "\.\[mcp\]"'):
        whoknows.mcp.serve(assistant)
