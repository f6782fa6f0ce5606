import pytest
from people import CHIARA, crowd, write

from whoknows import Assistant, Settings
from whoknows.models import presets

FAST, BEST = map(presets.model_named, ("fast", "best"))


@pytest.fixture
def unset(index):
    """An assistant whose model nobody has named."""
    with Assistant(index, settings=Settings(model=None)) as assistant:
        yield assistant


def stop_at_improving(progress):
    if progress.stage == "improving" and progress.total:
        raise KeyboardInterrupt


def test_a_small_folder_is_searchable_with_the_fast_model_and_ends_with_the_best(unset, index, folder):
    meanwhile = set()

    def ask(progress):
        if progress.stage == "improving":
            with Assistant(index) as other:
                status = other.status()
                found = other.search("sick babies")[0].person.name
                meanwhile.add((status.model, status.embedded == status.passages, found))

    report = unset.sync(folder, progress=ask)
    assert meanwhile == {(FAST, True, CHIARA)}
    assert (report.model, report.added, report.notes) == (BEST, 5, [])
    assert unset.search("sick babies")[0].person.name == CHIARA
    assert (unset.status(check=True).problems, unset.sync(folder).embedded) == ([], 0)


@pytest.mark.parametrize(("arrivals", "model"), [(0, BEST), (60, FAST)])
def test_the_next_sync_finishes_improving_if_the_folder_is_still_small(unset, folder, monkeypatch, arrivals, model):
    monkeypatch.setattr(presets, "MOST_PASSAGES_FOR_BEST", 50)
    with pytest.raises(KeyboardInterrupt):
        unset.sync(folder, progress=stop_at_improving)
    assert unset.sync(write(folder, {"crowd.csv": crowd(arrivals)})).model == model
    assert unset.status(check=True).problems == []


@pytest.mark.parametrize(("missing", "model", "notes"), [("best", FAST, 1), ("fast", BEST, 0)])
def test_either_preset_will_do_if_the_other_cannot_be_had(unset, folder, tmp_path, monkeypatch, missing, model, notes):
    monkeypatch.setitem(presets.PRESETS, missing, str(tmp_path))
    report = unset.sync(folder)
    assert (report.model, len(report.notes), unset.status(check=True).problems) == (model, notes, [])
