# The built-in datasets. Only those without `files` ship with graphchorus: the rest are
# downloaded on demand, so cite its makers. "None stated" is not a permission to redistribute.

# A file's address is its path, with the longest of these prefixes replaced.
addresses:
  deepwalk/: https://raw.githubusercontent.com/phanein/deepwalk/6e6dff245e4692e9bea47e9017c1034e51afbf29/example_graphs/
  geom-gcn/: https://raw.githubusercontent.com/graphdml-uiuc-jlu/geom-gcn/f1fc0d14b3b019c562737240d06ec83b07d16a8f/
  graphdata/: https://raw.githubusercontent.com/EdisonLeeeee/GraphData/f8022c26b917346f2a461ffec0ec5ae24b36de68/datasets/
  heart/citeseer/: https://raw.githubusercontent.com/selinceydeli/LPFormer/ac1816173c85c9a3354489abc9b144afc9cd1a73/dataset/citeseer/
  heart/pubmed/: https://raw.githubusercontent.com/selinceydeli/LPFormer/53e4bac1cf3459a4b01dde4d01df5ff3709005d5/dataset/pubmed/
  heterophilous-graphs/: https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/
  node2vec/: https://raw.githubusercontent.com/thunlp/OpenNE/78eda10eee0fb060f831de4f449a60c6095fa8a1/data/PPI/
  nodes/disease-genes/associations.csv: https://raw.githubusercontent.com/seyuboglu/milieu/aba36a8d89ef9ebd59b8ab9975f6ffd48eca2567/data/associations/disgenet/associations.csv
  nodes/disease-genes/network.txt: https://raw.githubusercontent.com/seyuboglu/milieu/aba36a8d89ef9ebd59b8ab9975f6ffd48eca2567/data/networks/species_9606/bio-pathways/network.txt
  nodes/reddit/: https://raw.githubusercontent.com/pygod-team/data/77976df4129f5f753907beea4945bd3e21d0251f/
  nodes/us-counties/: https://raw.githubusercontent.com/000Justin000/gnn-residual-correlation/03608b39b0da2c64293ba685213585de4ff8291f/datasets/election/
  planetoid/: https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/
  seal/: https://raw.githubusercontent.com/muhanzhang/SEAL/ca1f019a15fb0c21796042165b4e6bee73981dd3/Python/data/
  snap/: https://snap.stanford.edu/data/
  # Copies of these two archives differ in their compression, so SNAP's own may fail the
  # checksums below. These addresses are pinned to the very bytes that were checked.
  snap/facebook.tar.gz: https://raw.githubusercontent.com/ejlly/INF442/3f9e4f6a5e825d7b30366f402ceb2927a993e8ca/facebook.tar.gz
  snap/facebook_combined.txt.gz: https://raw.githubusercontent.com/AllenDowney/ThinkComplexity2/72fc41cce7659c7d5d2027527f9623097b59dfcc/data/facebook_combined.txt.gz
  struc2vec/: https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/
  timed/uci/: https://raw.githubusercontent.com/evaasun/STG/5ab3729207e1906b9dbdf853cf4b431a23ab4460/processed_data/uci/
  timed/canparl/: https://raw.githubusercontent.com/ykrmm/BenchmarkTW/988343be74c3193853e19b75db1b8f49eb85e561/datasets/CanParl/
  timed/uslegis/: https://raw.githubusercontent.com/ykrmm/BenchmarkTW/988343be74c3193853e19b75db1b8f49eb85e561/datasets/USLegis/
  timed/bitcoin-otc/: https://raw.githubusercontent.com/serna-bot/bitcoin_reputation_network/b18700493812676779d7f4f882e54057e7353006/data/
  two-mode/amazon-cds/: https://raw.githubusercontent.com/reczoo/RecZoo/5c82e48ded7439d54bcd837f490c3fc58c4742d4/data/amazoncds/
  two-mode/amazon-electronics/: https://raw.githubusercontent.com/reczoo/RecZoo/5c82e48ded7439d54bcd837f490c3fc58c4742d4/data/electronics/
  two-mode/gowalla/: https://raw.githubusercontent.com/geon0325/LightGCNpp/a394f79a7aceb8f485f6bcb549b4865fe83f1d49/data/gowalla/
  typed/codex-s/: https://raw.githubusercontent.com/tsafavi/codex/3132e426c2a6b643b70bad679905a3a6270be440/data/triples/codex-s/
  typed/codex-s/relations.json: https://raw.githubusercontent.com/tsafavi/codex/3132e426c2a6b643b70bad679905a3a6270be440/data/relations/en/relations.json
  typed/fb15k-237/: https://raw.githubusercontent.com/TimDettmers/ConvE/f3c0eb286025410fa5b4c04696c918264163d0ca/
  typed/grail/: https://raw.githubusercontent.com/kkteru/grail/2a3dffa719518e7e6250e355a2fb37cd932de91e/data/
  typed/hetionet/: https://raw.githubusercontent.com/liu-yushan/PoLo/1b8a53a255b8bdb3b8beced84b05b8c8de9651ac/datasets/Hetionet/
  typed/hetionet/CbG-binding.tsv: https://raw.githubusercontent.com/dhimmel/integrate/93feba1765fbcd76fd79e22f25121f5399629148/compile/CbG-binding.tsv
  typed/hetionet/DaG-association.tsv: https://raw.githubusercontent.com/dhimmel/integrate/93feba1765fbcd76fd79e22f25121f5399629148/compile/DaG-association.tsv
  typed/hetionet/edges-5k.sif.gz: https://raw.githubusercontent.com/dhimmel/integrate/93feba1765fbcd76fd79e22f25121f5399629148/data/edges-5k.sif.gz
  typed/hetionet/nodes.tsv: https://raw.githubusercontent.com/dhimmel/integrate/93feba1765fbcd76fd79e22f25121f5399629148/data/nodes.tsv
  typed/kinship/: https://raw.githubusercontent.com/pykeen/pykeen/b7bbcf16ef1a2330bc8411f8f7f1bf68dd50a0a2/src/pykeen/datasets/kinships/
  typed/umls/: https://raw.githubusercontent.com/pykeen/pykeen/43852e6922dbee9e230d4faebf8e4cba96fce7ca/src/pykeen/datasets/umls/
  typed/wn18rr/: https://raw.githubusercontent.com/DeepGraphLearning/KnowledgeGraphEmbedding/617062aaedf53bf4d6b44450a580a96dc30e0632/data/wn18rr/

