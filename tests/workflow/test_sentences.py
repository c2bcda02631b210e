"""A real pretrained sentence model. `GRAPHCHORUS_TEXT_MODEL` may name a folder that holds it."""

import json
import os
import shutil

import numpy as np
import pandas as pd
import pytest
import torch
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

import graphchorus as gc
from graphchorus.steps import datasets
from graphchorus.workflow.plan import Plan
from tests.graphs import random_graph
from tests.marks import either_device

library = pytest.importorskip("sentence_transformers")

MODEL = os.environ.get("GRAPHCHORUS_TEXT_MODEL", "sentence-transformers/all-MiniLM-L6-v2")
WORDS = {
    "animal": "dog cat horse cow sheep goat pig lion tiger bear wolf fox rabbit deer monkey "
    "elephant zebra giraffe camel donkey otter badger squirrel mouse leopard panda beaver moose",
    "music": "piano guitar violin cello flute trumpet drum harp oboe clarinet banjo saxophone "
    "trombone tuba accordion ukulele bassoon viola harmonica xylophone mandolin opera choir "
    "symphony melody jazz orchestra sonata",
}
# No telling word occurs twice, so TF-IDF can learn nothing.
PAGES = pd.DataFrame(
    [(f"all about the {word}", kind) for kind, words in WORDS.items() for word in words.split()],
    columns=["title", "kind"],
).assign(id=range(56), views=np.random.default_rng(0).integers(1000, size=56))
LINKS = pd.DataFrame(random_graph(56, 150).edges, columns=["source", "target"])
NEW = pd.DataFrame(
    {"id": [56, 57], "title": ["a herd of antelopes", "a concerto for strings"], "views": 500}
)


def read(pages=PAGES, **keys):
    return gc.read_graph(LINKS, nodes=pages, label="kind", **{"text_model": MODEL} | keys)


@pytest.fixture(scope="module")
def reference():
    return library.SentenceTransformer(MODEL, device="cpu")


@pytest.fixture(scope="module")
def saved(reference, tmp_path_factory):
    reference.save(str(folder := tmp_path_factory.mktemp("sentences")))
    return folder


@either_device
def test_meanings_classify_nodes_and_reach_a_saved_models_new_ones(device, reference, tmp_path):
    if device == "cuda":
        torch.cuda.reset_peak_memory_stats()
    model = gc.fit(read(), "nodes", "features_only", device=device)
    assert device == "cpu" or torch.cuda.max_memory_allocated() > 50e6
    expected = reference.encode(PAGES["title"].tolist(), normalize_embeddings=True)
    assert_allclose(model.graph.features.toarray()[:, 1:], expected, atol=1e-3)
    assert (model.predict_nodes()["label"] == PAGES["kind"]).mean() > 0.9

    model.save(tmp_path / "a.model")
    loaded = gc.load(tmp_path / "a.model", device=device)
    newer = pd.concat([LINKS, pd.DataFrame({"source": [56], "target": [57]})])
    # The newer table needs no `text_model`, nor the rows of the old nodes.
    table = loaded.with_graph(gc.read_graph(newer, nodes=NEW)).predict_nodes()
    expected = np.array([*model.predict_nodes()["label"], "animal", "music"])
    assert table["label"].tolist() == expected[table["id"]].tolist()
    assert table["new"].sum() == 2


@either_device
def test_a_study_encodes_its_texts_once_in_a_job_that_may_have_a_gpu(device, folder):
    LINKS.to_csv(folder.path / "links.csv", index=False)
    PAGES.to_csv(folder.path / "pages.csv", index=False)
    files = {"edges": "links.csv", "nodes": "pages.csv", "label": "kind", "text_model": MODEL}
    study = {
        "device": device,
        "datasets": {"pages": files},
        "methods": {"boosted_pairs": {"trees": 5, "max_links": 20}},
        "experiments": {
            "links": {"task": "links", "methods": ["boosted_pairs"], "seeds": 1},
            "nodes": {"task": "nodes", "methods": ["features_only"], "seeds": 1},
        },
        "embeddings": False,
    }
    on_gpu = [step.stage for step in folder.plan(study).steps.values() if step.gpu]
    assert "embed_texts" in on_gpu
    assert "embed_texts" in folder.run(study).rules
    for task in study["experiments"]:
        model = gc.load(folder.path / f"reports/study/pages/models/{task}.model")
        assert model.graph.features.shape == (56, 385)

    PAGES.assign(kind=PAGES["kind"].mask(PAGES["id"] == 0)).to_csv(
        folder.path / "pages.csv", index=False
    )
    again = folder.run(study).rules
    assert "classify_nodes" in again
    assert "embed_texts" not in again


