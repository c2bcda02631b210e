revision: ab565ba
study:
  name: adnsl-small
  embeddings: false
  predict: false
  datasets:
    ns: {builtin: ns}
    power: {builtin: power}
  methods:
    seal_paper: {method: seal, local_vectors: true, global_injection: false, pool_quantile: 0.4}
    aseal_paper: {method: aseal, local_vectors: true, global_injection: false, pool_quantile: 0.4}
    dnsl_paper: {method: dnsl, local_vectors: true, global_injection: false, pool_quantile: 0.4}
    adnsl_paper: {method: adnsl, local_vectors: true, global_injection: false, pool_quantile: 0.4}
    seal_paper_uninjected: {method: seal, local_vectors: true, global_injection: false, pool_quantile: 0.4,
      injection: false}
    adnsl_paper_injected: {method: adnsl, local_vectors: true, global_injection: true, pool_quantile: 0.4}
  experiments:
    visible_50:
      task: links
      methods: [common_neighbours, jaccard, preferential_attachment, adamic_adar, resource_allocation,
        katz, pagerank, simrank, line, node2vec, wlnm, seal, aseal, dnsl, adnsl, seal_paper, aseal_paper,
        dnsl_paper, adnsl_paper, seal_paper_uninjected, adnsl_paper_injected]
      split: {kind: random, test: 0.5, valid: 0}
      metrics: [auc]
      seeds: 3
