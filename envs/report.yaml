# For the rules that write tables and figures.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - matplotlib-base=3
  - numpy=2
  - pandas=3
  - pyarrow>=17
  - pydantic=2
  - scipy=1
