# The eight graphs of docs/measurements.md as a whole study, with ten seeds and at half the links too.
name: chorus_links
effort: quick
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

methods:
  deepwalk: {head: cosine}
  node2vec: {head: cosine}
  line: {head: cosine}

experiments:
  visible_90:
    task: links
    split: {kind: random, test: 0.1, valid: 0.05}
    metrics: [auc, precision@100]
    seeds: 10
  visible_50:
    task: links
    split: {kind: random, test: 0.5, valid: 0.05}
    metrics: [auc]
    seeds: 10