def test_a_number_beside_the_vectors_is_not_drowned_and_a_text_is_one_piece_of_evidence():
    pages = PAGES.assign(kind=np.where(PAGES["views"] > 500, "hit", "miss"))
    table = gc.fit(read(pages), "nodes", "features_only").predict_nodes()
    assert (table["label"] == pages["kind"]).mean() > 0.85
    ranked = gc.fit(read(positive="music"), "node_ranking", "features_only").predict_nodes()
    assert ranked.query("known_label == 'music'")["telling_features"].mode().item() == "title"


def test_nodes_that_the_latest_events_leave_out_keep_their_vectors():
    events = LINKS.assign(time=range(150))
    graph = gc.read_graph(events, nodes=PAGES, label="kind", text_model=MODEL)
    model = gc.fit(graph, "nodes", "features_only")
    latest = pd.DataFrame({"source": [56, 57], "target": [57, 3], "time": 200})
    graph = model.with_graph(gc.read_graph(latest, nodes=NEW)).graph
    features = graph.features.toarray()[np.argsort(graph.id_values)]
    assert_allclose(features[:56], model.graph.features.toarray())
    assert_allclose(np.linalg.norm(features[56:, 1:], axis=1), 1, atol=1e-4)


def test_a_moved_folder_serves_and_another_model_is_refused(saved, tmp_path):
    shutil.copytree(saved, own := tmp_path / "own")
    model = gc.fit(read(text_model=own), "links", "boosted_pairs")
    newer = pd.concat([PAGES, NEW])
    expected = model.with_graph(read(newer, text_model=own)).top_links(5)
    assert_frame_equal(model.with_graph(read(newer, text_model=saved)).top_links(5), expected)

    def key():
        plan = Plan({"effort": "quick", "datasets": {"d": {}}}, given={"d": read(text_model=own)})
        return [step.key for step in plan.steps.values() if step.stage == "embed_texts"]

    before = key()
    pooling = json.loads((file := own / "1_Pooling/config.json").read_text())
    file.write_text(json.dumps(pooling | {"pooling_mode": "cls"}))
    assert key() != before
    with pytest.raises(gc.InputError, match="does not give the vectors"):
        model.with_graph(read(newer, text_model=own))


@pytest.mark.parametrize("fault", ["own code", "pickled weights"])
def test_a_model_with_code_or_pickles_is_not_loaded(fault, saved, reference, tmp_path):
    shutil.copytree(saved, own := tmp_path / "own")
    if fault == "own code":
        (own / "custom.py").write_text("raise SystemExit('it ran')")
        modules = json.loads((own / "modules.json").read_text())
        (own / "modules.json").write_text(json.dumps([modules[0] | {"type": "custom.Encoder"}]))
    else:
        (own / "model.safetensors").unlink()
        torch.save(reference[0].auto_model.state_dict(), own / "pytorch_model.bin")
    with pytest.raises(gc.InputError, match="text_model: cannot load"):
        gc.fit(read(text_model=own), "nodes", "features_only")


def test_a_table_without_text_or_a_missing_extra_is_refused(monkeypatch):
    with pytest.raises(gc.InputError, match="no feature of free text"):
        read(PAGES.drop(columns="title"))
    monkeypatch.setattr(datasets, "is_absent", lambda library: True)
    with pytest.raises(gc.InputError, match=r"graphchorus\[text\]"):
        gc.fit(read(), "nodes", "features_only")
