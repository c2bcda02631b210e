# adnsl.yaml with every method, but less of the rest. See docs/claims.md.
name: adnsl-small
embeddings: false
predict: false

datasets:
  usair: {builtin: usair}
  ns: {builtin: ns}
  celegans: {builtin: celegans}

methods:
  # The paper's switches and its breadth, with our caps and our early stopping.
  seal_paper: &paper
    method: seal
    local_vectors: true
    global_injection: false
    pool_quantile: 0.4
    global_embedder: {method: struc2vec, breadth: 1}
  aseal_paper: {<<: *paper, method: aseal}
  dnsl_paper: {<<: *paper, method: dnsl}
  adnsl_paper: {<<: *paper, method: adnsl}
  seal_paper_uninjected: {<<: *paper, injection: false}
  adnsl_paper_injected: {<<: *paper, method: adnsl, global_injection: true}

  # Whole subgraphs. These graphs have too few links for `max_links` to bind.
  seal_uncapped: {method: seal, max_nodes: 10000}
  adnsl_uncapped: {method: adnsl, max_nodes: 10000}
  seal_paper_uncapped: &uncapped {<<: *paper, max_nodes: 10000}
  aseal_paper_uncapped: {<<: *uncapped, method: aseal}
  dnsl_paper_uncapped: {<<: *uncapped, method: dnsl}
  adnsl_paper_uncapped: {<<: *uncapped, method: adnsl}
  seal_paper_uninjected_uncapped: {<<: *uncapped, injection: false}
  adnsl_paper_injected_uncapped: {<<: *uncapped, method: adnsl, global_injection: true}

experiments:
  visible_90: &visible
    task: links
    head: cosine
    methods: [resource_allocation, katz, seal, adnsl]
    split: {kind: random, test: 0.1, valid: 0, negatives: any}
    metrics: [auc]
    seeds: 3
  visible_50: {<<: *visible, split: &half {kind: random, test: 0.5, valid: 0, negatives: any}}

  visible_90_variants: &variants
    <<: *visible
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
      - aseal
      - dnsl
      - seal_paper
      - aseal_paper
      - dnsl_paper
      - adnsl_paper
      - seal_paper_uninjected
      - adnsl_paper_injected
  visible_50_variants: {<<: *variants, split: *half}

  uncapped_90: &smallest
    <<: *variants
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
      - seal_uncapped
      - adnsl_uncapped
      - seal_paper_uncapped
      - aseal_paper_uncapped
      - dnsl_paper_uncapped
      - adnsl_paper_uncapped
      - seal_paper_uninjected_uncapped
      - adnsl_paper_injected_uncapped
  uncapped_50: {<<: *smallest, split: *half}
