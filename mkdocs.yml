# `make docs` builds the site. Its pages keep their paths in the repository (see docs/site/hooks.py).
site_name: graphchorus
strict: true
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false  # it would be fetched from another site
  navigation_depth: 2
extra_css: [docs/site/style.css]
hooks: [docs/site/hooks.py]
watch: [README.md, CHANGELOG.md]
markdown_extensions:
  - toc: {permalink: true}
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
not_in_nav: |
  /config/
  /reports/

nav:
  - Overview: README.md
  - Tutorial: docs/tutorial.md
  - How to:
      - docs/missing-links.md
      - docs/forecasts.md
      - docs/recommendations.md
      - docs/knowledge-graphs.md
      - docs/labels.md
      - docs/rare-classes.md
      - docs/numbers.md
      - docs/new-nodes.md
      - docs/own-methods.md
      - docs/cluster.md
  - Reference:
      - docs/your-data.md
      - docs/text.md
      - Built-in datasets: docs/datasets.md
      - docs/commands.md
      - docs/config.md
      - Settings: docs/settings.md
      - docs/library.md
      - docs/results.md
      - docs/predictions.md
      - docs/models.md
      - docs/protocol.md
      - docs/statistics.md
      - Methods: docs/methods.md
      - docs/chorus.md
      - docs/boosted-pairs.md
      - docs/chorus-labels.md
      - docs/method-interface.md
      - docs/runs.md
      - docs/systems.md
  - Measurements:
      - docs/measurements.md
      - docs/speed.md
      - docs/scale.md
      - docs/timings.md
  - The five papers:
      - Their claims: docs/claims.md
      - docs/ensembles.md
      - docs/subgraphs.md
      - docs/structure.md
      - docs/edges.md
      - docs/sampling.md
  - The project:
      - docs/contributing.md
      - docs/architecture.md
      - CHANGELOG.md
