# dpbcne.yaml with every method, but less of the rest. See docs/claims.md.
name: dpbcne-small
embeddings: false
predict: false

# Without DBLP, the largest.
datasets:
  facebook: {builtin: facebook}
  grqc: {builtin: grqc}
  hepth: {builtin: hepth}

methods:
  dpbcne: {edge_walks: 10}
  dpbcne_ends: {method: dpbcne, edges_from: ends}
  line_graph_deepwalk: {walks: 10}
  deepwalk: {length: 40, window: 5}
  node2vec: {length: 40, window: 5, p: 0.25, q: 0.5}
  gae: {features: false}

experiments:
  nodes:
    task: nodes
    datasets: [facebook]
    methods: [dpbcne, deepwalk, node2vec, line, sdne, dngr, gae]
    split: {kind: fraction, train: 0.3, valid: 0}
    metrics: &f1 [micro_f1, macro_f1]
    seeds: 3
  links: &links
    task: links
    methods: [dpbcne, deepwalk, node2vec, line, sdne, dngr, gae, common_neighbours]
    head: logistic_l1
    split: {kind: random, test: 0.3, valid: 0, connected: true, negatives: any}
    metrics: [auc, ap]
    seeds: 3
  reconstruction: {<<: *links, task: reconstruction, split: {kind: random, test: 0.3, valid: 0, negatives: any}}
  edges_1_percent: &edges
    task: edge_labels
    labels: ends
    datasets: [facebook]
    methods: [dpbcne, dpbcne_ends, line_graph_deepwalk, deepwalk, node2vec, line, sdne, dngr, gae]
    split: {kind: fraction, train: 0.01, valid: 0, test: 0.2}
    metrics: *f1
    seeds: 3
  edges_3_percent: {<<: *edges, split: {kind: fraction, train: 0.03, valid: 0, test: 0.2}}
  edges_5_percent: {<<: *edges, split: {kind: fraction, train: 0.05, valid: 0, test: 0.2}}
  edges_7_percent: {<<: *edges, split: {kind: fraction, train: 0.07, valid: 0, test: 0.2}}
  edges_9_percent: {<<: *edges, split: {kind: fraction, train: 0.09, valid: 0, test: 0.2}}
