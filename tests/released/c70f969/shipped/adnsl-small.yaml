# adnsl.yaml with every method, but less of the rest. See docs/claims.md.
name: adnsl-small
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
  # This is every visible link of NS, Power and Router at 50%, where the paper claims most.
  seal: &capped {max_links: 3300}
  aseal: *capped
  dnsl: *capped
  adnsl: *capped
  wlnm: *capped
  seal_paper: &paper
    {<<: *capped, method: seal, local_vectors: true, global_injection: false, pool_quantile: 0.4}
  aseal_paper: {<<: *paper, method: aseal}
  dnsl_paper: {<<: *paper, method: dnsl}
  adnsl_paper: {<<: *paper, method: adnsl}
  seal_paper_uninjected: {<<: *paper, injection: false}
  adnsl_paper_injected: {<<: *paper, method: adnsl, global_injection: true}

experiments:
  visible_90: &visible
    task: links
    methods:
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
    split: {kind: random, test: 0.1, valid: 0}
    metrics: [auc]
    seeds: 3
  visible_50: {<<: *visible, split: {kind: random, test: 0.5, valid: 0}}
