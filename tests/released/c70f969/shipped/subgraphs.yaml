# The tables of docs/subgraphs.md. With no validation links, each method is fitted once.
name: subgraphs
embeddings: false
predict: false

datasets:
  usair: {builtin: usair}
  ns: {builtin: ns}
  celegans: {builtin: celegans}
  power: {builtin: power}
  router: {builtin: router}
  pb: {builtin: pb}
  yeast: {builtin: yeast}
  ecoli: {builtin: ecoli}

experiments:
  visible_90:
    task: links
    datasets: [usair, ns, celegans, power, router]
    methods: [seal, adnsl]
    split: {kind: random, test: 0.1, valid: 0}
    metrics: [auc]
    seeds: 3
  large:
    task: links
    datasets: [pb, yeast, ecoli]
    methods: [seal, adnsl]
    split: {kind: random, test: 0.1, valid: 0}
    metrics: [auc]
    seeds: 1
