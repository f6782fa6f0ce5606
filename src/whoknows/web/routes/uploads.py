"""Saves an uploaded file in the documents folder. It passes through no other folder on the way."""

import re
import secrets
import unicodedata
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from whoknows.errors import Error, InvalidError
from whoknows.web.backend import Backend
from whoknows.web.documents_folder import DocumentsFolder

PATH = "/uploads"
_MEGABYTE = 1_000_000
_LONGEST_STEM, _LONGEST_SUFFIX = 180, 20
_UNSAFE = re.compile(r'[<>:"|?*]')
# Windows' device names, and names that whoknows would take for its own corrections or index.
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)|whoknows", re.IGNORECASE)


@dataclass(frozen=True)
class Saved:
    """Where a file is. If it `is_duplicate`, it was there already, and nothing was stored."""

    source: str
    is_duplicate: bool = False


def router(backend: Backend) -> APIRouter:
    """One file a request, as its body. The query has its name, and its subfolder or the file that it replaces."""
    routes, documents = APIRouter(), DocumentsFolder(backend)

    def store(partial: Path, name: str, folder: str, replaces: str) -> Saved:
        if copy := documents.copy_of(partial):
            return Saved(copy, is_duplicate=True)
        if replaces:
            documents.remove([replaces])
            return Saved(documents.add(partial, str(PurePosixPath(replaces).with_suffix(Path(name).suffix))))
        subfolders = [safe_name(part) for part in folder.split("/") if part.strip(". ")]
        return Saved(documents.add(partial, "/".join([*subfolders, name])))

    @routes.post(PATH, status_code=201)
    async def upload(request: Request, response: Response, name: str, folder: str = "", replaces: str = "") -> Saved:
        backend.check_writable()
        name = safe_name(name)
        # A sync ignores hidden files, so it never reads half of one.
        partial = backend.folder / f".upload-{secrets.token_hex(8)}"
        try:
            await run_in_threadpool(_prepare_folder, backend)
            await _receive(request.stream(), partial, backend.assistant.settings.max_upload_mb)
            saved = await run_in_threadpool(store, partial, name, folder, replaces)
        except ClientDisconnect as error:
            raise InvalidError("The upload was cut off. Try again.") from error
        except OSError as error:
            raise Error(f"Cannot save in {backend.folder}: {error.strerror}.") from error
        finally:
            with suppress(OSError):
                partial.unlink()
        if saved.is_duplicate:
            response.status_code = 200
        return saved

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


def _prepare_folder(backend: Backend) -> None:
    if backend.folder.is_dir():
        return
    # If a drive is merely unplugged, a new folder with one file in it would empty the index.
    if (status := backend.status()) and status.documents:
        raise Error(f"{backend.folder} is missing. Put it back before adding files.")
    backend.folder.mkdir(parents=True, exist_ok=True)


async def _receive(chunks: AsyncIterator[bytes], path: Path, most_mb: float) -> None:
    with path.open("xb") as file:
        async for chunk in chunks:
            if file.tell() + len(chunk) > most_mb * _MEGABYTE:
                raise HTTPException(413, f"It is larger than {most_mb:g} MB, the limit for an upload.")
            await run_in_threadpool(file.write, chunk)
