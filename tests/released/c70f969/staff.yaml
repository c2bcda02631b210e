datasets:
  staff: {edges: links.csv, nodes: people.csv, label: team}
methods:
  small: {method: deepwalk, dimensions: 4}
experiments:
  links: {task: links, methods: [resource_allocation, jaccard], metrics: [auc, mrr], seeds: 2}
  nodes: {task: nodes, methods: [majority, small], seeds: 1}
predict: {top: 5, per_node: 1}
