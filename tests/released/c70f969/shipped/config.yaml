# The default study: every stage of the workflow, on two embedded graphs, with no network.
name: default
effort: quick  # gives a chorus its members, beside the methods listed with it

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
      - boosted_pairs
      - chorus
    split: {kind: random, test: 0.15, valid: 0.1}
    metrics: [auc, mrr, auc_degree_matched]
    seeds: 2
  nodes:
    task: nodes
    datasets: [planted]
    methods:
      - majority
      - features_only
      - label_propagation
      - node2vec
      - gcn_stack
      - gcn
      - gat
      - appnp
      - sgc
      - el_gnn
      - chorus
    split: {kind: per_class}
    seeds: 2
