"""What planning knows about a dataset without loading it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GraphStats:
    """Sizes and kinds. They steer which jobs run and their resources, never a job's result."""

    nodes: int
    edges: int
    max_degree: int
    features: int = 0
    classes: int = 0
    labelled_nodes: int = 0
    public_splits: int = 0
    multi_label: bool = False
    """Some node has several classes."""
    weighted: bool = False
    directed: bool = False
    bipartite: bool = False
    timed: bool = False
    relations: int = 0
    edge_classes: int = 0
    second_side: int = 0
    """The nodes on a bipartite graph's second side."""
    feature_entries: int = 0
    """The values that the feature table stores: those that are not zero."""
    public_training: int = 0
    """The training nodes of the first public split."""
    valued_nodes: int = 0
    """The nodes that have a numeric label."""
    public_links: int = 0
    """The parts of a published split of the links: 1 for test links alone, 2 with validation."""
    public_negatives: int = 0
    """The negatives that it lists for each of its links."""
    skewed_values: bool = False
    """Those have so long a tail that they are learned on a logarithmic scale."""
    sought_nodes: int = 0
    """The members of a class that is named `positive`, is the only one, or is the rare of two."""
    label_times: int = 0
    """The distinct times at which nodes got their labels."""
    training_share: float = 0.6
    """The share of the labels that trains. A split sets it for the jobs that stand on it."""

    @property
    def training_labels(self) -> float:
        return self.training_share * self.labelled_nodes

    @property
    def sources(self) -> int:
        return self.nodes - self.second_side

    @property
    def targets(self) -> int:
        return self.second_side if self.bipartite else self.nodes

    @property
    def non_edges(self) -> int:
        if self.bipartite:
            return self.sources * self.targets - self.edges
        return self.nodes * (self.nodes - 1) // (1 if self.directed else 2) - self.edges
