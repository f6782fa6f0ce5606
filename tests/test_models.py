import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from people import CHIARA
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer

from whoknows import Assistant, Error, Settings
from whoknows.models import engines, hub, presets
from whoknows.models.embedder import Embedder
from whoknows.models.model_registry import ModelRegistry, ModelVersion
from whoknows.models.tokens import count_tokens

FAST = presets.model_named("fast")
NO_NETWORK = """
import socket
def refuse(*arguments, **options):
    raise SystemExit(f"reached for the network: {arguments}")
socket.getaddrinfo = socket.socket.connect = refuse
"""


def python(code, *arguments, **environment):
    return subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True, env=os.environ | environment
    )


@pytest.fixture
def models():
    settings = Settings()
    return ModelRegistry("cpu", settings.cache, settings.reader_model)


def test_special_tokens_are_counted_as_text():
    assert (count_tokens("Hello world"), count_tokens("<|endoftext|>")) == (2, 7)


def test_the_default_preset_depends_on_size_and_hardware():
    chosen = [
        presets.default_model(passages, has_gpu) for passages, has_gpu in ((100, False), (9000, False), (9000, True))
    ]
    assert chosen == [presets.model_named(name) for name in ("best", "fast", "best")]


def test_a_vector_depends_on_all_of_its_own_text_and_on_nothing_else(models):
    embedder = models.embedder(ModelVersion.installed(FAST))
    long = "The ward was quiet. " * 200
    together = embedder.passages(["tax law", long, long + "Volcanoes erupt with lava. " * 50])
    assert np.array_equal(together[0], embedder.passages(["tax law"])[0])
    assert together[1] @ together[2] < 0.99


def test_a_later_question_by_meaning_embeds_only_itself(assistant, monkeypatch):
    assistant.search("sick babies")
    embedded, queries = [], Embedder.queries
    monkeypatch.setattr(Embedder, "queries", lambda self, texts: embedded.extend(texts) or queries(self, texts))
    assistant.search("old instruments")
    assert embedded == ["old instruments"]


def test_the_export_agrees_with_the_original_which_runs_when_there_is_no_export(models, tmp_path):
    (tmp_path / "not a folder").touch()
    original = engines.load("embedder", hub.model_folder(FAST), "cpu", tmp_path / "not a folder", threads=1)
    exported = engines.load("embedder", hub.model_folder(FAST), "cpu", models.cache, threads=1)
    texts = ["Repairs harpsichords.", "Tunes grand pianos.", "Leads a team of six nurses on a renal ward."]
    assert (original.quantized, exported.quantized) == (False, True)
    assert (Embedder(original).passages(texts) * Embedder(exported).passages(texts)).sum(axis=1).min() > 0.97


def test_another_model_of_the_same_size_never_mixes_with_the_old_vectors(assistant, index, folder, tmp_path):
    other = shutil.copytree(hub.model_folder(FAST), tmp_path / "other")
    weights = load_file(other / "model.safetensors")
    weights["encoder.layer.5.output.LayerNorm.weight"] = -weights["encoder.layer.5.output.LayerNorm.weight"]
    save_file(weights, other / "model.safetensors", {"format": "pt"})
    with Assistant(index, settings=Settings(model=str(other))) as changed:
        report = changed.sync(folder)
    assert (report.unchanged, report.model, "model changed" in report.notes[0]) == (5, str(other.resolve()), True)
    assert report.embedded > 0
    assert assistant.search("sick babies")[0].person.name == CHIARA


def test_a_model_stored_in_16_bits_runs_in_32_on_a_cpu(tmp_path):
    from sentence_transformers import SentenceTransformer

    from whoknows.models import originals

    SentenceTransformer(str(hub.model_folder(FAST)), device="cpu").bfloat16().save(str(tmp_path))
    module, _ = originals.load("embedder", tmp_path, "cpu")
    assert {str(weights.dtype) for weights in module.parameters()} == {"torch.float32"}


def test_a_static_model_gives_the_vectors_that_its_library_does(models, index, folder, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding

    source, saved = hub.model_folder(FAST), str(tmp_path / "static")
    vectors = load_file(source / "model.safetensors")["embeddings.word_embeddings.weight"]
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    original = SentenceTransformer(modules=[StaticEmbedding(tokenizer, vectors)], device="cpu")
    original.save(saved)
    texts = ["Looks after babies.", "Tunes grand pianos, and repairs harpsichords."]
    ours = models.embedder(ModelVersion.installed(saved)).passages(texts)
    assert np.allclose(ours, original.encode(texts, normalize_embeddings=True), atol=1e-5)
    with Assistant(index, settings=Settings(model=saved)) as assistant:
        assistant.sync(folder)
        assert assistant.search("babies")[0].person.name == CHIARA


def test_prefixes_are_put_before_queries_and_passages_and_stay_with_the_index(assistant, models, index, folder):
    plain = ModelVersion.installed(FAST)
    prefixed = models.embedder(replace(plain, query_prefix="query: ", passage_prefix="passage: "))
    by_hand = models.embedder(plain).passages(["query: tax", "passage: tax"])
    assert np.array_equal([*prefixed.queries(["tax"]), *prefixed.passages(["tax"])], by_hand)
    with Assistant(index, settings=Settings(query_prefix="query: ", passage_prefix="passage: ")) as changed:
        assert "embedded again" in changed.sync(folder).notes[0]
    assert assistant.sync(folder).embedded == 0


def test_half_a_model_is_named_as_such(index, folder, tmp_path):
    half = shutil.copytree(hub.model_folder(FAST), tmp_path / "half", ignore=shutil.ignore_patterns("1_Pooling"))
    with pytest.raises(Error, match="not a whole model"):
        Assistant(index, settings=Settings(model=str(half))).sync(folder)


def test_with_no_network_and_no_model_the_error_says_what_to_do(index, folder, tmp_path):
    code = "from whoknows.cli import main; main()"
    run = python(code, "index", folder, "--index", index, HF_HUB_CACHE=str(tmp_path / "none"), HF_HUB_OFFLINE="1")
    assert (run.returncode, FAST in run.stderr, "whoknows download" in run.stderr) == (1, True, True)


def test_after_the_first_sync_nothing_needs_the_network(team, index, folder):
    code = """
import sys, whoknows
assistant = whoknows.Assistant(sys.argv[1])
assistant.sync(sys.argv[2])
print(assistant.search("sick babies")[0].person.name, assistant.ask("Which prize did Chiara win?").value)
"""
    assert python(NO_NETWORK + code, index, folder).stdout == f"{CHIARA} Marigold Prize\n"


def test_a_question_that_keywords_and_facts_settle_loads_nothing_heavy(team):
    code = """
import sys, whoknows
assistant = whoknows.Assistant(sys.argv[1])
assert assistant.ask("Rust").total and assistant.ask("Rust NOT Go").total and "spellchecker" not in sys.modules
print(sorted({"onnxruntime", "numpy"} & set(sys.modules)))
for question in ("Who knows Rust but not Go?", "How many work at Brightloom in France?", "Where does Bruno live?"):
    assert assistant.ask(question).total == 1
print(sorted({"torch", "chromadb", "gradio", "huggingface_hub"} & set(sys.modules)))
"""
    assert python(code, team.status().index).stdout == "[]\n[]\n"
