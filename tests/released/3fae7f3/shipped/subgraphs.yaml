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

methods:
  adnsl_paper: {method: adnsl, local_vectors: true, global_injection: false, pool_quantile: 0.4}
  injection_on: {method: seal, local_vectors: true}
  injection_off: {method: seal, local_vectors: true, injection: false}

experiments:
  visible_90:
    task: links
    datasets: [usair, ns, celegans, power, router]
    methods: [seal, adnsl, adnsl_paper]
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
  visible_50:
    task: links
    datasets: [ns, power, router]
    methods: [seal, aseal, dnsl, adnsl]
    split: {kind: random, test: 0.5, valid: 0}
    metrics: [auc]
    seeds: 3
  injection:
    task: links
    datasets: [usair, power]
    methods: [injection_on, injection_off]
    split: {kind: random, test: 0.1, valid: 0}
    metrics: [auc]
    seeds: 3
