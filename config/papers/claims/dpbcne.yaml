title: DPBCNE
credit: Ni, Zhang and Bu (2021), Computer Systems & Applications 30(9)
ours: >-
  [The objective](edges.md#the-methods) and its weight α are rebuilt from the paper's prose. We train
  for one pass, where the paper allows 200 at a lower rate, and fit the link classifier on visible edges
  only. SDNE, DNGR and GAE have barely tuned defaults. [A one-seed check](edges.md#results) with fewer
  baselines bears on several of these claims.
figures: {rankings: [nodes, links, reconstruction], shares: [edges_*]}

claims:
  - says: DPBCNE classifies nodes better than the six other embedders.
    checks:
      - &nodes
        experiments: [nodes]
        metrics: [micro_f1, macro_f1]
        method: dpbcne
        rivals: &embedders [deepwalk, node2vec, line, sdne, dngr, gae]
  - says: On Facebook it leads DNGR by 1.19 points of micro F1 and 0.99 of macro F1.
    checks:
      - {<<: *nodes, datasets: [facebook], rivals: [dngr], metrics: [micro_f1], above: 0.595}
      - {<<: *nodes, datasets: [facebook], rivals: [dngr], metrics: [macro_f1], above: 0.495}
  - says: Its edge vectors classify edges best, at every share of labels from 1% to 9%.
    checks:
      - &edges
        <<: *nodes
        experiments: [edges_*]
        rivals: [line_graph_deepwalk, deepwalk, node2vec, line, sdne, dngr, gae]
  - says: >-
      An edge's own vector describes it better than the mean of its ends' vectors. The paper shows this
      for DeepWalk on the line graph; we also check DPBCNE against its own node vectors.
    checks:
      - {<<: *edges, method: line_graph_deepwalk, rivals: [deepwalk]}
      - {<<: *edges, rivals: [dpbcne_ends]}
  - says: Its AUC on hidden links is above 75 on every graph.
    checks:
      - &links {experiments: [links], metrics: [auc], method: dpbcne, above: 75}
  - says: It predicts links better than the other embedders.
    checks:
      - {<<: *links, rivals: *embedders, above: 0}
  - says: Common neighbours beats it on GrQc and HepTh, and loses to it on Facebook and DBLP.
    checks:
      - {<<: *links, datasets: [grqc, hepth], rivals: [common_neighbours], below: 0}
      - {<<: *links, datasets: [facebook, dblp], rivals: [common_neighbours], above: 0}
  - says: Its AUC on the edges that it saw is near 100, which we take to mean above 98.
    checks:
      - &seen {<<: *links, experiments: [reconstruction], above: 98}
  - says: It reconstructs those edges better than every other method.
    checks:
      - {<<: *seen, rivals: ["*"], above: 0}
