# DPBCNE at its defaults on its four tasks, and node2vec on multi-label nodes: docs/edges.md.
name: edges
embeddings: false
predict: false

datasets:
  facebook: {builtin: facebook}
  grqc: {builtin: grqc}
  hepth: {builtin: hepth}
  dblp: {builtin: dblp}
  blogcatalog: {builtin: blogcatalog}
  ppi: {builtin: ppi}

methods:
  dpbcne_ends: {method: dpbcne, edges_from: ends}
  deepwalk: {length: 40, window: 5}
  deepwalk_rate_0.05: {method: deepwalk, rate: 0.05}  # the rate of dpbcne's walk terms
  node2vec_blogcatalog: {method: node2vec, p: 0.25, q: 0.25}  # as in Grover and Leskovec (2016)
  node2vec_ppi: {method: node2vec, p: 4, q: 1}

experiments:
  links:
    task: links
    datasets: &four [facebook, grqc, hepth, dblp]
    methods: [dpbcne, deepwalk, deepwalk_rate_0.05, common_neighbours]
    head: logistic_l1
    split: {kind: random, test: 0.3, valid: 0, connected: true}
    metrics: [auc, ap]
    seeds: 1
  reconstruction:
    task: reconstruction
    datasets: *four
    methods: [dpbcne, deepwalk]
    head: logistic_l1
    split: {kind: random, test: 0.3, valid: 0}
    metrics: [auc, ap]
    seeds: 1
  nodes:
    task: nodes
    datasets: [facebook, dblp]
    methods: [dpbcne, deepwalk]
    split: {kind: fraction, train: 0.3, valid: 0}
    metrics: &f1 [micro_f1, macro_f1, micro_f1_given_counts, macro_f1_given_counts]
    seeds: 1
  edges_1_percent: &edges
    task: edge_labels
    labels: ends
    datasets: [facebook]
    methods: [dpbcne, dpbcne_ends, line_graph_deepwalk, deepwalk]
    split: {kind: fraction, train: 0.01, valid: 0}
    metrics: *f1
    seeds: 1
  edges_9_percent: {<<: *edges, split: {kind: fraction, train: 0.09, valid: 0}}
  blogcatalog: &half_labelled
    task: nodes
    datasets: [blogcatalog]
    methods: [node2vec_blogcatalog]
    split: {kind: fraction, train: 0.5, valid: 0}
    metrics: [macro_f1_given_counts, micro_f1_given_counts]
    seeds: 10
  ppi: {<<: *half_labelled, datasets: [ppi], methods: [node2vec_ppi]}
