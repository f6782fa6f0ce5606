import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

import chromadb
import psutil
import pytest
from distributed import LocalCluster
from gateway import MOST_RECORDS, gateway
from people import AMARA, CHIARA, TEAM, assert_same_index, crowd, write

from whoknows import Assistant, Error, Settings

NEED = "Who could look after a sick newborn?"


@pytest.fixture
def server(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [
        Path(sys.executable).with_name("chroma"),
        "run",
        "--path",
        tmp_path / "chroma",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    url = f"http://127.0.0.1:{port}"
    for _ in range(600):
        try:
            urllib.request.urlopen(f"{url}/api/v2/heartbeat", timeout=5).close()
            break
        except OSError:
            time.sleep(0.1)
    yield url, process
    if process.poll() is None:
        process.kill()
    process.wait()


def stored(url):
    client = chromadb.HttpClient(url, settings=chromadb.Settings(anonymized_telemetry=False))
    return [each.get(include=["documents", "metadatas"]) for each in client.list_collections()]


def test_a_chroma_server_gives_the_same_answers_and_gets_no_text(server, indexed, index, folder):
    url, _ = server
    # With few people everyone is ranked, whatever Chroma finds.
    team = indexed(TEAM | {"crowd.csv": crowd(100)})
    write(folder, {"crowd.csv": crowd(100)})
    with Assistant(index, settings=Settings(chroma_url=url)) as assistant:
        assistant.sync(folder)
        assistant.sync(folder, rebuild=True)
        assert_same_index(assistant, team)
        assert assistant.ask(NEED).text == team.ask(NEED).text
        assert assistant.ask(NEED).matches[0].person.name == CHIARA
        assert (assistant.status(check=True).problems, list(index.glob("whoknows-vectors-*"))) == ([], [])
        [before] = stored(url)
        assert not any(before["documents"] + before["metadatas"])
        assistant.forget(AMARA)
        [after] = stored(url)
        assert set(after["ids"]) < set(before["ids"])


@pytest.mark.parametrize("fault", ["suspend", "kill"])
def test_a_frozen_or_dead_server_costs_a_note_and_loses_nothing(server, index, folder, fault):
    url, process = server
    Assistant(index, settings=Settings(chroma_url=url)).sync(folder)
    getattr(process, fault)()
    with Assistant(index, settings=Settings(chroma_url=url, chroma_timeout=1)) as assistant:
        answer = assistant.ask(NEED)
        assert (answer.matches[0].person.name, url in answer.notes[0]) == (CHIARA, True)
        assert url in assistant.status(check=True).problems[0]
        write(folder, {"una.txt": "Una Voigt\nWrites Zig."})
        for change in (lambda: assistant.sync(folder), lambda: assistant.forget(AMARA)):
            with pytest.raises(Error, match=url):
                change()
        assert (assistant.ask("Who knows Zig?").total, assistant.ask("Who knows CUDA?").total) == (1, 0)
    if fault == "suspend":
        process.resume()
        with Assistant(index, settings=Settings(chroma_url=url)) as assistant:
            assistant.sync(folder)
            assert (assistant.status(check=True).problems, len(stored(url))) == ([], 1)


def test_a_retired_server_does_not_stop_indexing_after_an_erasure(server, index, folder):
    url, process = server
    Assistant(index, settings=Settings(chroma_url=url)).sync(folder)
    process.kill()
    process.wait()
    with Assistant(index) as assistant:
        with pytest.raises(Error, match="still has the vectors"):
            assistant.forget(AMARA)
        report = assistant.sync(write(folder, {"una.txt": "Una Voigt\nWrites Zig."}))
        assert (report.added, report.embedded > 0, url in report.notes[0]) == (1, True, True)
        assert [url in problem for problem in assistant.status(check=True).problems] == [True]


def test_a_server_behind_tls_needs_its_certificate_and_its_header(server, index, folder, tmp_path):
    with gateway(server[0], tmp_path / "ca.pem", key="secret") as url:
        secure = {"chroma_url": url, "chroma_ca": tmp_path / "ca.pem", "chroma_headers": {"X-Chroma-Token": "secret"}}
        for missing in ("chroma_ca", "chroma_headers"):
            with pytest.raises(Error, match=url):
                Assistant(index, settings=Settings(**{k: v for k, v in secure.items() if k != missing})).sync(folder)
        with Assistant(index, settings=Settings(**secure)) as assistant:
            assistant.sync(folder)
            assert (assistant.ask(NEED).notes, assistant.status(check=True).problems) == ([], [])
    assert len(stored(server[0])) == 1


def test_a_hosted_server_is_used_within_its_quotas_and_erased_from_past_its_first_page(server, index, folder, tmp_path):
    client = chromadb.HttpClient(server[0], settings=chromadb.Settings(anonymized_telemetry=False))
    for number in range(5):
        client.create_collection(f"another-{number}", embedding_function=None)
    write(
        folder, {"log.txt": "Una Voigt\n" + "".join(f"Kept {at} bees{', and sold honey' * 7}.\n" for at in range(400))}
    )
    with gateway(server[0], tmp_path / "ca.pem", key="secret") as url:
        secure = Settings(chroma_url=url, chroma_ca=tmp_path / "ca.pem", chroma_headers={"X-Chroma-Token": "secret"})
        with Assistant(index, settings=secure) as assistant:
            assistant.sync(folder)
            assert assistant.status().passages > MOST_RECORDS
            assert (len(assistant.search("honey", limit=200)), assistant.ask(NEED).notes) == (9, [])
            before = {each.name for each in client.list_collections()}
            assistant.forget(AMARA)
    after = {each.name for each in client.list_collections()}
    assert (len(before - after), len(after)) == (1, 6)


def test_chromas_own_variables_and_a_dot_env_file_count_for_nothing(server, index, folder, tmp_path):
    url = urlsplit(server[0])
    remote = {
        "CHROMA_API_IMPL": "chromadb.api.fastapi.FastAPI",
        "CHROMA_SERVER_HOST": url.hostname,
        "CHROMA_SERVER_HTTP_PORT": str(url.port),
    }
    write(tmp_path, {".env": "MIGRATIONS=db/migrate\n" + "".join(f"{key}={value}\n" for key, value in remote.items())})
    command = [sys.executable, "-m", "whoknows", "index", folder, "--index", index]
    subprocess.run(command, cwd=tmp_path, env=os.environ | remote, check=True)
    assert (stored(server[0]), Assistant(index).status(check=True).problems) == ([], [])


def test_other_processes_read_files_as_this_one_does(indexed, monkeypatch):
    files = TEAM | {"crowd.csv": crowd(100), "empty.txt": ""}
    alone = indexed(files)
    monkeypatch.setattr("whoknows.indexing.workers.cores", lambda: 2)
    monkeypatch.setattr("whoknows.indexing.workers._MOST_SECONDS_ALONE", -1)
    shared = indexed(files)
    assert_same_index(shared, alone)
    assert shared.status().skipped == alone.status().skipped


def test_a_cluster_gives_the_same_index_even_if_it_loses_a_worker(index, folder, tmp_path):
    write(folder, {f"more/{at}.txt": f"Una Voigt{'a' * at}\nKeeps {at} servers running." for at in range(30)})
    write(folder, {"empty.txt": ""})
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        doomed = [cluster.workers[0].pid]
        ours = [psutil.Process(), *(psutil.Process(worker.pid) for worker in cluster.workers.values())]
        assert {each.laddr.ip for process in ours for each in process.net_connections()} == {"127.0.0.1"}

        def lose_a_worker(progress):
            if progress.stage == "reading" and progress.done > 2 and doomed:
                psutil.Process(doomed.pop()).kill()

        with (
            Assistant(index, settings=Settings(scheduler=cluster.scheduler_address)) as assistant,
            Assistant(tmp_path / "local") as local,
        ):
            assert assistant.sync(folder, progress=lose_a_worker) == local.sync(folder)
            assert_same_index(assistant, local)
        assert not doomed
        assert cluster.scheduler.n_tasks > 30
