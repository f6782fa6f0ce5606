import shutil

import pytest
from people import AMARA, EVERYONE, HANA, TEAM, write

from whoknows import Assistant


@pytest.mark.parametrize("carry", [shutil.copytree, shutil.move])
def test_an_index_follows_the_documents_that_it_travelled_with(tmp_path, carry):
    old, new = tmp_path / "old", tmp_path / "elsewhere" / "new"
    with Assistant(old / "index") as assistant:
        assistant.sync(write(old / "documents", TEAM))
        assistant.forget(HANA)
    erasures = (old / "documents/whoknows-corrections.yaml").read_bytes()
    carry(old, new)
    with Assistant(new / "index") as assistant:
        assert assistant.status().folder == str(new / "documents")
        assistant.forget(AMARA)
        assert assistant.sync(new / "documents").embedded == 0
        assistant.sync(new / "documents", rebuild=True)
        assert {person.name for person in assistant.people()} == EVERYONE - {AMARA, HANA}
    assert not old.exists() or (old / "documents/whoknows-corrections.yaml").read_bytes() == erasures


def test_an_index_that_moves_alone_keeps_its_documents(assistant, index, folder, tmp_path):
    assistant.close()
    with Assistant(shutil.move(index, tmp_path / "deeper" / "index")) as moved:
        moved.forget(AMARA)
        assert moved.sync(folder).people == len(EVERYONE) - 1


def test_documents_that_move_alone_need_no_rebuild(assistant, folder, tmp_path):
    assistant.forget(AMARA)
    report = assistant.sync(folder.rename(tmp_path / "renamed"))
    assert (report.people, report.embedded) == (len(EVERYONE) - 1, 0)
