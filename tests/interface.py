"""Prints what programs can rely on beside the library, one name to a line: python tests/interface.py"""

import asyncio
from types import SimpleNamespace

import typer
from fastapi import FastAPI

from whoknows import Assistant, Settings, cli, mcp
from whoknows.web.routes import api


def interface():
    """What must be given is marked as required, so that a new or newly required input shows as a change."""
    with Assistant("unused") as assistant:
        settings = (f"setting {name}" for name in Settings.model_fields)
        return sorted({*commands(), *routes(assistant), *tools(assistant), *settings})


def commands():
    for name, command in typer.main.get_command(cli._application()).commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield f"command {name} requires {sum(each.required for each in command.params)}"
        yield from (f"command {name} argument {at}" for at in range(len(arguments)))
        yield from (f"command {name} {flag}" for each in command.params if each not in arguments for flag in each.opts)


def routes(assistant):
    app = FastAPI()
    app.include_router(api.router(SimpleNamespace(assistant=assistant, check_folder=lambda: None)))
    description = app.openapi()
    schemas = description["components"]["schemas"]
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            yield f"route {method} {path}"
            yield from (f"route {method} {path} {each['name']}" for each in route.get("parameters", []))
            if body := route.get("requestBody"):
                name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                yield from inputs(f"route {method} {path}", schemas.pop(name))
    yield from (f"json {name}.{field}" for name, schema in schemas.items() for field in schema["properties"])


def tools(assistant):
    for tool in asyncio.run(mcp._server(assistant).list_tools()):
        yield from inputs(f"tool {tool.name}", tool.input_schema)


def inputs(owner, schema):
    yield f"{owner} requires {' '.join(schema['required'])}"
    yield from (f"{owner} {name}" for name in schema["properties"])


if __name__ == "__main__":
    print("\n".join(interface()))