# `format` names the module that reads a dataset. `files` maps each path, as in a mirror, to its
# SHA-256, in the order that module takes them. Tests check `facts` against the files.
datasets:
  lesmis:
    about: Characters of Les Misérables, weighted by the chapters they share
    credit: Knuth 1993, as carried by NetworkX
    licence: Distributed with NetworkX (BSD 3-Clause)
    format: lesmis
    stats: {nodes: 77, edges: 254, max_degree: 36, weighted: true}

  us_flights:
    about: Airline routes between US cities in 2008, weighted by their flights
    credit: Bureau of Transportation Statistics, as carried by vega-datasets
    licence: Public domain, as a work of the US government
    format: us_flights
    stats: {nodes: 291, edges: 2340, max_degree: 162, weighted: true}

  planted:
    about: A synthetic citation network with five planted topics and bag-of-words features
    credit: Generated by graphchorus
    licence: As graphchorus
    synthetic: true
    format: planted
    stats:
      nodes: 1000
      edges: 3893
      max_degree: 93
      features: 300
      feature_entries: 15487
      classes: 5
      labelled_nodes: 1000

  cora:
    about: Citations between machine learning papers, with their words and topics
    credit: McCallum, Nigam, Rennie and Seymore 2000; Sen et al. 2008; split by Yang, Cohen and Salakhutdinov 2016
    licence: None found for the data; the Planetoid repository is MIT
    format: planetoid
    stats:
      nodes: 2708
      edges: 5278
      max_degree: 168
      features: 1433
      feature_entries: 49216
      classes: 7
      labelled_nodes: 2708
      public_splits: 1
      public_training: 140
    files:
      planetoid/ind.cora.allx: 9419ba2f26f5c35243db64aba110e0f35a04851609e0dc5433450676ca6b8543
      planetoid/ind.cora.ally: 2b998f5cc7fedc86e7f97ca2498f47a1ffc1462c29e2d578b23bf3f62b6e7d71
      planetoid/ind.cora.tx: b9afbaa4a400df991f6f02ef677e1e44da55ffc04801fd02f9e673987829226a
      planetoid/ind.cora.ty: 41f5ac76596a1699cc33f53084a2419e92961c42bb75f36fc38e616d348532ad
      planetoid/ind.cora.y: 94465c14eb53e04ca262198dcbb2521ee8af60fb3f3d546cd6ca24a511b0e7d1
      planetoid/ind.cora.graph: 58f13302f39dde8852dad6fe6d15b89b077b6d7f837626bce671ef80344b383d
      planetoid/ind.cora.test.index: 297ce89af2b51a6a194181c7dbe1796c6a1cf9cd9349a88383b1b1e227867875

  citeseer:
    about: Citations between computer science papers, with their words and topics
    credit: Giles, Bollacker and Lawrence 1998; Sen et al. 2008; split by Yang, Cohen and Salakhutdinov 2016
    licence: None found for the data; the Planetoid repository is MIT
    format: planetoid
    stats:
      nodes: 3327
      edges: 4552
      max_degree: 99
      features: 3703
      feature_entries: 105165
      classes: 6
      labelled_nodes: 3312
      public_splits: 1
      public_training: 120
    files:
      planetoid/ind.citeseer.allx: 2ac30345d95c9ec933a817ee0bdd6a5f077f8c184a20e696910192d534414668
      planetoid/ind.citeseer.ally: f704b2d986dde6c2669934de1f3ae5696a6cf9455c0f6b2646a2d135ea0a1c95
      planetoid/ind.citeseer.tx: 539a8906a2da97628d212f2fdd668c109a8b3f0d36574b59e5d3fd5b5303da21
      planetoid/ind.citeseer.ty: 55e5bd1ba1e733a04598753ad1a8d57957f4b8f89e74519f41f4f4938767e4ce
      planetoid/ind.citeseer.y: 8ba87e515d8e3ee3cf52f6d2c5b86aa73f11ecad825a808455209ec26cd54924
      planetoid/ind.citeseer.graph: d79a4ef9d3e7169aee8946145f6b7306e35bc79bffad26346cfb94e10e9912a7
      planetoid/ind.citeseer.test.index: 2af990671580b6b2df5d158d1038f8292e30c9cd821b5453f399659b25b723d4

  pubmed:
    about: Citations between papers on diabetes, with TF-IDF features and topics
    credit: Namata, London, Getoor and Huang 2012; split by Yang, Cohen and Salakhutdinov 2016
    licence: None found for the data; the Planetoid repository is MIT
    format: planetoid
    stats:
      nodes: 19717
      edges: 44324
      max_degree: 171
      features: 500
      feature_entries: 988031
      classes: 3
      labelled_nodes: 19717
      public_splits: 1
      public_training: 60
    files:
      planetoid/ind.pubmed.allx: 508e538e2abdccdd54c4d3e9f49d638b4af7107d85845f66ddea5a5152658b7e
      planetoid/ind.pubmed.ally: 0c37bbe3b5014ec365e9d393cf4791925e5ed94fb194305d74f064a8d7b50f0e
      planetoid/ind.pubmed.tx: 4eb5f5d0f30f26497eb0ac6ac9719d09c67e284f1ed0385c93f3ef27a671da3d
      planetoid/ind.pubmed.ty: ee2e0d4819d9fbcc403689c3bf2e49face401b605932f093bc58ab6461130fdd
      planetoid/ind.pubmed.y: e6c807633307a07ed659249006536a147c7999c797f11a2560752990181b41b3
      planetoid/ind.pubmed.graph: 5b89f0036ca22909471f1e6558eb42fa06e0c730a577bde5b058b40638f81dc9
      planetoid/ind.pubmed.test.index: b101d421688bbaecbd82e8a18f1e282378d6830f3a37666f28ebc47f844341b5

  usair:
    about: Flights between US airports
    credit: Batagelj and Mrvar (Pajek datasets); collected by Zhang and Chen 2018
    licence: CC BY-NC-SA 2.5 (non-commercial use only)
    format: matlab
    stats: {nodes: 332, edges: 2126, max_degree: 139}
    files:
      seal/USAir.mat: 6b48a37e2bb398234e5383787c30dca087de704366a2b7b05d64cc2f53210e0b

  ns:
    about: Co-authorship among network scientists
    credit: Newman 2006; collected by Zhang and Chen 2018
    licence: None stated
    format: matlab
    stats: {nodes: 1589, edges: 2742, max_degree: 34}
    files:
      seal/NS.mat: c69258a674e13115e34ec11343c92f352bcec635baf3fe40f0adf6e8a5037019

  pb:
    about: Links between US political blogs
    credit: Adamic and Glance 2005; collected by Zhang and Chen 2018
    licence: None stated
    format: matlab
    stats: {nodes: 1222, edges: 16714, max_degree: 351}
    files:
      seal/PB.mat: c0eca0a3b5bac0ecd46491c2a1e080ec22e445d28f9975bc776dc07b3d672d88

  yeast:
    about: Interactions between the proteins of yeast
    credit: von Mering et al. 2002; collected by Zhang and Chen 2018
    licence: None stated
    format: matlab
    stats: {nodes: 2375, edges: 11693, max_degree: 118}
    files:
      seal/Yeast.mat: 2d199acffa6cecd9dfd0d13f0c4eaecd34158e83f1a717e5da7e38089692e112

  celegans:
    about: The neural network of the worm C. elegans
    credit: White et al. 1986; Watts and Strogatz 1998; collected by Zhang and Chen 2018
    licence: None stated
    format: matlab
    stats: {nodes: 297, edges: 2148, max_degree: 134}
    files:
      seal/Celegans.mat: 450bb6f3ca833a65f53ee59103945ef87da70de2c6d262b1a760b9eefce287d6

  power:
    about: The power grid of the western United States
    credit: Watts and Strogatz 1998; collected by Zhang and Chen 2018
    licence: None stated
    format: matlab
    stats: {nodes: 4941, edges: 6594, max_degree: 19}
    files:
      seal/Power.mat: 87d7b9d5449b6a18fad4fdd662efd33be84c805ea66692f9e2e0791569c5a478

  router:
    about: Links between Internet routers
    credit: Spring, Mahajan, Wetherall and Anderson 2004; collected by Zhang and Chen 2018
    licence: None stated
    format: matlab
    stats: {nodes: 5022, edges: 6258, max_degree: 106}
    files:
      seal/Router.mat: bae603199c2ddb0f8776acb1962c9c6ed89773da9d41377d6a7f8cc2b1e3a1c1

  ecoli:
    about: Metabolites of E. coli that share a reaction
    credit: Zhang, Cui, Jiang and Chen 2018; collected by Zhang and Chen 2018
    licence: None stated
    format: matlab
    stats: {nodes: 1805, edges: 14660, max_degree: 1030}
    files:
      seal/Ecoli.mat: 6701fdf0a01c01406e98f9874b04d4fbcae5786d71fad009f4501c0b6086df5e

  wiki_vote:
    about: Votes in Wikipedia's elections of administrators, without their direction
    credit: Leskovec, Huttenlocher and Kleinberg 2010; from SNAP
    licence: None stated
    format: snap
    stats: {nodes: 7115, edges: 100762, max_degree: 1065}
    files:
      snap/wiki-Vote.txt.gz: 7d3e53626e14b8b09fb3b396bece9d481ad606bd64ceab066349ff57d4ada7fc

  gnutella05:
    about: Gnutella's file-sharing hosts on 5 August 2002, linked without direction
    credit: Ripeanu, Foster and Iamnitchi 2002; from SNAP
    licence: None stated
    format: snap
    stats: {nodes: 8846, edges: 31839, max_degree: 88}
    files:
      snap/p2p-Gnutella05.txt.gz: 98054ae9961ae37286e58cec60676ca6ce3de8d159273cb73521c6a79b4231eb

  enron:
    about: Addresses that exchanged email in the Enron corpus
    credit: Klimt and Yang 2004; Leskovec, Lang, Dasgupta and Mahoney 2009; from SNAP
    licence: None stated
    format: snap
    stats: {nodes: 36692, edges: 183831, max_degree: 1383}
    files:
      snap/email-Enron.txt.gz: 55cfead79b1f0161786179a48796c2a119bd7026a246238b257b6be9d8b69b68

  grqc:
    about: Co-authorship in arXiv's general relativity and quantum cosmology
    credit: Leskovec, Kleinberg and Faloutsos 2007; from SNAP
    licence: None stated
    format: snap
    stats: {nodes: 5242, edges: 14484, max_degree: 81}
    files:
      snap/ca-GrQc.txt.gz: a254442cdf5d684712578b630c2e0d7543518ab154ef2341cabb607572ce7230

  hepth:
    about: Co-authorship in arXiv's high energy physics theory
    credit: Leskovec, Kleinberg and Faloutsos 2007; from SNAP
    licence: None stated
    format: snap
    stats: {nodes: 9877, edges: 25973, max_degree: 65}
    files:
      snap/ca-HepTh.txt.gz: 7235c7e11887f8a32dfd03a3aa0c77efdf89d41591a959c7d6e4ca11b1299bb5

  notredame:
    about: Links between the University of Notre Dame's web pages, without their direction
    credit: Albert, Jeong and Barabási 1999; from SNAP
    licence: None stated
    format: snap
    stats: {nodes: 325729, edges: 1090108, max_degree: 10721}
    files:
      snap/web-NotreDame.txt.gz: d4f4916db2b45060d4dde21fca2d6d757f245f4397528f72230eff3bb57e499e

  facebook:
    about: Friendships around ten Facebook users, labelled with those users' circles
    credit: McAuley and Leskovec 2012; from SNAP
    licence: None stated
    format: facebook
    stats:
      nodes: 4039
      edges: 88234
      max_degree: 1045
      classes: 193
      labelled_nodes: 2884
      multi_label: true
    files:
      snap/facebook_combined.txt.gz: 7cc432d08910b3a940ce90f7da94c13aaf048b04724eafcdf3050b28acc49daf
      snap/facebook.tar.gz: dfc7f6829c0123a43605b92a8c8fbd058d8601b13d2aa95af8ffd3b7e2a0b888

  dblp:
    about: Citations between computer science papers, with their words and research areas
    credit: Pan et al. 2016; Bojchevski and Günnemann 2018; repacked by Jintang Li
    licence: None found for the data; the GraphData repository is MIT
    format: graphdata
    stats:
      nodes: 17716
      edges: 52867
      max_degree: 339
      features: 1639
      feature_entries: 92192
      classes: 4
      labelled_nodes: 17716
    files:
      graphdata/dblp.npz: e1c460c864735b88158e230e715715b08a8f7bb7c94f7f6c3b5efc412558877d

  brazil_airports:
    about: Flights between Brazilian airports, labelled by quartile of activity
    credit: Ribeiro, Saverese and Figueiredo 2017, from ANAC
    licence: MIT, in the makers' repository
    format: struc2vec
    stats: {nodes: 131, edges: 1003, max_degree: 79, classes: 4, labelled_nodes: 131}
    files:
      struc2vec/brazil-airports.edgelist: 896b7bd460ad2da9160888d99bc9099ffe8ed7de3e410833889ea393831bcaa7
      struc2vec/labels-brazil-airports.txt: 8f9d19f10192fbaeb91dfb46dd7eae0fef28bfe1272d41ab96a4494a0d06785f

  europe_airports:
    about: Flights between European airports, labelled by quartile of activity
    credit: Ribeiro, Saverese and Figueiredo 2017, from Eurostat
    licence: MIT, in the makers' repository
    format: struc2vec
    stats: {nodes: 399, edges: 5993, max_degree: 202, classes: 4, labelled_nodes: 399}
    files:
      struc2vec/europe-airports.edgelist: bd202178d0d1253c15bd3c9a22cc2a25f630244bbef9060bc30adbf0a5e130f6
      struc2vec/labels-europe-airports.txt: 92bace031cc02937ac9629d6c69387458e5d5016a7dab98490fbf33e392cec4e

  usa_airports:
    about: Flights between US airports, labelled by quartile of activity
    credit: Ribeiro, Saverese and Figueiredo 2017, from the Bureau of Transportation Statistics
    licence: MIT, in the makers' repository
    format: struc2vec
    stats: {nodes: 1190, edges: 13599, max_degree: 238, classes: 4, labelled_nodes: 1190}
    files:
      struc2vec/usa-airports.edgelist: c73fec3eef27ed6d6ef4d8dfa7fd1604b959601a38d399eeaa1f87e8d8d58fc0
      struc2vec/labels-usa-airports.txt: d4062ff3b3a67c3ae72b581bb68228433223e35d6f0b2d41844d197ad3772195

  blogcatalog:
    about: Friendships between bloggers, labelled with their interests
    credit: Tang and Liu 2009
    licence: None stated for the data; the DeepWalk repository is GPL 3
    format: matlab
    stats:
      nodes: 10312
      edges: 333983
      max_degree: 3992
      classes: 39
      labelled_nodes: 10312
      multi_label: true
    files:
      deepwalk/blogcatalog.mat: d4f4fb89ce1ccd4b7e2a183386c000773cc9362cc61f1be5b246a6d9c259da8f

  ppi:
    about: Interactions between human proteins, labelled with biological states
    credit: Grover and Leskovec 2016, from BioGRID and MSigDB
    licence: None stated
    format: matlab
    stats:
      nodes: 3890
      edges: 37845
      max_degree: 593
      classes: 50
      labelled_nodes: 3890
      multi_label: true
    files:
      node2vec/Homo_sapiens.mat: 8a32b88b0576276f02d7aaa3fd282e8617a3e6db8d39abb6212a283363bf1183

  texas:
    about: Web pages of the University of Texas, with their words and kinds
    credit: Craven et al. 1998 (WebKB); splits by Pei et al. 2020
    licence: None stated
    format: geom_gcn
    stats:
      nodes: 183
      edges: 279
      max_degree: 104
      features: 1703
      feature_entries: 15266
      classes: 5
      labelled_nodes: 183
      public_splits: 10
      public_training: 87
    files:
      geom-gcn/new_data/texas/out1_graph_edges.txt: 0fe85183243a78cbee9b85a684f8240963d04d1020d10e9cd2b8cfb25e33b476
      geom-gcn/new_data/texas/out1_node_feature_label.txt: cf5a3ca346cdd1210b8342e22517fcbbdae658065b7a3145f59350e50e6236a3
      geom-gcn/splits/texas_split_0.6_0.2_0.npz: 7ba77bf7a8856fcc0ab15623a611b8cdce994e820f577da914123fb4f45272b0
      geom-gcn/splits/texas_split_0.6_0.2_1.npz: 21cc244a96e3c51ad7993afb4dd227f90e467d82b964bb42d7d9fc500a6ef87f
      geom-gcn/splits/texas_split_0.6_0.2_2.npz: b9e96a699ccf3a4c31ffbd03e52b25570889833425d20fa44e06c37b327cf61e
      geom-gcn/splits/texas_split_0.6_0.2_3.npz: 1a7deeb1285009789d5e6045d7e39f7d019c9223d9a75a2b7ce5e26d33b51f63
      geom-gcn/splits/texas_split_0.6_0.2_4.npz: b5419ff3fe31adcae66fdb085d4f47d0b188e9436ab59f438632af969aafc674
      geom-gcn/splits/texas_split_0.6_0.2_5.npz: 68405fd1b9ff6105d99717220ecbd198785e338bf4a73abee722bbc9703d2667
      geom-gcn/splits/texas_split_0.6_0.2_6.npz: 8ad78b973164e70e5ac0d282e79adcbc6006e373909fbdfd72a13131e09040b8
      geom-gcn/splits/texas_split_0.6_0.2_7.npz: a84bcbf997365bddf5fdf72ed49dc7e435e475f8c6210f8cdee7c8581a2bd6df
      geom-gcn/splits/texas_split_0.6_0.2_8.npz: 65ba65f296f91d40d2d7d3c9369b67415094a7e254c6eee48cd6d6531c586fdf
      geom-gcn/splits/texas_split_0.6_0.2_9.npz: 4306981d654ad8835c000c1f73fb6c1e60dfe99e26c13a6073f3b0f4cc3ce6ee

  wisconsin:
    about: Web pages of the University of Wisconsin, with their words and kinds
    credit: Craven et al. 1998 (WebKB); splits by Pei et al. 2020
    licence: None stated
    format: geom_gcn
    stats:
      nodes: 251
      edges: 450
      max_degree: 122
      features: 1703
      feature_entries: 24057
      classes: 5
      labelled_nodes: 251
      public_splits: 10
      public_training: 120
    files:
      geom-gcn/new_data/wisconsin/out1_graph_edges.txt: ebd213511c88fce1eda450c2f920600c4b8cbb38f02384856bcc47c6ec1807ae
      geom-gcn/new_data/wisconsin/out1_node_feature_label.txt: a32b0aa38d42f0d36841e8a8cb646d197f0ff33a182ac75a2b4476aeed3c7e4b
      geom-gcn/splits/wisconsin_split_0.6_0.2_0.npz: f66f641e191d35d491cd3b63d6c2cd93c4b436da398984b44c19a8d4d7e7b1a5
      geom-gcn/splits/wisconsin_split_0.6_0.2_1.npz: 534aeb97266bd5a85a8587adf8eebad3f2e001c1240610f24b62c0ad0c2466ee
      geom-gcn/splits/wisconsin_split_0.6_0.2_2.npz: 047a5b641778ec3a4c76055fd7f18ecb2424c0952f20dfff7e1b17749d8acbdd
      geom-gcn/splits/wisconsin_split_0.6_0.2_3.npz: 706c27b4c51d046c0316f1e915f093e4a1fff48b3436b3e7c421eab596a99e77
      geom-gcn/splits/wisconsin_split_0.6_0.2_4.npz: 7ee813605eec086457aaff022cf3837f2f893fcf8bd37e3a8d2ff0c80e4c4f87
      geom-gcn/splits/wisconsin_split_0.6_0.2_5.npz: 8094ac2bdaf2cbea8f7a48df66a0800c809b2fd5942740e6b0441b660d3a0dd5
      geom-gcn/splits/wisconsin_split_0.6_0.2_6.npz: c423a8deea9b18f9ecb6cfd703578e2159df167de01fe7e6195b88995010252d
      geom-gcn/splits/wisconsin_split_0.6_0.2_7.npz: 57ad808c8d4dd94dc4404124370bbcebb3dcc597c2bea6457bf05f220adf1527
      geom-gcn/splits/wisconsin_split_0.6_0.2_8.npz: 27d4d62a2a6aea2cdc399302237512ab0d64fb0c84e648112f97c5896274e42f
      geom-gcn/splits/wisconsin_split_0.6_0.2_9.npz: 3c149cd124a19021031609e0d7743a7be59aae4f88c8d38410138e8f06f5daaf

  actor:
    about: Actors who appear on the same Wikipedia page, with keywords and categories
    credit: Tang, Sun, Wang and Yang 2009; labels and splits by Pei et al. 2020
    licence: None stated
    format: geom_gcn
    stats:
      nodes: 7600
      edges: 26659
      max_degree: 1303
      features: 932
      feature_entries: 40977
      classes: 5
      labelled_nodes: 7600
      public_splits: 10
      public_training: 3648
    files:
      geom-gcn/new_data/film/out1_graph_edges.txt: 997cdce67ea9c29257d3ffe796328391931901cf823830affa453178b60e2c3e
      geom-gcn/new_data/film/out1_node_feature_label.txt: 1d5cdd094f8b91e770f6decfca85b35cf42f75d1efb51055fd6af16e11820ff8
      geom-gcn/splits/film_split_0.6_0.2_0.npz: 4505a41d4e90abd94d1ec22571ce528b09ad7cf20d87f764aebd4177590767f5
      geom-gcn/splits/film_split_0.6_0.2_1.npz: 1871b0d24e3977c41e378fd24acc8025b63f86b77739be77a5b558d1287f207d
      geom-gcn/splits/film_split_0.6_0.2_2.npz: d26680e911ef3ecc9fc2a26d90c9d35028c63aadd7a5aea774649d1496c282cb
      geom-gcn/splits/film_split_0.6_0.2_3.npz: 6755ad5f6a0be8594b344af3d2261eed935b83b73c4d70136e1a7beea7f78cb0
      geom-gcn/splits/film_split_0.6_0.2_4.npz: 328fdca62b25074f21f2922518e042f24b3b8a1fc378f9dfb2cae36439aed902
      geom-gcn/splits/film_split_0.6_0.2_5.npz: 5b3161a8dc8de4b2e651ebd56d68e768d1377044895b325566117fe26ab81cb7
      geom-gcn/splits/film_split_0.6_0.2_6.npz: e251b38abd4d7931b5e9ae5aba99dcdf87f0be283bdf6e65421274a1c9ef1df6
      geom-gcn/splits/film_split_0.6_0.2_7.npz: 12164ef9f5620a2f12a387f4f2b8636859d42201101d6d32829ade62d5a98326
      geom-gcn/splits/film_split_0.6_0.2_8.npz: 405cd1f7f631f678119f8bf2405809e86614d532985beb59566fcf95abd35b3f
      geom-gcn/splits/film_split_0.6_0.2_9.npz: 505691c5d41bb37b20d085415dcdde2e8e68b5bc4e1feb2c0e361308002012bb

  tolokers:
    about: Crowd workers who shared a task, labelled by whether they were banned
    credit: Platonov, Kuznedelev, Diskin, Babenko and Prokhorenkova 2023
    licence: MIT, in the makers' repository
    format: heterophilous
    stats:
      nodes: 11758
      edges: 519000
      max_degree: 2138
      features: 10
      feature_entries: 61101
      classes: 2
      labelled_nodes: 11758
      public_splits: 10
      public_training: 5879
    files:
      heterophilous-graphs/tolokers.npz: dacf3ac94cec53d03cd2adb5255c08b33dee1656c33ca8164a464bd9450a1667

  heart_citeseer:
    about: Citeseer's links and words, with HeaRT's split and 500 hard negatives for each held-out link
    credit: Giles, Bollacker and Lawrence 1998; link split by Li, Shomer, Mao, Zeng, Ma, Shah, Tang and Yin 2023
    licence: None found for the data; the Planetoid and HeaRT repositories are MIT
    format: heart
    stats:
      nodes: 3327
      edges: 4552
      max_degree: 99
      features: 3703
      feature_entries: 105165
      public_links: 2
      public_negatives: 500
    files:
      planetoid/ind.citeseer.allx: 2ac30345d95c9ec933a817ee0bdd6a5f077f8c184a20e696910192d534414668
      planetoid/ind.citeseer.ally: f704b2d986dde6c2669934de1f3ae5696a6cf9455c0f6b2646a2d135ea0a1c95
      planetoid/ind.citeseer.tx: 539a8906a2da97628d212f2fdd668c109a8b3f0d36574b59e5d3fd5b5303da21
      planetoid/ind.citeseer.ty: 55e5bd1ba1e733a04598753ad1a8d57957f4b8f89e74519f41f4f4938767e4ce
      planetoid/ind.citeseer.y: 8ba87e515d8e3ee3cf52f6d2c5b86aa73f11ecad825a808455209ec26cd54924
      planetoid/ind.citeseer.graph: d79a4ef9d3e7169aee8946145f6b7306e35bc79bffad26346cfb94e10e9912a7
      planetoid/ind.citeseer.test.index: 2af990671580b6b2df5d158d1038f8292e30c9cd821b5453f399659b25b723d4
      heart/citeseer/valid_pos.txt: 11ad6734a54824d84a3dfcede53bcd6b3051c012f4c44add04891858dacd968c
      heart/citeseer/valid_neg.txt: 28bc7d0e168ed82bd8dad4822bc00872f1fdc48fc4f98a41a4c79af7960cdf46
      heart/citeseer/test_pos.txt: 9a9e06bc89cfc090f35093ecfc4dd5e5e6b979f6be3442c8450f140af127898f
      heart/citeseer/test_neg.txt: 625f43c40585c770bf8ae335766cb1402bd1f225c5cd9c3ab426f2fd61334202
      heart/citeseer/heart_valid_samples.npy: 89cdc6fd98e059e2be200025174762c2ee82f86703152bb733271322b8fb3e65
      heart/citeseer/heart_test_samples.npy: fed77fda471126e038f0abd9cf42c8b2b9f1491c4c1cd4dd7d2c258a5239fd10

  heart_pubmed:
    about: Pubmed's links and words, with HeaRT's split
    credit: Namata, London, Getoor and Huang 2012; link split by Li, Shomer, Mao, Zeng, Ma, Shah, Tang and Yin 2023
    licence: None found for the data; the Planetoid and HeaRT repositories are MIT
    format: heart
    stats:
      nodes: 19717
      edges: 44324
      max_degree: 171
      features: 500
      feature_entries: 988031
      public_links: 2
    files:
      planetoid/ind.pubmed.allx: 508e538e2abdccdd54c4d3e9f49d638b4af7107d85845f66ddea5a5152658b7e
      planetoid/ind.pubmed.ally: 0c37bbe3b5014ec365e9d393cf4791925e5ed94fb194305d74f064a8d7b50f0e
      planetoid/ind.pubmed.tx: 4eb5f5d0f30f26497eb0ac6ac9719d09c67e284f1ed0385c93f3ef27a671da3d
      planetoid/ind.pubmed.ty: ee2e0d4819d9fbcc403689c3bf2e49face401b605932f093bc58ab6461130fdd
      planetoid/ind.pubmed.y: e6c807633307a07ed659249006536a147c7999c797f11a2560752990181b41b3
      planetoid/ind.pubmed.graph: 5b89f0036ca22909471f1e6558eb42fa06e0c730a577bde5b058b40638f81dc9
      planetoid/ind.pubmed.test.index: b101d421688bbaecbd82e8a18f1e282378d6830f3a37666f28ebc47f844341b5
      heart/pubmed/valid_pos.txt: 31f55d457ce8ea1a75b0b501e0707814e7968be1e9e0b01f0bbff2b8ef9cdc0b
      heart/pubmed/valid_neg.txt: d8ef692e9e8b8d35e63322b9d3a83da7bda36e4e8126a53e4b4062d2a9aa7265
      heart/pubmed/test_pos.txt: dbc9e333a660e6973bdadc044cf674adb5d343c84c46c7af1a504aebeb551357
      heart/pubmed/test_neg.txt: 69e79fef4dc6ff73bf5c05ba614cea52b11de968b424bff0ee258088c2797daa

  gowalla:
    about: Users and the places at which they checked in
    credit: Cho, Myers and Leskovec 2011; split by Wang et al. 2019
    licence: None stated
    format: user_items
    stats:
      nodes: 70839
      edges: 1027370
      max_degree: 2310
      bipartite: true
      second_side: 40981
      public_links: 1
    files:
      two-mode/gowalla/train.txt: d47e01d060624f389956c0b2f89a1ed8c453ea158631cd2b5320c241f3e1a073
      two-mode/gowalla/valid.txt: ddc22c1cd9a7d14fd5cd0c98b1473b614f4323038fef74ae0d28cc9c92a08ba2
      two-mode/gowalla/test.txt: 099a2a73924e4b754dc6efd730d764f492321b53c38eb93298850c83acf57be3

  amazon_cds:
    about: Users and the CDs that they reviewed
    credit: He and McAuley 2016; split by Sun et al. 2020
    licence: None found for the data; the RecZoo repository is Apache 2.0
    format: user_items
    stats:
      nodes: 78817
      edges: 777426
      max_degree: 2853
      bipartite: true
      second_side: 35648
      public_links: 1
    files:
      two-mode/amazon-cds/train.txt: dffb4e0cb45813f752ebe4c201a6c35aeb2755289b39b89bc1c148df8afcbd0c
      two-mode/amazon-cds/test.txt: 5ad687ad2d00d7b3da4b366736aa606a63b3df5a53502ffc860f40990d7d6c36

  amazon_electronics:
    about: Users and the electronics that they reviewed
    credit: He and McAuley 2016; split by Yu and Qin 2020
    licence: None found for the data; the RecZoo repository is Apache 2.0
    format: user_items
    stats:
      nodes: 2957
      edges: 35931
      max_degree: 290
      bipartite: true
      second_side: 1522
      public_links: 1
    files:
      two-mode/amazon-electronics/train.txt: 36162d78d851dd566c41380434b33785564761bc9e3bf869a523bb8bdde46cdd
      two-mode/amazon-electronics/test.txt: 3484521a88bb32dccf5f09839446b3adbb21796bb075cf6eba37be411eadf0a6

  uci:
    about: Messages between students, with their times
    credit: Panzarasa, Opsahl and Carley 2009; Poursafaei et al. 2022
    licence: The collection of Poursafaei et al. 2022 is under the MIT or Apache 2.0 licence
    format: events
    arguments: {columns: u i ts}
    stats: {nodes: 1899, edges: 20296, max_degree: 255, directed: true, timed: true}
    files:
      timed/uci/ml_uci.csv: 5ba41c54e0f9fa1031924cf5ed34d6b3d5c38fd5468364a394900fb4474f302f

  canparl:
    about: Canadian MPs' votes for each other's bills, by year
    credit: Huang et al. 2020; Poursafaei et al. 2022
    licence: The collection of Poursafaei et al. 2022 is under the MIT or Apache 2.0 licence
    format: events
    arguments: {columns: u i ts}
    stats: {nodes: 734, edges: 51091, max_degree: 529, directed: true, timed: true}
    files:
      timed/canparl/ml_CanParl.csv: 5d34ce04fd9c9c417d4e268e77a1512a8ba7ba7638bdeaf714217f657ca8edfb

  uslegis:
    about: US senators' co-sponsorship of bills, by congress
    credit: Fowler 2006; Huang et al. 2020; Poursafaei et al. 2022
    licence: The collection of Poursafaei et al. 2022 is under the MIT or Apache 2.0 licence
    format: events
    arguments: {columns: u i ts}
    stats: {nodes: 225, edges: 26423, max_degree: 223, directed: true, timed: true}
    files:
      timed/uslegis/ml_USLegis.csv: a27c9ff793ca3feddec61abfb9106634c56d431955decbcc8f3d69aed12417f0

  bitcoin_otc:
    about: Which traders rated which, and when, without the ratings
    credit: Kumar et al. 2016
    licence: None stated
    format: events
    arguments: {columns: v1 v2 time}
    stats: {nodes: 5881, edges: 35592, max_degree: 795, directed: true, timed: true}
    files:
      timed/bitcoin-otc/soc-sign-bitcoinotc.csv: d256f7319235c42eba47e024d92ff9219be9d94e1deffb41be0fb155e63d156c

  minesweeper:
    about: A synthetic grid whose cells show their number of neighbouring mines, labelled by whether they hold one
    credit: Platonov, Kuznedelev, Diskin, Babenko and Prokhorenkova 2023
    licence: MIT, in the makers' repository
    synthetic: true
    format: heterophilous
    stats:
      nodes: 10000
      edges: 39402
      max_degree: 8
      features: 7
      classes: 2
      labelled_nodes: 10000
      public_splits: 10
      feature_entries: 10000
      public_training: 5000
    files:
      heterophilous-graphs/minesweeper.npz: e664c8dacf1e8ac466c2c09ed4b237bd2c5541f47a6eae9c6092cb87f16412b3

  reddit:
    about: Reddit's users and the forums that they post in, labelled by whether they were banned
    credit: Kumar, Zhang and Leskovec 2019; packed by Liu et al. 2022; split by Tang et al. 2023
    licence: None found for the data; the PyGOD repository is MIT
    format: reddit
    stats:
      nodes: 10984
      edges: 78516
      max_degree: 2555
      features: 64
      classes: 2
      labelled_nodes: 10984
      public_splits: 10
      feature_entries: 702975
      public_training: 4393
      sought_nodes: 366
    files:
      nodes/reddit/reddit.pt.zip: 276432d36219349b7ad98e974649f73c94e124e11f5282f53b1ec41086c1e18a

  disease_genes:
    about: Interactions between human proteins, with the known genes of each disease
    credit: Agrawal, Zitnik and Leskovec 2018; DisGeNET (Piñero et al. 2017); collected by Eyuboglu, Zitnik and Leskovec 2023
    licence: The terms of DisGeNET and of the interaction databases were not checked; the repository is Apache 2.0
    format: disease_genes
    stats:
      nodes: 21557
      edges: 338636
      max_degree: 2130
      classes: 1811
      labelled_nodes: 6811
      multi_label: true
    files:
      nodes/disease-genes/network.txt: 577cf2a992b8af13d72905c4211dd9b86360469877342826848943ca74c8e477
      nodes/disease-genes/associations.csv: f04d006c280d4f7aeaf7a45e750b1298a5a51c8b97b80498a72f31e41c1f583f

  counties_election:
    about: US counties that share a border, labelled with the Republican lead in the vote in 2012
    credit: Jia and Benson 2020
    licence: None stated
    format: counties
    arguments: {target: election}
    stats:
      nodes: 3234
      edges: 9483
      max_degree: 14
      features: 6
      feature_entries: 19384
      valued_nodes: 3234
    files: &counties
      nodes/us-counties/adjacency.txt: b6df774db9ad5b94c47036379e207dd4622e46ef22c01ca2b7603453a4901014
      nodes/us-counties/education.csv: 3255ea5a4736c1a6f7dfa9e9aa39bb560ca533e3646a17222c04e71075f6f48a
      nodes/us-counties/election.csv: 247888dab80432e03f6d42a8c0458356ad4115c03e3c84171cc9726395d85684
      nodes/us-counties/income.csv: 99d4c883e58b21a0cfcb03832796be6755962faab9b901b487e02df31a0f0e89
      nodes/us-counties/population.csv: c1e1154e90db331c88b57943c7fed9ffab634791db85e4aceb517bffd6a5f1f9
      nodes/us-counties/unemployment.csv: 28150633ee40f8c16b15d85da7ff567a49de7e56a2b31258c04d7a857ee6f38b

  counties_income:
    about: US counties that share a border, labelled with the median income in 2012
    credit: Jia and Benson 2020
    licence: None stated
    format: counties
    arguments: {target: income}
    stats:
      nodes: 3234
      edges: 9483
      max_degree: 14
      features: 6
      feature_entries: 19384
      valued_nodes: 3234
    files: *counties

  counties_education:
    about: US counties that share a border, labelled with the share of graduates in 2012
    credit: Jia and Benson 2020
    licence: None stated
    format: counties
    arguments: {target: education}
    stats:
      nodes: 3234
      edges: 9483
      max_degree: 14
      features: 6
      feature_entries: 19384
      valued_nodes: 3234
    files: *counties

  counties_unemployment:
    about: US counties that share a border, labelled with the rate of unemployment in 2012
    credit: Jia and Benson 2020
    licence: None stated
    format: counties
    arguments: {target: unemployment}
    stats:
      nodes: 3234
      edges: 9483
      max_degree: 14
      features: 6
      feature_entries: 19384
      valued_nodes: 3234
    files: *counties

  umls:
    about: Medical concepts of the UMLS semantic network
    credit: McCray 2003; split by Dettmers et al. 2018
    licence: The repository is MIT; the terms of the UMLS apply
    format: triples
    stats: {nodes: 135, edges: 4181, max_degree: 134, directed: true, relations: 46, public_links: 2}
    files:
      typed/umls/train.txt: 873ef4925516b83e7f6f8cc02b4be51d848828710a7f65a956f0ac4a9e452f35
      typed/umls/valid.txt: 025c98f8a4891e2a6582ec5b40ee0d904031edad9c52554522f4b7904820c98e
      typed/umls/test.txt: a7eb529a3d2810fcc96341ccc97c625a5e202f8389673aa6bd317eeebbb79014

  kinships:
    about: Kinship terms among the Alyawarra
    credit: Denham 1973; Kemp et al. 2006; split by Dettmers et al. 2018
    licence: None found for the data; the repository is MIT
    format: triples
    stats: {nodes: 104, edges: 10686, max_degree: 103, directed: true, relations: 25, public_links: 2}
    files:
      typed/kinship/train.txt: 738612111a6acf0e39662bde24c7e72a4d1edf20931beea077da367dda689731
      typed/kinship/valid.txt: c56f8630a583178b1e569f11a64aa535ae1ce0b0912d8b1e24716be2b37f04da
      typed/kinship/test.txt: 05e5733265761d55be9c05bfaff5a8d0808df46f9c1e9d66cc3f2fe114e43d88

  codex_s:
    about: The small graph of CoDEx, from Wikidata
    credit: Safavi and Koutra 2020
    licence: MIT
    format: triples
    stats: {nodes: 2034, edges: 36203, max_degree: 942, directed: true, relations: 42, public_links: 2}
    files:
      typed/codex-s/train.txt: 64f93b7f314f3936a6f65739721429db3f6a7c8f5a1e1104ec3bb544f7434f59
      typed/codex-s/valid.txt: 3831c0e57daef03c3a18cdd1a72e370b496f696c5218883d35c7d2ab8a6a772c
      typed/codex-s/test.txt: 27127fcb34688c4778e88a39ef3c9b540807da846021e9d9685660ac1838aca1
      typed/codex-s/relations.json: 2b467fab26430a0500e5fe82cdb9b3c4fbcfda01827ff3bfa833dc5470ad92f7

  wn18rr:
    about: Word senses of WordNet, without inverse relations
    credit: Bordes et al. 2013; Dettmers et al. 2018
    licence: The repository is MIT; the terms of WordNet apply
    format: triples
    stats: {nodes: 40943, edges: 92870, max_degree: 520, directed: true, relations: 11, public_links: 2}
    files:
      typed/wn18rr/train.txt: 038612e783c215ee5f3ca9fbfca27b8d0739be1028fe4ee7c174aecf0b83d5df
      typed/wn18rr/valid.txt: 453ce7202afa58094a04d2b1560ee2b02660f1c260b32ce6651c8ccedd1028ab
      typed/wn18rr/test.txt: 0383bceaaa1096cf3c03ec021ed0048068e2355dbfc0239b292cefdac821cec5

  fb15k_237:
    about: Facts of Freebase, without inverse relations
    credit: Toutanova and Chen 2015
    licence: The repository is MIT; the terms of Freebase apply
    format: triples
    stats: {nodes: 14541, edges: 282551, max_degree: 6951, directed: true, relations: 237, public_links: 2}
    files:
      typed/fb15k-237/FB15k-237.tar.gz: 311df7930f842a02979eaa7a802484a6afe62303c07f915f1e6edbc30cbe05e8

  fb237_v1:
    about: A part of FB15k-237 to learn on
    credit: Teru, Denis and Hamilton 2020
    licence: None stated
    format: triples
    stats: {nodes: 1594, edges: 4925, max_degree: 425, directed: true, relations: 180, public_links: 2}
    files:
      typed/grail/fb237_v1/train.txt: 74ef3120fe38a22e5131064d23108b88a8d339496057fa8467d80dcda8f1cec1
      typed/grail/fb237_v1/valid.txt: d4c2698d7dc36c0dc39ffb3d810caeafe530d779bf9f6451fac2027f41c2ff6d
      typed/grail/fb237_v1/test.txt: 130534f98bc3b9621bc866035098b132091e8bc749fbad327b5978f3d47f49f7

  fb237_v1_ind:
    about: Other entities under the relations of fb237_v1
    credit: Teru, Denis and Hamilton 2020
    licence: None stated
    format: triples
    stats: {nodes: 1093, edges: 2212, max_degree: 75, directed: true, relations: 142, public_links: 2}
    files:
      typed/grail/fb237_v1_ind/train.txt: 049829f7047ecf0e0bff0769efca31bc7f811f760c4ffcb20a5680f789b00c61
      typed/grail/fb237_v1_ind/valid.txt: ac817123c4177ef46b08a3802380a355282b99d4283c43474c9dd91c082107dd
      typed/grail/fb237_v1_ind/test.txt: c79d39372be30a3864cfe5094b3022f38b57d88c351dbbfa2d9e7f3368ac23aa

  wn18rr_v1:
    about: A part of WN18RR to learn on
    credit: Teru, Denis and Hamilton 2020
    licence: None stated
    format: triples
    stats: {nodes: 2746, edges: 6666, max_degree: 51, directed: true, relations: 9, public_links: 2}
    files:
      typed/grail/WN18RR_v1/train.txt: 4cc72d4fdcc8206e208e1f59f3c778be5de4a68cfe76776d15245b0d2c08d396
      typed/grail/WN18RR_v1/valid.txt: 5cebd29da8ada35ac73b6875329884cdf83943ddea454e9f70cc43b423ea479b
      typed/grail/WN18RR_v1/test.txt: f1cb44e999e2540a0a614f4bb710c7f82a9304432ff37ce282749b56c66d0d20

  wn18rr_v1_ind:
    about: Other entities under the relations of wn18rr_v1
    credit: Teru, Denis and Hamilton 2020
    licence: None stated
    format: triples
    stats: {nodes: 922, edges: 1984, max_degree: 15, directed: true, relations: 8, public_links: 2}
    files:
      typed/grail/WN18RR_v1_ind/train.txt: 7d1b73c5994e9aa816b34e33ee10707656803ba6b8a0f6066cae7ddc04f87553
      typed/grail/WN18RR_v1_ind/valid.txt: cfa28b9d75dbab17ea82a9443a5bf8acb738e60267cc63f8a221b38967e1d238
      typed/grail/WN18RR_v1_ind/test.txt: 6df8c00a2e0cf1a4b484ac638c081198926fcbc411ce2e12ccc79d432eead269

  nell_v1:
    about: A part of NELL-995 to learn on
    credit: Teru, Denis and Hamilton 2020
    licence: None stated
    format: triples
    stats: {nodes: 3103, edges: 5344, max_degree: 320, directed: true, relations: 14, public_links: 2}
    files:
      typed/grail/nell_v1/train.txt: d2b5d535ace4d1e3a18e69176e84a3ada1ca62fb4a647a12c4222781b91615ba
      typed/grail/nell_v1/valid.txt: d11d6de249ff1185e701536a7d63f0c997cf7cce2646f3d17c06ecc885835726
      typed/grail/nell_v1/test.txt: 45ec92b2c2b6cfdd1fe29001dcb1fa5b8fc3c5c4cf0778e67ddad9f6fcce5f53

  nell_v1_ind:
    about: Other entities under the relations of nell_v1
    credit: Teru, Denis and Hamilton 2020
    licence: None stated
    format: triples
    stats: {nodes: 225, edges: 640, max_degree: 223, directed: true, relations: 14, public_links: 2}
    files:
      typed/grail/nell_v1_ind/train.txt: b0bfb66f65d70586a26703eb022926a75c1f234d1bcdeafe2e8d387be41291ee
      typed/grail/nell_v1_ind/valid.txt: 297c1c82c944bd76255f6ad4cc22f5ecbb23c9daac366e8991b5770ca0dfb8fc
      typed/grail/nell_v1_ind/test.txt: 66a497671114e73f450cf9e5eb79be5e5790121816228eb43e3ba3481e2bfa28

  hetionet:
    about: Compounds, diseases and genes from 1.7% of Hetionet, with a split of `treats`
    credit: Himmelstein et al. 2017; split by Liu et al. 2021
    licence: Hetionet's own content is CC0; DrugBank's rows are CC BY-NC 4.0, and other sources vary
    format: hetionet
    stats: {nodes: 8925, edges: 38870, max_degree: 668, directed: true, relations: 9, public_links: 2}
    files:
      typed/hetionet/nodes.tsv: 3ad9eb86c031df8bc7d5efefa6edc93562182eb9a6a71e5129d3f18b9d42c50e
      typed/hetionet/edges-5k.sif.gz: c6bc934a764fd4c5b6f57cfcdfd4102bf306fbddc7a534fc85de6844ac102fdd
      typed/hetionet/CbG-binding.tsv: 6918200b27b90f312c6e6bc636079eb6f72f006aeda308144c1f1fc5cae6fced
      typed/hetionet/DaG-association.tsv: 571b45f4007045d904d926d8a01840f359345d37bc9d1db15d4dab1d38691e84
      typed/hetionet/train.txt: 252a5d9b20a779e3bdeefcdd2a34a8e0e7bee617a0dc49658388a496d09814c1
      typed/hetionet/dev.txt: a90c0158a9ea0ebb535a4e5a2cc50dacf6ed96f867c238fdfca7e287ed31b9e1
      typed/hetionet/test.txt: 3621757b4e06a0016650e8cc7f100161d58a3c24cb2e621aa2ff7fb6a6c49b2d
