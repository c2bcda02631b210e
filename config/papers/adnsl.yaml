# ADNSL (Zhang, Zhao and Shi, 2022, doi 10.3778/j.issn.1673-9418.2012092). See docs/subgraphs.md.
#
# The paper averages 30 runs. Here `seal` and `adnsl` get 10 seeds, and the other variants and the
# slower baselines get 3. The uncapped runs have the three smallest graphs, and with half of the
# links also Power and Router, where the paper claims most.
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
  # The paper's switches and its struc2vec, with our caps and our early stopping.
  seal_paper: &paper
    method: seal
    local_vectors: true
    global_injection: false
    pool_quantile: 0.4
    global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
  aseal_paper: {<<: *paper, method: aseal}
  dnsl_paper: {<<: *paper, method: dnsl}
  adnsl_paper: {<<: *paper, method: adnsl}
  seal_paper_uninjected: {<<: *paper, injection: false}
  adnsl_paper_injected: {<<: *paper, method: adnsl, global_injection: true}

  # Whole subgraphs. These graphs have too few links for `max_links` to bind.
  seal_uncapped: {method: seal, max_nodes: 10000}
  adnsl_uncapped: {method: adnsl, max_nodes: 10000}
  # These also train for all 50 epochs, as in the paper's curves, and keep the best.
  seal_paper_uncapped: &uncapped {<<: *paper, max_nodes: 10000, patience: 50}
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
    seeds: 10
  visible_50: {<<: *visible, split: &half {kind: random, test: 0.5, valid: 0, negatives: any}}

  visible_90_variants: &variants
    <<: *visible
    seeds: 3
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
    datasets: [usair, ns, celegans]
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
  uncapped_50: {<<: *smallest, datasets: [usair, ns, celegans, power, router], split: *half}
