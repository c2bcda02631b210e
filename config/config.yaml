# The default study: every stage of the workflow, on three embedded graphs, with no network.
name: default
effort: quick  # gives a chorus its members, beside the methods listed with it

datasets:
  us_flights: {builtin: us_flights}  # real: the airline routes between 291 US cities
  planted: {builtin: planted}        # synthetic: communities with bag-of-words features
  lesmis: {builtin: lesmis}          # real: who meets whom in Les Misérables

# Smaller and shorter than in the papers, so that the study takes under a minute.
methods:
  deepwalk: {dimensions: 32, walks: 5}
  node2vec: {dimensions: 32, walks: 5, q: 0.5}
  line: {dimensions: 32, epochs: 50}
  gcn_stack: {dimensions: 32, width: 64, batch_size: 1024}
  gcn: {epochs: 100}
  gat: {epochs: 60, heads: 4, learning_rate: 0.02}
  appnp: {epochs: 60, learning_rate: 0.02}
  seal: {epochs: 6, local_vectors: true}  # node2vec on the graph with injected negatives
  chorus: {max_links: 2000}

experiments:
  links:
    task: links
    datasets: [us_flights]
    methods: [random, preferential_attachment, resource_allocation, node2vec, gcn_stack, chorus]
    metrics: [auc, auc_degree_matched]
    seeds: 3
  nodes:
    task: nodes
    datasets: [planted]
    methods: [majority, features_only, label_propagation, gcn, el_gnn, chorus]
    split: {kind: per_class}
    seeds: 3
  subgraphs:
    task: links
    datasets: [lesmis]
    methods: [random, preferential_attachment, seal]
    metrics: [auc]
    seeds: 3
