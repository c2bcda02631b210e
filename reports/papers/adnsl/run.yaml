revision: 63a298a
study:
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
    seal: {max_links: 3300}
    aseal: {max_links: 3300}
    dnsl: {max_links: 3300}
    adnsl: {max_links: 3300}
    wlnm: {max_links: 3300}
    seal_paper: {max_links: 3300, method: seal, local_vectors: true, global_injection: false, pool_quantile: 0.4}
    aseal_paper: {max_links: 3300, method: aseal, local_vectors: true, global_injection: false, pool_quantile: 0.4}
    dnsl_paper: {max_links: 3300, method: dnsl, local_vectors: true, global_injection: false, pool_quantile: 0.4}
    adnsl_paper: {max_links: 3300, method: adnsl, local_vectors: true, global_injection: false, pool_quantile: 0.4}
    seal_paper_uninjected: {max_links: 3300, method: seal, local_vectors: true, global_injection: false,
      pool_quantile: 0.4, injection: false}
    adnsl_paper_injected: {max_links: 3300, method: adnsl, local_vectors: true, global_injection: true,
      pool_quantile: 0.4}
  experiments:
    visible_90:
      task: links
      head: cosine
      methods: &id001 [common_neighbours, jaccard, preferential_attachment, adamic_adar, resource_allocation,
        katz, pagerank, simrank, line, node2vec, wlnm, seal, aseal, dnsl, adnsl, seal_paper, aseal_paper,
        dnsl_paper, adnsl_paper, seal_paper_uninjected, adnsl_paper_injected]
      split: {kind: random, test: 0.1, valid: 0, negatives: any}
      metrics: &id002 [auc]
      seeds: 3
    visible_50:
      task: links
      head: cosine
      methods: *id001
      split: {kind: random, test: 0.5, valid: 0, negatives: any}
      metrics: *id002
      seeds: 3
