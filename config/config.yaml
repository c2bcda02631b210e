# The default study: every stage of the workflow, on two embedded graphs, with no network.
name: default

datasets:
  lesmis: {builtin: lesmis}    # real: who meets whom in Les Misérables
  planted: {builtin: planted}  # synthetic: communities with bag-of-words features

methods:
  node2vec: {p: 1, q: 0.5}

experiments:
  links:
    task: links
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
    metrics: [auc, mrr]
    seeds: 2
  nodes:
    task: nodes
    methods: [majority, node2vec, gcn_stack, gcn, gat, appnp, sgc, el_gnn]
    split: {kind: per_class}
    seeds: 2
