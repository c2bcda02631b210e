# Combining methods.


# Join several learners' vectors side by side.
use rule fit as concatenate_embeddings with:
    wildcard_constraints:
        stage="concatenate_embeddings",
    cache: CACHED


# Pass the joined vectors through graph convolutions.
use rule fit as stack_embeddings with:
    wildcard_constraints:
        stage="stack_embeddings",
    cache: CACHED


# Join the nodes whose features are alike.
use rule fit as build_feature_graph with:
    wildcard_constraints:
        stage="build_feature_graph",
    cache: CACHED


# Let the members' classes vote along the graph and the feature graph.
use rule fit as vote with:
    wildcard_constraints:
        stage="vote",
    cache: CACHED


# Weigh classifiers by their scores of the validation nodes, or pick the best trial.
use rule fit as combine_labels with:
    wildcard_constraints:
        stage="combine_labels",
    cache: CACHED


# Hide some visible links for a combiner, where the split has no validation part.
use rule fit as carve_validation with:
    wildcard_constraints:
        stage="carve_validation",
    cache: CACHED


# Fit the ranker of links on pair features and its members' scores, or pick the best trial.
use rule fit as combine_links with:
    wildcard_constraints:
        stage="combine_links",
    cache: CACHED
