"""Work grows in line with the input. It is counted in function calls, which no busy machine changes."""

import cProfile
import pstats
from itertools import product

import pytest
from people import write

from whoknows import Assistant

WORDS = ["".join(letters).title() + "on" for letters in product("bdfgklmnprst", "aeiou", "bdfgklmnprst", "aeiou")]
INPUTS = {
    "namesakes in a table": lambda words: {"a.csv": "Name,Skills\n" + "".join(f"Una Voigt,{w}\n" for w in words)},
    "namesakes in files": lambda words: {f"{w}.txt": f"Una Voigt\n{w}@example.org" for w in words},
    "a labelled line of skills": lambda words: {"a.txt": "Una Voigt\nSkills: " + ", ".join(words)},
    "a section of one line": lambda words: {"a.txt": "Una Voigt\nSkills\n" + ", ".join(words)},
}


class ReadError(Exception):
    pass


def stop_after_reading(progress):
    if progress.stage == "models":
        raise ReadError


@pytest.mark.parametrize("files", INPUTS.values(), ids=list(INPUTS))
def test_four_times_the_input_is_not_five_times_the_work(files, tmp_path, monkeypatch):
    def calls(size):
        folder = write(tmp_path / f"documents-{size}", files(WORDS[size : 2 * size]))  # Words that no cache holds.
        with Assistant(tmp_path / f"index-{size}") as assistant, cProfile.Profile() as profile:
            with pytest.raises(ReadError):
                assistant.sync(folder, progress=stop_after_reading)
            assistant.profile(assistant.people()[0].id)
        return pstats.Stats(profile).total_calls

    monkeypatch.setattr("whoknows.indexing.workers.cores", lambda: 1)
    monkeypatch.setattr("whoknows.indexing.updating._SECONDS_BETWEEN_COMMITS", float("inf"))
    calls(2)  # Loads the word lists.
    assert calls(480) < 5 * calls(120)
