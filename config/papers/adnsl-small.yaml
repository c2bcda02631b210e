# adnsl.yaml with every method, but less of the rest. See docs/claims.md.
name: adnsl-small
embeddings: false
predict: false

datasets:
  ns: {builtin: ns}
  power: {builtin: power}

methods:
  seal_paper: &paper {method: seal, local_vectors: true, global_injection: false, pool_quantile: 0.4}
  aseal_paper: {<<: *paper, method: aseal}
  dnsl_paper: {<<: *paper, method: dnsl}
  adnsl_paper: {<<: *paper, method: adnsl}
  seal_paper_uninjected: {<<: *paper, injection: false}
  adnsl_paper_injected: {<<: *paper, method: adnsl, global_injection: true}

experiments:
  visible_50:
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
    split: {kind: random, test: 0.5, valid: 0}
    metrics: [auc]
    seeds: 3
