title: GraphSage-Degree
credit: Zou, Tian, Zhang, Zhang and Du (2022), Science Technology and Engineering 22(32)
ours: >-
  The degree weights are divided by their sum over the sampled neighbours, so a cap of 1 is the mean.
  The regularisation is ours. The caps are the paper's (8 on Cora, 3 elsewhere), which it picked from
  its own sweep. See [all departures](sampling.md#our-readings-and-departures).
figures: {rankings: [topics], sweeps: [topics]}

claims:
  - says: Its accuracy is 79.1 on Cora, 68.9 on Citeseer and 77.6 on Pubmed.
    checks:
      - &cora {experiments: [topics], datasets: [cora], metrics: [accuracy], method: degree(cap=8), above: 78.1}
      - &citeseer {<<: *cora, datasets: [citeseer], method: degree(cap=3), above: 67.9}
      - &pubmed {<<: *citeseer, datasets: [pubmed], above: 76.6}
    reasons:
      holds in part: >-
        It falls a little short on Pubmed. Our regularisation is one choice for all three graphs.
  - says: Its macro F1 is 76.9, 63.86 and 78.05.
    checks:
      - {<<: *cora, metrics: [macro_f1], above: 75.9}
      - {<<: *citeseer, metrics: [macro_f1], above: 62.86}
      - {<<: *pubmed, metrics: [macro_f1], above: 77.05}
    reasons:
      holds in part: >-
        As in claim 1.
  - says: Weighting neighbours by degree beats GraphSAGE's mean and its maximum.
    checks:
      - {<<: *cora, rivals: &sage [sage_mean, sage_max], above: 0}
      - {<<: *citeseer, rivals: *sage, above: 0}
      - {<<: *pubmed, rivals: *sage, above: 0}
    reasons:
      holds in part: >-
        **It is nowhere clearly ahead.** A neighbour of high degree is probably no better a guide to a
        node's class. On Cora, accuracy falls as the cap rises.
  - says: Its accuracy on Cora is 2.4 points above GCN's.
    checks:
      - {<<: *cora, rivals: [gcn], above: 1.2}
    reasons:
      does not hold: >-
        The paper's figures put its GCN at 76.7, far below the 81.5 of GCN's own paper.
  - says: Its accuracy is above Graph-MLP's by 2.9 points on Cora and 1.8 on Pubmed.
    checks:
      - {<<: *cora, rivals: [graph_mlp], above: 1.45}
      - {<<: *pubmed, rivals: [graph_mlp], above: 0.9}
    reasons:
      holds: >-
        Graph-MLP is held to this paper's width and 100 epochs, and so falls short of [its usual
        score](sampling.md#measured).
  - says: It beats DeepWalk, LINE and node2vec.
    checks:
      - {<<: *cora, rivals: &embedders [deepwalk, line, node2vec], above: 0}
      - {<<: *citeseer, rivals: *embedders, above: 0}
      - {<<: *pubmed, rivals: *embedders, above: 0}
  - says: The best cap from 0 to 10 is 8 on Cora, and 3 on Citeseer and Pubmed.
    checks:
      - {<<: *cora, rivals: &sweep [degree(cap=*)], above: 0}
      - {<<: *citeseer, rivals: *sweep, above: 0}
      - {<<: *pubmed, rivals: *sweep, above: 0}
    reasons:
      holds in part: >-
        Most caps differ by no more than two seeds do, so the best of a sweep is largely chance.
