# For the rules that read data and fit methods.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - gensim=4.4
  - networkx=3
  - numba=0.68
  - numpy=2
  - openpyxl=3
  - pandas=3
  - platformdirs=4
  - pooch=1
  - pyarrow>=17
  - pydantic=2
  - pytorch>=2.6
  - pyyaml=6
  - requests=2
  - scikit-learn=1
  - scipy=1
  - threadpoolctl=3
