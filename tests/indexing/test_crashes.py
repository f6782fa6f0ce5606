import subprocess
import sys
import time

import killable
import pytest
from people import AMARA, BRUNO, TEAM, assert_same_index, names, traces, write

from whoknows import Assistant

KILLS = [
    *(("first sync", step, call) for step, call in [("document stored", 2), ("committed", 1), ("chroma called", 3)]),
    *(
        ("sync", step, call)
        for step, call in [("document stored", 1), ("committed", 1), ("vectors stored", 1), ("committed", 3)]
    ),
    *(
        ("rebuild", step, call)
        for step, call in [
            ("catalog copied", 1),
            ("document stored", 3),
            ("vectors stored", 1),
            ("chroma called", 3),
            ("generation built", 1),
            ("catalog copied", 2),
            ("generation removed", 1),
        ]
    ),
    *(
        (AMARA, step, 1)
        for step in ("corrections saved", "committed", "generation removed", "scrubbed", "generation built")
    ),
]


@pytest.mark.parametrize(("action", "step", "call"), KILLS)
def test_a_kill_at_any_step_leaves_an_index_that_answers_and_recovers(index, folder, tmp_path, action, step, call):
    reader, is_first = Assistant(index), action == "first sync"
    if not is_first:
        reader.sync(folder)
    write(
        folder,
        {"bruno.md": TEAM["bruno.md"].replace("Go and Rust", "Zig and Elm"), "una.txt": "Una Voigt\nWrites Rust."},
    )

    def check_reader():
        # Bruno's document is the old one or the new one, never part of each.
        assert BRUNO in names(reader.ask("Who knows Rust or Elm?").matches)
        assert reader.ask("Who knows Rust and Elm?").total == 0
        assert reader.search("keeping servers running")

    arguments = [action.removeprefix("first "), index, folder, step, str(call)]
    with subprocess.Popen([sys.executable, killable.__file__, *arguments]) as writer:
        while writer.poll() is None and not is_first:
            check_reader()
            time.sleep(0.02)  # Leaves the writer a core.
    assert writer.returncode not in (0, 1), "the process should have been killed at that step"
    if is_first:
        assert reader.ask("Who knows Elm?").total == (step != "document stored")
    else:
        check_reader()

    reader.sync(folder)
    with Assistant(tmp_path / "clean") as clean:
        clean.sync(folder)
        assert_same_index(reader, clean)
    assert reader.status(check=True).problems == []
    assert len(list(index.glob("whoknows-vectors-*"))) == 1
    if action == AMARA:
        assert traces([index], ["oyelaran", "yoruba"]) == []
    reader.close()
