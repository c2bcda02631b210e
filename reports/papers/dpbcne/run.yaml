revision: 4e64268
earlier:
  nodes: {facebook: d791b5b, dblp: 5985d68}
  links: {facebook: 3d509cc, grqc: 0a38888, hepth: ab023ab, dblp: 5985d68}
  reconstruction: {facebook: 7d838c1, grqc: 0a38888, hepth: ab023ab, dblp: 5985d68}
study:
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
    sdne: {entries: 524288}
    dngr: {entries: 524288}
  experiments:
    nodes:
      task: nodes
      datasets: [facebook, dblp]
      methods: [dpbcne, deepwalk, node2vec, line, sdne, dngr, gae]
      split: {kind: fraction, train: 0.3, valid: 0}
      metrics: &id001 [micro_f1, macro_f1, micro_f1_given_counts, macro_f1_given_counts]
      seeds: 10
    edges_1_percent:
      task: edge_labels
      labels: ends
      datasets: &id002 [facebook]
      methods: &id003 [dpbcne, dpbcne_ends, line_graph_deepwalk, deepwalk, node2vec, line, sdne, dngr,
        gae]
      split: {kind: fraction, train: 0.01, valid: 0}
      metrics: *id001
      seeds: 5
    edges_3_percent:
      task: edge_labels
      labels: ends
      datasets: *id002
      methods: *id003
      split: {kind: fraction, train: 0.03, valid: 0}
      metrics: *id001
      seeds: 5
    edges_5_percent:
      task: edge_labels
      labels: ends
      datasets: *id002
      methods: *id003
      split: {kind: fraction, train: 0.05, valid: 0}
      metrics: *id001
      seeds: 5
    edges_7_percent:
      task: edge_labels
      labels: ends
      datasets: *id002
      methods: *id003
      split: {kind: fraction, train: 0.07, valid: 0}
      metrics: *id001
      seeds: 5
    edges_9_percent:
      task: edge_labels
      labels: ends
      datasets: *id002
      methods: *id003
      split: {kind: fraction, train: 0.09, valid: 0}
      metrics: *id001
      seeds: 5
    links:
      task: links
      methods: &id004 [dpbcne, deepwalk, node2vec, line, sdne, dngr, gae, common_neighbours]
      head: logistic_l1
      split: {kind: random, test: 0.3, valid: 0, connected: true, negatives: any}
      metrics: &id005 [auc, ap]
      seeds: 10
    reconstruction:
      task: reconstruction
      methods: *id004
      head: logistic_l1
      split: {kind: random, test: 0.3, valid: 0, negatives: any}
      metrics: *id005
      seeds: 5
