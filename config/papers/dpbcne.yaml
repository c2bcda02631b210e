# Ni, Zhang and Bu (2021): DPBCNE against its baselines on four tasks. See docs/edges.md.
# Walks are the paper's (10 of 40, window 5). Its 200 passes at rate 0.01 are left at our defaults.
# It names no number of runs. Nodes and links get 10 seeds here; edge labels and reconstruction get 5.
name: dpbcne
embeddings: false
predict: false

datasets:
  facebook: {builtin: facebook}
  grqc: {builtin: grqc}
  hepth: {builtin: hepth}
  dblp: {builtin: dblp}

methods:
  dpbcne: {edge_walks: 10}
  dpbcne_ends: {method: dpbcne, edges_from: ends}
  line_graph_deepwalk: {walks: 10}
  deepwalk: {length: 40, window: 5}
  node2vec: {length: 40, window: 5, p: 0.25, q: 0.5}
  gae: {features: false}
  # Their exact loss takes hours on DBLP. This changes nothing up to 4,096 nodes.
  sdne: {entries: 524288}
  dngr: {entries: 524288}

experiments:
  nodes:
    task: nodes
    datasets: [facebook, dblp]
    methods: [dpbcne, deepwalk, node2vec, line, sdne, dngr, gae]
    split: {kind: fraction, train: 0.3, valid: 0}
    metrics: &f1 [micro_f1, macro_f1, micro_f1_given_counts, macro_f1_given_counts]
    seeds: 10
  edges_1_percent: &edges
    task: edge_labels
    labels: ends
    datasets: [facebook]
    methods: [dpbcne, dpbcne_ends, line_graph_deepwalk, deepwalk, node2vec, line, sdne, dngr, gae]
    split: {kind: fraction, train: 0.01, valid: 0}
    metrics: *f1
    seeds: 5
  edges_3_percent: {<<: *edges, split: {kind: fraction, train: 0.03, valid: 0}}
  edges_5_percent: {<<: *edges, split: {kind: fraction, train: 0.05, valid: 0}}
  edges_7_percent: {<<: *edges, split: {kind: fraction, train: 0.07, valid: 0}}
  edges_9_percent: {<<: *edges, split: {kind: fraction, train: 0.09, valid: 0}}
  links: &links
    task: links
    methods: [dpbcne, deepwalk, node2vec, line, sdne, dngr, gae, common_neighbours]
    head: logistic_l1
    split: {kind: random, test: 0.3, valid: 0, connected: true, negatives: any}
    metrics: [auc, ap]
    seeds: 10
  reconstruction:
    <<: *links
    task: reconstruction
    split: {kind: random, test: 0.3, valid: 0, negatives: any}
    seeds: 5
