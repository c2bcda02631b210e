import re

import pytest

from graphchorus.common.errors import InputError
from graphchorus.io.builtin.catalogue import catalogue
from graphchorus.io.builtin.loading import read_builtin

# Nodes, edges, features and classes, counted from the sources without our readers.
SIZES = {
    "lesmis": (77, 254, 0, 0),
    "us_flights": (291, 2340, 0, 0),
    "cora": (2708, 5278, 1433, 7),
    "citeseer": (3327, 4552, 3703, 6),
    "pubmed": (19717, 44324, 500, 3),
    "usair": (332, 2126, 0, 0),
    "ns": (1589, 2742, 0, 0),
    "pb": (1222, 16714, 0, 0),
    "yeast": (2375, 11693, 0, 0),
    "celegans": (297, 2148, 0, 0),
    "power": (4941, 6594, 0, 0),
    "router": (5022, 6258, 0, 0),
    "ecoli": (1805, 14660, 0, 0),
    "wiki_vote": (7115, 100762, 0, 0),
    "gnutella05": (8846, 31839, 0, 0),
    "enron": (36692, 183831, 0, 0),
    "grqc": (5242, 14484, 0, 0),
    "hepth": (9877, 25973, 0, 0),
    "notredame": (325729, 1090108, 0, 0),
    "facebook": (4039, 88234, 0, 193),
    "dblp": (17716, 52867, 1639, 4),
    "brazil_airports": (131, 1003, 0, 4),
    "europe_airports": (399, 5993, 0, 4),
    "usa_airports": (1190, 13599, 0, 4),
    "blogcatalog": (10312, 333983, 0, 39),
    "ppi": (3890, 37845, 0, 50),
    "texas": (183, 279, 1703, 5),
    "wisconsin": (251, 450, 1703, 5),
    "actor": (7600, 26659, 932, 5),
    "tolokers": (11758, 519000, 10, 2),
    "heart_citeseer": (3327, 4552, 3703, 0),
    "heart_pubmed": (19717, 44324, 500, 0),
    "gowalla": (29858 + 40981, 810128 + 217242, 0, 0),
    "amazon_cds": (43169 + 35648, 604475 + 172951, 0, 0),
    "amazon_electronics": (1435 + 1522, 31887 + 4044, 0, 0),
    "uci": (1899, 20296, 0, 0),
    "canparl": (734, 51091, 0, 0),
    "uslegis": (225, 26423, 0, 0),
    "bitcoin_otc": (5881, 35592, 0, 0),
    "reddit": (10984, 78516, 64, 2),
    "disease_genes": (21557, 338636, 0, 1811),
    "umls": (135, 4181, 0, 0),
    "kinships": (104, 10686, 0, 0),
    "codex_s": (2034, 36203, 0, 0),
    "wn18rr": (40943, 92870, 0, 0),
    "fb15k_237": (14541, 282551, 0, 0),
    "fb237_v1": (1594, 4925, 0, 0),
    "fb237_v1_ind": (1093, 2212, 0, 0),
    "wn18rr_v1": (2746, 6666, 0, 0),
    "wn18rr_v1_ind": (922, 1984, 0, 0),
    "nell_v1": (3103, 5344, 0, 0),
    "nell_v1_ind": (225, 640, 0, 0),
    "hetionet": (8925, 38870, 0, 0),
    **{
        f"counties_{label}": (3234, 9483, 6, 0)
        for label in ("election", "income", "education", "unemployment")
    },
}


def names_where(condition):
    return {name for name, builtin in catalogue().items() if condition(builtin)}


def test_the_catalogue_gives_the_sizes_of_the_sources():
    real = {name: builtin.stats for name, builtin in catalogue().items() if not builtin.synthetic}
    sizes = {name: (f.nodes, f.edges, f.features, f.classes) for name, f in real.items()}
    assert sizes == SIZES


def test_the_catalogue_marks_each_special_kind():
    assert names_where(lambda b: not b.files) == {"lesmis", "us_flights", "planted"}
    assert names_where(lambda b: b.synthetic) == {"planted", "minesweeper"}
    assert names_where(lambda b: b.stats.weighted) == {"lesmis", "us_flights"}
    several = {"facebook", "blogcatalog", "ppi", "disease_genes"}
    assert names_where(lambda b: b.stats.multi_label) == several
    two_mode = {"gowalla", "amazon_cds", "amazon_electronics"}
    assert names_where(lambda b: b.stats.bipartite) == two_mode
    timed = {"uci", "canparl", "uslegis", "bitcoin_otc"}
    assert names_where(lambda b: b.stats.timed) == timed
    assert names_where(lambda b: b.stats.directed and not b.stats.relations) == timed


def test_every_dataset_is_described_and_credited():
    assert not names_where(lambda b: not (b.about and b.credit and b.licence))
    assert "synthetic" in catalogue()["planted"].about


def test_every_file_has_a_checksum_and_an_address_that_cannot_move():
    pinned = r"https://(raw\.githubusercontent\.com/[^/]+/[^/]+/[0-9a-f]{40}|snap\.stanford\.edu)/"
    for file in (file for builtin in catalogue().values() for file in builtin.files):
        assert re.fullmatch("[0-9a-f]{64}", file.sha256)
        assert re.match(pinned, file.url)
        assert file.url.endswith("/" + file.path.rpartition("/")[2])


def test_the_longest_prefix_gives_the_address():
    assert catalogue()["grqc"].files[0].url == "https://snap.stanford.edu/data/ca-GrQc.txt.gz"
    assert not any("stanford" in file.url for file in catalogue()["facebook"].files)


def test_a_misspelt_name_gets_the_nearest_one():
    with pytest.raises(InputError, match="Did you mean 'citeseer'"):
        read_builtin("CiteSeerX")
