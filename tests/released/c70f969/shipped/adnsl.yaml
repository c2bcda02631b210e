# ADNSL (Zhang, Zhao and Shi, 2022, doi 10.3778/j.issn.1673-9418.2012092).
#
# The paper gives its variants different hops, which confounds attention with hops. Here each
# graph's density sets the hops for all of them.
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
  # The paper's switches. These train for all 50 epochs, as in its curves, and keep the best.
  seal_paper: &paper
    {method: seal, local_vectors: true, global_injection: false, pool_quantile: 0.4, patience: 50}
  aseal_paper: {<<: *paper, method: aseal}
  dnsl_paper: {<<: *paper, method: dnsl}
  adnsl_paper: {<<: *paper, method: adnsl}
  seal_paper_uninjected: {<<: *paper, injection: false}
  adnsl_paper_injected: {<<: *paper, method: adnsl, global_injection: true}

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
      - seal_paper
      - aseal_paper
      - dnsl_paper
      - adnsl_paper
      - seal_paper_uninjected
      - adnsl_paper_injected
    split: {kind: random, test: 0.1, valid: 0.05}
    metrics: [auc, accuracy]
    seeds: 30
  visible_50:
    task: links
    methods: *methods
    split: {kind: random, test: 0.5, valid: 0.05}
    metrics: [auc, accuracy]
    seeds: 30
