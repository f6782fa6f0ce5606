import platform
import runpy
import sqlite3
import sys

import pytest

from whoknows import Assistant, Error


@pytest.mark.parametrize(
    ("system", "processor", "release", "python", "obstacle"),
    [
        ("Linux", "aarch64", "2.36", (3, 11), None),
        ("Darwin", "arm64", "15.1", (3, 14), None),
        ("Windows", "AMD64", "", (3, 12), None),
        ("Darwin", "x86_64", "15.1", (3, 12), "Darwin on x86_64"),
        ("Darwin", "arm64", "13.6", (3, 12), "macOS 13.6"),
        ("Windows", "ARM64", "", (3, 12), "Windows on arm64"),
        ("Linux", "x86_64", "2.17", (3, 12), "Linux without glibc 2.28"),
        ("Linux", "x86_64", "2.36", (3, 15), "Python 3.15"),
    ],
)
def test_an_unsupported_machine_is_named(request, monkeypatch, system, processor, release, python, obstacle):
    check = runpy.run_path(str(request.config.rootpath / "preflight.py"))["obstacle"]
    reports = {"system": system, "machine": processor, "mac_ver": (release,), "libc_ver": ("glibc", release)}
    with monkeypatch.context() as patch:
        for name, value in (reports | {"python_version": ".".join(map(str, python))}).items():
            patch.setattr(platform, name, lambda value=value: value)
        patch.setattr(sys, "version_info", python)
        found = check()
    assert found == obstacle


def test_an_old_sqlite_is_named_at_the_start(index, folder, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Error, match=r"needs SQLite 3\.35"):
        Assistant(index).sync(folder)
