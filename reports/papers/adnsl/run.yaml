revision: a6d5902
earlier:
  visible_90: {usair: 5c1d71c, ns: 5c1d71c, pb: 5c1d71c, yeast: 5c1d71c, celegans: 5c1d71c, power: 5c1d71c,
    router: 5c1d71c, ecoli: 5c1d71c}
  visible_50: {usair: 69e207f, ns: 69e207f, pb: 69e207f, yeast: 69e207f, celegans: 69e207f, power: 69e207f,
    router: 69e207f, ecoli: 69e207f}
  visible_90_variants: {usair: 3884fa5, ns: 3884fa5, pb: 3884fa5, yeast: 3884fa5, celegans: 3884fa5, power: 3884fa5,
    router: 3884fa5, ecoli: 3884fa5}
  visible_50_variants: {usair: 121e5c6, ns: 121e5c6, pb: 121e5c6, yeast: 121e5c6, celegans: 121e5c6, power: 121e5c6,
    router: 121e5c6, ecoli: 121e5c6}
  uncapped_90: {usair: 74c5a85, ns: 74c5a85, celegans: 74c5a85}
study:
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
    seal_paper:
      method: seal
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
    aseal_paper:
      method: aseal
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
    dnsl_paper:
      method: dnsl
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
    adnsl_paper:
      method: adnsl
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
    seal_paper_uninjected:
      method: seal
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
      injection: false
    adnsl_paper_injected:
      method: adnsl
      local_vectors: true
      global_injection: true
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
    seal_uncapped: {method: seal, max_nodes: 10000}
    adnsl_uncapped: {method: adnsl, max_nodes: 10000}
    seal_paper_uncapped:
      method: seal
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
      max_nodes: 10000
      patience: 50
    aseal_paper_uncapped:
      method: aseal
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
      max_nodes: 10000
      patience: 50
    dnsl_paper_uncapped:
      method: dnsl
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
      max_nodes: 10000
      patience: 50
    adnsl_paper_uncapped:
      method: adnsl
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
      max_nodes: 10000
      patience: 50
    seal_paper_uninjected_uncapped:
      method: seal
      local_vectors: true
      global_injection: false
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
      max_nodes: 10000
      patience: 50
      injection: false
    adnsl_paper_injected_uncapped:
      method: adnsl
      local_vectors: true
      global_injection: true
      pool_quantile: 0.4
      global_embedder: {method: struc2vec, breadth: 1, hierarchical_softmax: true}
      max_nodes: 10000
      patience: 50
  experiments:
    visible_90:
      task: links
      head: cosine
      methods: &id001 [resource_allocation, katz, seal, adnsl]
      split: {kind: random, test: 0.1, valid: 0, negatives: any}
      metrics: &id002 [auc]
      seeds: 10
    visible_50:
      task: links
      head: cosine
      methods: *id001
      split: {kind: random, test: 0.5, valid: 0, negatives: any}
      metrics: *id002
      seeds: 10
    visible_90_variants:
      task: links
      head: cosine
      methods: &id003 [common_neighbours, jaccard, preferential_attachment, adamic_adar, resource_allocation,
        katz, pagerank, simrank, line, node2vec, wlnm, aseal, dnsl, seal_paper, aseal_paper, dnsl_paper,
        adnsl_paper, seal_paper_uninjected, adnsl_paper_injected]
      split: {kind: random, test: 0.1, valid: 0, negatives: any}
      metrics: *id002
      seeds: 3
    visible_50_variants:
      task: links
      head: cosine
      methods: *id003
      split: {kind: random, test: 0.5, valid: 0, negatives: any}
      metrics: *id002
      seeds: 3
    uncapped_90:
      task: links
      head: cosine
      methods: &id004 [common_neighbours, jaccard, preferential_attachment, adamic_adar, resource_allocation,
        katz, pagerank, simrank, line, node2vec, wlnm, seal_uncapped, adnsl_uncapped, seal_paper_uncapped,
        aseal_paper_uncapped, dnsl_paper_uncapped, adnsl_paper_uncapped, seal_paper_uninjected_uncapped,
        adnsl_paper_injected_uncapped]
      split: {kind: random, test: 0.1, valid: 0, negatives: any}
      metrics: *id002
      seeds: 3
      datasets: [usair, ns, celegans]
    uncapped_50:
      task: links
      head: cosine
      methods: *id004
      split: {kind: random, test: 0.5, valid: 0, negatives: any}
      metrics: *id002
      seeds: 3
      datasets: [usair, ns, celegans, power, router]
