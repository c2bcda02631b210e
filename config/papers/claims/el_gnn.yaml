title: EL-GNN
credit: Zhang, Guo, Wang and Wang (2022), doi 10.19734/j.issn.1001-3695.2021.09.0352
ours: >-
  A node's own votes count once, and the members' mean probability breaks ties. Validation labels
  choose the threshold, unless a claim names one. The only rivals are the four members, where the paper
  also quotes other papers' scores. See [all departures](ensembles.md#el-gnn).
figures: {rankings: [public, random, votes], sweeps: [thresholds]}

claims:
  - says: On Cora and Citeseer, the vote is more accurate than each of its four members.
    checks:
      - &vote
        experiments: [public, random]
        metrics: [accuracy]
        method: el_gnn
        rivals: [gcn, gat, appnp, sgc]
    reasons:
      holds in part: >-
        The four members err on much the same nodes, which leaves a vote little to correct. On
        Cora's random splits APPNP is the best of them by a point, and the other three hold it back.
  - says: >-
      On the public splits, with thresholds of 5 and 8, it leads the best rival by 0.65 points on Cora
      and 0.16 on Citeseer. The paper picked those thresholds from its own sweep.
    checks:
      - &five
        <<: *vote
        experiments: [thresholds]
        datasets: [cora]
        method: sweep(threshold=5 members=gcn+gat+appnp+sgc)
        above: 0.325
      - &eight
        <<: *five
        datasets: [citeseer]
        method: sweep(threshold=8 members=gcn+gat+appnp+sgc)
        above: 0.08
  - says: On random splits of Citeseer, it leads by 1.34 points.
    checks:
      - {<<: *vote, experiments: [random], datasets: [citeseer], above: 0.67}
    reasons:
      does not hold: >-
        SGC is the best member there, and the vote only brings the other three up to it.
  - says: >-
      On Pubmed it gains little, which we take to mean under half a point. Pubmed's features are real
      numbers, so its feature graph comes from the Minkowski distance.
    checks:
      - {<<: *vote, experiments: [pubmed_public, pubmed_random], method: el_gnn_minkowski, below: 0.5}
    reasons:
      holds: It gains nothing there, and loses a point or two to its best member.
  - says: Its accuracy varies less between runs than its members' does.
    checks:
      - {<<: *vote, measure: spread, rivals: [gcn], below: 0}
      - {<<: *vote, measure: spread, rivals: [gat], below: 0}
      - {<<: *vote, measure: spread, rivals: [appnp], below: 0}
      - {<<: *vote, measure: spread, rivals: [sgc], below: 0}
    reasons:
      holds in part: >-
        It is steadier than GCN and GAT. SGC's loss is convex, so its seeds hardly differ, and on
        random splits the luck of the split hides the rest.
  - says: Every pair and triple of members votes better than any one of them.
    checks:
      - {<<: *vote, method: subset(members=gcn+gat), rivals: [gcn, gat]}
      - {<<: *vote, method: subset(members=gcn+appnp), rivals: [gcn, appnp]}
      - {<<: *vote, method: subset(members=gcn+sgc), rivals: [gcn, sgc]}
      - {<<: *vote, method: subset(members=gat+appnp), rivals: [gat, appnp]}
      - {<<: *vote, method: subset(members=gat+sgc), rivals: [gat, sgc]}
      - {<<: *vote, method: subset(members=appnp+sgc), rivals: [appnp, sgc]}
      - {<<: *vote, method: subset(members=gcn+gat+appnp), rivals: [gcn, gat, appnp]}
      - {<<: *vote, method: subset(members=gcn+gat+sgc), rivals: [gcn, gat, sgc]}
      - {<<: *vote, method: subset(members=gcn+appnp+sgc), rivals: [gcn, appnp, sgc]}
      - {<<: *vote, method: subset(members=gat+appnp+sgc), rivals: [gat, appnp, sgc]}
    reasons:
      holds in part: >-
        Where it fails, one member is well ahead of the others, and every member's vote counts the
        same.
  - says: GCN with APPNP is the best pair.
    checks:
      - <<: *vote
        method: subset(members=gcn+appnp)
        rivals:
          - subset(members=gcn+gat)
          - subset(members=gcn+sgc)
          - subset(members=gat+appnp)
          - subset(members=gat+sgc)
          - subset(members=appnp+sgc)
    reasons:
      does not hold: >-
        Good pairs are those of good members: GAT with APPNP on Cora, and any pair with SGC on
        Citeseer. The paper's members may rank otherwise than ours.
  - says: Votes from both graphs beat votes from either alone.
    checks:
      - &pair
        <<: *vote
        experiments: [votes]
        method: ablation(votes=both members=gcn+appnp)
        rivals: [ablation(votes=* members=gcn+appnp)]
      - <<: *pair
        method: ablation(votes=both members=gcn+gat+appnp)
        rivals: [ablation(votes=* members=gcn+gat+appnp)]
  - says: The feature graph's votes alone beat the structure's alone.
    checks:
      - <<: *pair
        method: ablation(votes=features members=gcn+appnp)
        rivals: [ablation(votes=structure members=gcn+appnp)]
      - <<: *pair
        method: ablation(votes=features members=gcn+gat+appnp)
        rivals: [ablation(votes=structure members=gcn+gat+appnp)]
    reasons:
      holds in part: >-
        It holds on Citeseer, where words tell more of a class than links do, and not on Cora, where
        links tell more.
  - says: The best thresholds are 5 shared words on Cora and 8 on Citeseer.
    checks:
      - {<<: *five, rivals: &sweep [sweep(threshold=* members=gcn+gat+appnp+sgc)], above: 0}
      - {<<: *eight, rivals: *sweep, above: 0}
    reasons:
      holds in part: >-
        On Citeseer our peak is one step lower, at 7.
  - says: The vote corrects some nodes that all four members get wrong.
    checks:
      - {experiments: [public], metrics: [corrected], method: el_gnn}
