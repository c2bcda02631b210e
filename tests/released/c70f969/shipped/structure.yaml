# The heuristics against their published AUC, and struc2vec against node2vec: docs/structure.md.
name: structure
embeddings: false
predict: false

datasets:
  usair: {builtin: usair}
  ns: {builtin: ns}
  pb: {builtin: pb}
  yeast: {builtin: yeast}
  celegans: {builtin: celegans}
  power: {builtin: power}
  router: {builtin: router}
  ecoli: {builtin: ecoli}
  brazil_airports: {builtin: brazil_airports}
  europe_airports: {builtin: europe_airports}
  usa_airports: {builtin: usa_airports}

methods:
  struc2vec_paper: {method: struc2vec, breadth: 1, hierarchical_softmax: true}

experiments:
  links:
    task: links
    datasets: [usair, ns, pb, yeast, celegans, power, router, ecoli]
    methods: [resource_allocation, katz]
    split: {kind: random, test: 0.1, valid: 0}
    metrics: [auc]
    seeds: 10
  roles:
    task: nodes
    datasets: [brazil_airports, europe_airports, usa_airports]
    methods: [struc2vec, struc2vec_paper, node2vec]
    split: {kind: fraction, train: 0.8, valid: 0}
    metrics: [accuracy]
    seeds: 10
