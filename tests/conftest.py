import os

import pytest
from hypothesis import settings
from people import TEAM, write
from resumes import RESUMES

from whoknows import Assistant

# A developer's own settings must not reach the tests or their subprocesses.
for variable in [name for name in os.environ if name.startswith("WHOKNOWS_") and name != "WHOKNOWS_CACHE"]:
    del os.environ[variable]
os.environ["WHOKNOWS_MODEL"] = "fast"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def team(tmp_path_factory):
    """An index of `TEAM` that tests only read."""
    root = tmp_path_factory.mktemp("team")
    with Assistant(root / "index") as assistant:
        assistant.sync(write(root / "documents", TEAM))
        yield assistant


@pytest.fixture(scope="session")
def applicants(tmp_path_factory):
    """An index of `RESUMES` that tests only read."""
    root = tmp_path_factory.mktemp("applicants")
    with Assistant(root / "index") as assistant:
        assistant.sync(write(root / "documents", RESUMES))
        yield assistant


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "documents", TEAM)


@pytest.fixture
def index(tmp_path):
    return tmp_path / "index"


@pytest.fixture
def assistant(index, folder):
    """An index of `TEAM` that a test may change."""
    with Assistant(index) as assistant:
        assistant.sync(folder)
        yield assistant


@pytest.fixture
def indexed(tmp_path):
    """Indexes files of a test's own."""
    opened = []

    def build(files, settings=None):
        root = tmp_path / f"own-{len(opened)}"
        opened.append(Assistant(root / "index", settings=settings))
        opened[-1].sync(write(root / "documents", files))
        return opened[-1]

    yield build
    for each in opened:
        each.close()
