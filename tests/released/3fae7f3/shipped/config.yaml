# The default study: every stage of the workflow, on two embedded graphs, with no network.
name: default

datasets:
  lesmis: {builtin: lesmis}    # real: who meets whom in Les Misérables
  planted: {builtin: planted}  # synthetic: communities with bag-of-words features

methods:
  node2vec: {p: 1, q: 0.5}
  adnsl: {local_vectors: true}  # as in the paper: node2vec on the graph with injected negatives

experiments:
  links:
    task: links
    datasets: [lesmis]
    methods:
      - random
      - preferential_attachment
      - common_neighbours
      - resource_allocation
      - deepwalk
      - node2vec
      - line
      - concat
      - smoothed_concat
      - gcn_stack
      - adnsl
    split: {kind: random, test: 0.15, valid: 0.1}
    metrics: [auc, mrr]
    seeds: 2
  nodes:
    task: nodes
    datasets: [planted]
    methods: [majority, node2vec, gcn_stack, gcn, gat, appnp, sgc, el_gnn]
    split: {kind: per_class}
    seeds: 2
