title: DPBCNE
credit: Ni, Zhang and Bu (2021), Computer Systems & Applications 30(9)
ours: >-
  [The objective](edges.md#the-methods) and its weight α are rebuilt from the paper's prose. We train
  for one pass, where the paper allows 200 at a lower rate, and fit the link classifier on visible edges
  only. SDNE, DNGR and GAE are barely tuned. See [all departures](edges.md#departures-from-the-paper).
figures: {rankings: [nodes, links, reconstruction], shares: [edges_*]}
caps:
  says: {entries: "SDNE and DNGR rebuild {} entries in a step, and not all, which favours DPBCNE,"}

claims:
  - says: DPBCNE classifies nodes better than the six other embedders.
    checks:
      - &nodes
        experiments: [nodes]
        metrics: [micro_f1, macro_f1]
        method: dpbcne
        rivals: &embedders [deepwalk, node2vec, line, sdne, dngr, gae]
    reasons:
      does not hold: >-
        LINE beats it on Facebook. Circles are dense groups of friends, which LINE's first order
        models directly, and our LINE trains long. On DBLP, DNGR beats it in spite of its cap;
        the exact loss takes hours there.
  - says: >-
      It leads DNGR by 1.19 points of micro F1 and 0.99 of macro F1 on Facebook, and by 0.55 and 0.3 on
      DBLP.
    checks:
      - {<<: *nodes, datasets: [facebook], rivals: [dngr], metrics: [micro_f1], above: 0.595}
      - {<<: *nodes, datasets: [facebook], rivals: [dngr], metrics: [macro_f1], above: 0.495}
      - {<<: *nodes, datasets: [dblp], rivals: [dngr], metrics: [micro_f1], above: 0.275}
      - {<<: *nodes, datasets: [dblp], rivals: [dngr], metrics: [macro_f1], above: 0.15}
    reasons:
      holds in part: >-
        Facebook gives the paper's margins. On DBLP, DPBCNE labels nodes about as well as DeepWalk
        does, and DNGR leads both.
  - says: Its edge vectors classify edges best, at every share of labels from 1% to 9%.
    checks:
      - &edges
        <<: *nodes
        experiments: [edges_*]
        rivals: [line_graph_deepwalk, deepwalk, node2vec, line, sdne, dngr, gae]
    reasons:
      holds in part: >-
        It beats the walks on nodes and the autoencoders. LINE's node vectors are better with few
        labels, and DPBCNE draws level with them or ahead as the labels grow.
  - says: >-
      An edge's own vector describes it better than the mean of its ends' vectors. The paper shows this
      for DeepWalk on the line graph; we also check DPBCNE against its own node vectors.
    checks:
      - {<<: *edges, method: line_graph_deepwalk, rivals: [deepwalk]}
      - {<<: *edges, rivals: [dpbcne_ends]}
    reasons:
      holds: >-
        It takes the paper's 10 walks from each edge. With only 2, [the ends' mean
        wins](edges.md#edge-labels).
  - says: Its AUC on hidden links is above 75 on every graph.
    checks:
      - &links {experiments: [links], metrics: [auc], method: dpbcne, above: 75}
  - says: It predicts links better than the other embedders.
    checks:
      - {<<: *links, rivals: *embedders, above: 0}
    reasons:
      holds in part: >-
        Facebook has 22 edges a node, so the coupling to edges may outweigh the nodes' own walks
        there. On the other three, DeepWalk closes most of its gap [at the same learning
        rate](edges.md#links-and-reconstruction).
  - says: Common neighbours beats it on GrQc and HepTh, and loses to it on Facebook and DBLP.
    checks:
      - {<<: *links, datasets: [grqc, hepth], rivals: [common_neighbours], below: 0}
      - {<<: *links, datasets: [facebook, dblp], rivals: [common_neighbours], above: 0}
    reasons:
      holds in part: >-
        Only DBLP agrees. In the three sparse graphs many hidden links keep no shared neighbour, and
        tie with the non-edges; in Facebook nearly all keep several.
  - says: Its AUC on the edges that it saw is near 100, which we take to mean above 98.
    checks:
      - &seen {<<: *links, experiments: [reconstruction], above: 98}
  - says: It reconstructs those edges better than every other method.
    checks:
      - {<<: *seen, rivals: ["*"], above: 0}
    reasons:
      does not hold: >-
        Several methods are at the ceiling, so on all but Facebook the gap is under a fifth of a
        point.
