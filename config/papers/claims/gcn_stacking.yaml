title: GCN stacking
credit: Chang and Wang (2022), doi 10.11992/tis.202107048
ours: >-
  The paper prints its loss's noise term with the wrong sign, and we use the usual one. Our copy ends
  before the settings, so the split, p, q, the training and the 100 rivals of each link are ours.
  See [all departures](ensembles.md#gcn-stacking).
figures: {rankings: [links]}

claims:
  - says: By inner product, the stack ranks hidden links better than DeepWalk, node2vec and LINE.
    checks:
      - &stack
        experiments: [links]
        metrics: [mrr, hits@1, hits@3, hits@10]
        method: gcn_stack
        rivals: [deepwalk, node2vec, line]
  - says: On average, it multiplies those metrics by 1.47 to 2.97.
    checks:
      - {<<: *stack, measure: ratio, above: 1.235}
    reasons:
      holds in part: >-
        The ratio is large where the members rank badly, as on Wiki-Vote, and for Hits@1. On Cora and
        Citeseer ours already rank well, and none reaches the paper's range. The inner product also
        handicaps DeepWalk and node2vec there, which come much closer by cosine.
  - says: >-
      Training the graph convolutions is what helps. The paper has no control for this, so we compare
      with the same smoothing, untrained.
    checks:
      - {<<: *stack, metrics: [mrr], rivals: [smoothed_concat]}
    reasons:
      does not hold: >-
        Averaging over neighbours seems to give all of the gain. The control is scored by cosine.
