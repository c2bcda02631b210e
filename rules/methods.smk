# What methods learn from one visible graph. Each gets a GPU if it can use one.


# Give every node a vector, with one learner.
use rule fit as embed_nodes with:
    wildcard_constraints:
        stage="embed_nodes",
    cache: CACHED


# Score every node's classes with one base classifier.
use rule fit as classify_nodes with:
    wildcard_constraints:
        stage="classify_nodes",
    cache: CACHED


# Score every edge's classes from one embedding.
use rule fit as classify_edges with:
    wildcard_constraints:
        stage="classify_edges",
    cache: CACHED


# Draw the visible links and the non-links that models of pairs learn from.
use rule fit as draw_training_pairs with:
    wildcard_constraints:
        stage="draw_training_pairs",
    cache: CACHED


# Add the training non-links as edges, so that embeddings do not give labels away.
use rule fit as inject_negatives with:
    wildcard_constraints:
        stage="inject_negatives",
    cache: CACHED


# Extract the subgraph around each training pair, once for all the models that read it.
use rule fit as extract_subgraphs with:
    wildcard_constraints:
        stage="extract_subgraphs",
    cache: CACHED


# Fit one link predictor.
use rule fit as fit_link_model with:
    wildcard_constraints:
        stage="fit_link_model",
    cache: CACHED


# Score all of a model's sets of pairs, without knowing which are links.
use rule step as score_pairs with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="score_pairs",
