title: ADNSL
credit: Zhang, Zhao and Shi (2022), doi 10.3778/j.issn.1673-9418.2012092
ours: >-
  The formulas of [the attention](subgraphs.md#our-readings) and of
  [the aggregated graph](structure.md#struc2vec) are rebuilt from the paper's prose. All variants get
  equal hops, which the paper's do not. Those named `_paper` have its other switches, and the rest have
  our defaults. struc2vec's breadth is no cap: the former have the paper's, and our default is four times
  that. Training stops after 3 epochs without a gain, except in the uncapped `_paper` variants.
  See [all departures](subgraphs.md#departures-from-the-paper). What aggregating saves is
  [measured apart](structure.md#cost).
figures:
  rankings: [visible_*, uncapped_*]
  curves:
    experiment: [visible_50*, uncapped_50]
    dataset: [ns, power, router]
    method: [seal_paper, aseal_paper, dnsl_paper, adnsl_paper, "*_paper_uncapped"]
caps:
  says:
    max_nodes: subgraphs of at most {} nodes
    max_links: at most {} training links
  uncapped: {uncapped_90: visible_90, uncapped_50: visible_50}
  smallest: [usair, celegans, ns]

claims:
  - says: Attention without parameters improves on SEAL.
    checks:
      - &over_seal
        experiments: [visible_*]
        metrics: [auc]
        method: aseal_paper
        rivals: [seal_paper]
    reasons:
      holds in part: >-
        Any gain is smaller than three seeds can show. In the paper, attention also changes the
        hops on half of the graphs.
  - says: The global branch improves on SEAL.
    checks:
      - {<<: *over_seal, method: dnsl_paper}
    reasons:
      holds in part: >-
        **It never clearly helps, and it costs most on the sparse graphs.** struc2vec's vectors tell a
        node's degree, and the subgraph tells it without the pair's own edge. The model learns that
        difference, which marks every training link and no hidden one.
  - says: ADNSL beats every heuristic, both embeddings, WLNM and SEAL.
    checks:
      - <<: *over_seal
        method: adnsl_paper
        rivals:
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
          - seal_paper
    reasons:
      holds in part: >-
        **Its one win, on USAir, is within noise.** The global branch gives the training labels away, as
        in claim 2.
  - says: >-
      With half of the links visible, ADNSL leads SEAL by about 10, 17 and 10 points of AUC on NS, Power
      and Router.
    checks:
      - &ten {<<: *over_seal, experiments: [visible_50*], datasets: [ns, router], method: adnsl_paper, above: 5}
      - &seventeen {<<: *ten, datasets: [power], above: 8.5}
    reasons:
      does not hold: >-
        See claims 2 and 8. We find large gains only on pairs whose links struc2vec saw. The paper says
        that it hid its test links from the embedders, so we cannot account for its figures.
  - says: The same gains, with our defaults for both models in place of the paper's switches.
    checks:
      - {<<: *ten, method: adnsl, rivals: [seal]}
      - {<<: *seventeen, method: adnsl, rivals: [seal]}
    reasons:
      does not hold: >-
        With that shortcut closed, the roles add little to what the subgraph already shows.
  - says: node2vec should see the training non-links as edges.
    checks:
      - {<<: *over_seal, method: seal_paper, rivals: [seal_paper_uninjected]}
    reasons:
      holds in part: >-
        It matters most on sparse graphs, where an embedding remembers single edges. On the dense
        ones, it changes about a point at most.
  - says: struc2vec should not see them.
    checks:
      - {<<: *over_seal, method: adnsl_paper, rivals: [adnsl_paper_injected]}
    reasons:
      does not hold: >-
        Injection makes every training pair an edge, which closes the shortcut of claim 2.
  - says: >-
      On NS, Power and Router, ADNSL's training starts from a better accuracy than SEAL's and reaches
      a better one. We measure it on the pairs that stop training.
    checks:
      - <<: *ten
        datasets: [ns, power, router]
        metrics: [first_epoch_accuracy, best_epoch_accuracy]
        above: 0
    reasons:
      holds: >-
        **This is the shortcut of claim 2, and no gain:** these pairs' links are in the graph that
        struc2vec saw. On hidden links the same models lose (claim 4).
