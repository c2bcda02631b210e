# From raw files to graphs, splits and the pairs to score.


# Fetch a built-in dataset's files, on a node that has a network.
use rule step as download with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="download",
    localrule: True


# Read a dataset once, and keep its structure apart from its ids and labels.
use rule step as import_graph with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="import_graph",


# Encode the nodes' texts with a pretrained sentence model, on a GPU if that pays.
use rule step as embed_texts with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="embed_texts",


# Hold links out. The valid view sees training edges; the test view also validation edges.
use rule step as split_links with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="split_links",


# Divide the labels into those that classifiers see and the test truth.
use rule step as split_labels with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="split_labels",


# Shuffle held-out links among non-edges, the same for every method.
use rule step as draw_pairs with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="draw_pairs",


# Read the pairs or the nodes that the user asks about.
use rule step as read_list with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="read_list",
