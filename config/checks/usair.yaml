# Does holding out validation links change seal's test AUC on USAir? See docs/subgraphs.md.
# A seed hides the same test links in both experiments, so their scores are paired.
name: usair
embeddings: false
predict: false

datasets:
  usair: {builtin: usair}

experiments:
  without_validation: &plain
    task: links
    methods: [seal]
    split: {kind: random, test: 0.1, valid: 0, negatives: any}
    metrics: [auc]
    seeds: 30
  with_validation: {<<: *plain, split: {kind: random, test: 0.1, valid: 0.05, negatives: any}}
