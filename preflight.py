"""Says before anything is installed whether this machine can run whoknows: python preflight.py"""

import platform
import sqlite3
import sys

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
OLDEST_MACOS, OLDEST_GLIBC, OLDEST_SQLITE = (14,), (2, 28), (3, 35)
SUPPORTED = (
    "whoknows needs Python 3.11 to 3.14 with SQLite 3.35 or later, on 64-bit Linux with glibc 2.28 or later, "
    "macOS 14 or later on Apple silicon, or Windows on x86-64. Its dependencies are built for nothing else."
)


def obstacle():
    """What is not supported about this machine, or None."""
    system, processor = platform.system(), platform.machine().lower()
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        return f"Python {platform.python_version()}"
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        return f"SQLite {sqlite3.sqlite_version}"
    if (system, processor) == ("Darwin", "arm64"):
        release = platform.mac_ver()[0]
        return f"macOS {release}" if numbers(release) < OLDEST_MACOS else None
    if system == "Linux" and processor in ("x86_64", "aarch64"):
        library, release = platform.libc_ver()
        return "Linux without glibc 2.28" if library != "glibc" or numbers(release) < OLDEST_GLIBC else None
    return None if (system, processor) == ("Windows", "amd64") else f"{system} on {processor}"


def numbers(release):
    return tuple(int(part) for part in release.split(".") if part.isdigit())


if __name__ == "__main__" and (found := obstacle()):
    sys.exit(f"This is {found}. {SUPPORTED}")
