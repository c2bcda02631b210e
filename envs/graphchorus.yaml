# What jobs run in under `--sdm conda`, on CPUs. Its versions then stand in their keys.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - gensim=4.4.0
  - jinja2=3.1
  - lightgbm=4.7.0=cpu_*
  - matplotlib-base=3.11.2
  - networkx=3.6.1
  - numba=0.68.0
  - numpy=2.4.6
  - openpyxl=3.1.5
  - pandas=3.0.6
  - platformdirs=4
  - pooch=1
  - pyarrow=25.0.0
  - pydantic=2
  - pytorch=2.14.1=cpu_*
  - pytorch_geometric=2.7.0
  - pyyaml=6
  - requests=2
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - threadpoolctl=3
  - tqdm=4
  - urllib3=2
  # The extra `text`. conda-forge's builds are too old: they run code that a model's folder names.
  - pip
  - pip:
      - sentence-transformers==6.3.0
