# The tables of docs/chorus.md. Add `--config effort=standard` for that level, with 3 seeds.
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
