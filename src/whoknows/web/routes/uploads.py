"""Saves an uploaded file in the documents folder. It passes through no other folder on the way."""

import re
import secrets
import unicodedata
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from whoknows.errors import Error, InvalidError
from whoknows.web.workspace import Workspace

PATH = "/uploads"
_MEGABYTE = 1_000_000
_LONGEST_STEM, _LONGEST_SUFFIX = 180, 20
_UNSAFE = re.compile(r'[<>:"|?*]')
# Windows' device names, and names that whoknows would take for its own corrections or index.
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)|whoknows", re.IGNORECASE)


def router(workspace: Workspace) -> APIRouter:
    """One file a request: its name in the query, its bytes as the body."""
    routes = APIRouter()

    @routes.post(PATH, status_code=201)
    async def upload(name: str, request: Request) -> dict[str, str]:
        workspace.check_writable()
        wanted = workspace.folder / safe_name(name)
        # A sync ignores hidden files, so it never reads half of one.
        partial = workspace.folder / f".upload-{secrets.token_hex(8)}"
        try:
            await run_in_threadpool(_prepare_folder, workspace)
            await _receive(request.stream(), partial, workspace.assistant.settings.max_upload_mb)
            return {"source": partial.replace(_claim(wanted, workspace)).name}
        except ClientDisconnect as error:
            raise InvalidError("The upload was cut off. Try again.") from error
        except OSError as error:
            raise Error(f"Cannot save in {workspace.folder}: {error.strerror}.") from error
        finally:
            with suppress(OSError):
                partial.unlink()

    return routes


def safe_name(name: str) -> str:
    """The last part of a path, as a name that every system accepts and that a sync does not pass over."""
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1])
    cleaned = _UNSAFE.sub("_", "".join(filter(str.isprintable, last))).lstrip(". ~$").rstrip(". ")
    if not cleaned:
        raise InvalidError("The file needs a name.")
    path = Path(f"_{cleaned}" if _RESERVED.match(cleaned) else cleaned)
    return _cut(path.stem, _LONGEST_STEM) + _cut(path.suffix, _LONGEST_SUFFIX)


def _cut(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")


def _prepare_folder(workspace: Workspace) -> None:
    if workspace.folder.is_dir():
        return
    # If a drive is merely unplugged, a new folder with one file in it would empty the index.
    if (status := workspace.status()) and status.documents:
        raise Error(f"{workspace.folder} is missing. Put it back before adding files.")
    workspace.folder.mkdir(parents=True, exist_ok=True)


async def _receive(chunks: AsyncIterator[bytes], path: Path, most_mb: float) -> None:
    with path.open("xb") as file:
        async for chunk in chunks:
            if file.tell() + len(chunk) > most_mb * _MEGABYTE:
                raise HTTPException(413, f"It is larger than {most_mb:g} MB, the limit set by WHOKNOWS_MAX_UPLOAD_MB.")
            await run_in_threadpool(file.write, chunk)


def _claim(wanted: Path, workspace: Workspace) -> Path:
    """Creates an empty file under the first free name, so that two uploads cannot both take it."""
    settings = workspace.assistant.settings
    configured = {path.resolve() for path in (settings.corrections, settings.aliases) if path}
    numbers, path = count(2), wanted
    while True:
        if path not in configured:
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                return path
        path = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
