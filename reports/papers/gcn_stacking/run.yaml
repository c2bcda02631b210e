revision: 44c19db
study:
  name: gcn_stacking
  embeddings: false
  predict: false
  datasets:
    cora: {builtin: cora}
    citeseer: {builtin: citeseer}
    pubmed: {builtin: pubmed}
    wiki_vote: {builtin: wiki_vote}
    gnutella05: {builtin: gnutella05}
    enron: {builtin: enron}
  methods:
    node2vec: {p: 1, q: 0.5}
    deepwalk_cosine: {method: deepwalk, head: cosine}
    node2vec_cosine: {method: node2vec, head: cosine}
    line_cosine: {method: line, head: cosine}
    concat_cosine: {method: concat, head: cosine}
    smoothed_concat: {head: cosine}
  experiments:
    links:
      task: links
      head: inner_product
      methods: [deepwalk, node2vec, line, concat, gcn_stack, deepwalk_cosine, node2vec_cosine, line_cosine,
        concat_cosine, smoothed_concat]
      split: {kind: random, test: 0.15, valid: 0, negatives: any}
      metrics: [mrr, hits@1, hits@3, hits@10]
      seeds: 10
