# ADNSL (Zhang, Zhao and Shi, 2022, doi 10.3778/j.issn.1673-9418.2012092).
#
# The paper gives its variants different hops, which confounds attention with hops. Here each
# graph's density sets the hops for all of them. The paper averages 30 runs.
name: adnsl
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
  adnsl_paper: {method: adnsl, local_vectors: true, global_injection: false, pool_quantile: 0.4}
  injection_on: {method: seal, local_vectors: true}
  injection_off: {method: seal, local_vectors: true, injection: false}

experiments:
  # Test scores come from a fit that sees the validation links, which set accuracy's threshold.
  visible_90:
    task: links
    methods: &methods
      - common_neighbours
      - jaccard
      - preferential_attachment
      - adamic_adar
      - resource_allocation
      - katz
      - pagerank
      - simrank
      - line
      - node2vec
      - wlnm
      - seal
      - aseal
      - dnsl
      - adnsl
      - adnsl_paper
      - injection_on
      - injection_off
    split: {kind: random, test: 0.1, valid: 0.05}
    metrics: [auc, accuracy]
    seeds: 10
  visible_50:
    task: links
    methods: *methods
    split: {kind: random, test: 0.5, valid: 0.05}
    metrics: [auc, accuracy]
    seeds: 10
