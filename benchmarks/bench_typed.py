"""The default chorus on the published splits of knowledge graphs, and PyKEEN beside it.

Run as `python -m benchmarks.bench_typed [graph ... | pykeen]`. PyKEEN is no dependency: install it
for that part, which is otherwise skipped.
"""

import subprocess
import sys
import time
import warnings
from dataclasses import replace
from importlib.util import find_spec

import numpy as np

import graphchorus
from benchmarks.measuring import peak_gb
from graphchorus.evaluation.filtered import filtered_ranks
from graphchorus.graph.graph import STRUCTURE, TEST
from graphchorus.graph.triples import as_answers, queries_of, triples_of, without_triples
from graphchorus.methods.answering import blocks
from graphchorus.methods.base import Context
from graphchorus.methods.scorers.complex import Complex
from graphchorus.methods.scorers.relation_frequency import RelationFrequency
from graphchorus.tasks.links.filtered import true_answers

TARGETS = {
    "umls": (0.975, 1),
    "kinships": (0.93, 1),
    "codex_s": (0.485, 5),
    "fb15k_237": (0.4, 30),
    "wn18rr": (0.535, 15),
    "fb237_v1": (0.53, 1),
    "wn18rr_v1": (0.73, 1),
    "hetionet": (0.52, 1),
}
"""The filtered MRR to reach, within so many CPU minutes."""


def published_split(name):
    focus = {"relations": ["treats"]} if name == "hetionet" else {}
    results = graphchorus.evaluate(graphchorus.read_graph(builtin=name), seeds=1, **focus)
    scores = results.ranking.set_index(["method", "metric"])[["mean", "low", "high"]]
    print(f"\n{name}\n{scores.unstack(sort=False).round(4).to_string()}")
    print(results.weights[["member", "weight"]].round(3).to_string(index=False))
    print(f"CPU seconds: {results.costs.set_index('method')['cpu_seconds'].round(1).to_dict()}")
    if not focus:
        return scores["mean"]["chorus", "filtered_mrr"]
    # Hetionet's protocol asks only for the diseases of a compound.
    of_targets = results.relations.set_index("method")["of_targets"]
    print(f"MRR of the targets: {of_targets.round(4).to_dict()}")
    return of_targets["chorus"]


def new_entities(name):
    """Learn from one graph's training and validation triples, and answer on the other."""
    first, second = (graphchorus.read_graph(builtin=own) for own in (name, f"{name}_ind"))
    model = graphchorus.fit(hiding(first, first.public_links[first.public_links[:, 0] == TEST, 2:]))
    with warnings.catch_warnings(action="ignore"):
        model = model.with_graph(hiding(second, second.public_links[:, 2:]))
    hidden = second.public_links[:, 2:].astype(np.int64)
    hidden[:, 2] = [
        model.graph.relation_names.index(second.relation_names[r]) for r in hidden[:, 2]
    ]
    graph, fit = model.structure, model.current[0]
    ranks = ranks_of(graph, hidden, hidden, lambda queries: fit.answer(graph, queries).table)
    merits = (1 / ranks).reshape(2, -1).mean(axis=0)
    margin = 1.96 * merits.std(ddof=1) / np.sqrt(len(merits))
    print(f"\n{name}: MRR {merits.mean():.4f} ± {margin:.4f}, Hits@10 {np.mean(ranks <= 10):.4f}")
    return merits.mean()


def hiding(graph, triples):
    visible = without_triples(graph, triples)
    return replace(graph, public_links=None, **{name: getattr(visible, name) for name in STRUCTURE})


def ranks_of(visible, triples, hidden, table_of):
    """Among all nodes, the query's own included."""
    asked, true = as_answers(visible, triples), true_answers(visible, hidden)
    (queries, places), ranks, start = queries_of(visible, asked), np.empty(len(asked)), 0
    for block in blocks(visible, queries):
        rows = np.flatnonzero((start <= places) & (places < start + len(block)))
        cells = places[rows] - start, asked[rows, 2]
        ranks[rows] = filtered_ranks(table_of(block), cells, true.cells(block))
        start += len(block)
    return ranks


def beside_pykeen():
    """Its evaluator on our scores, with ties and without; and an epoch of the same model."""
    import torch
    from pykeen.evaluation import RankBasedEvaluator
    from pykeen.evaluation.evaluator import create_sparse_positive_filter_, filter_scores_

    torch.set_num_threads(1)
    whole = graphchorus.read_graph(builtin="codex_s")
    hidden = whole.public_links[:, 2:].astype(np.int64)
    graph, test = without_triples(whole, hidden), hidden[whole.public_links[:, 0] == TEST]
    every, batch = (torch.from_numpy(x[:, [0, 2, 1]]) for x in (triples_of(whole), test))
    missed = {}
    for method in (RelationFrequency(), Complex(epochs=1)):
        model = method.fit(graph, context := Context(np.random.default_rng(0)))

        def table_of(queries, method=method, model=model, context=context):
            return method.answer(graph, model, queries, context).table

        evaluator = RankBasedEvaluator(clear_on_finalize=False)
        sides = zip((("tail", 2), ("head", 0)), np.split(as_answers(graph, test), 2), strict=True)
        for (side, column), asked in sides:
            scores = torch.from_numpy(np.vstack([*map(table_of, blocks(graph, asked[:, :2]))]))
            cells = torch.arange(len(batch)), batch[:, column]
            own = scores[cells]
            filter_scores_(scores, create_sparse_positive_filter_(batch, every, None, column)[0])
            scores[cells] = own
            evaluator.process_scores_(batch, side, scores, own[:, None])
        theirs = np.concatenate(
            [x for side in ("tail", "head") for x in evaluator.ranks[side, "realistic"]]
        )
        differing = np.count_nonzero(theirs != ranks_of(graph, test, hidden, table_of))
        print(f"{method.name()}: {differing} of {len(theirs):,} ranks differ from PyKEEN's")
        missed[f"the ranks of {method.name()}"] = differing > 0
    return missed | {"the speed of an epoch": epoch_ratio(graph) < 2}


def epoch_ratio(graph):
    """128 complex dimensions, reciprocal relations, batches of 500, Adagrad, on one thread."""
    import torch
    from pykeen.models import ComplEx
    from pykeen.training import LCWATrainingLoop, SLCWATrainingLoop
    from pykeen.triples import CoreTriplesFactory

    def seconds(train):
        started = time.process_time()
        train(1)
        once = time.process_time()
        train(3)
        return (time.process_time() - 2 * once + started) / 2

    def theirs(loop, **keys):
        triples = torch.from_numpy(triples_of(graph)[:, [0, 2, 1]])
        factory = CoreTriplesFactory.create(triples, graph.n_nodes, create_inverse_triples=True)

        def train(epochs):
            model = ComplEx(
                triples_factory=factory, embedding_dim=128, loss="crossentropy", random_seed=0
            )
            training = loop(
                model=model,
                triples_factory=factory,
                optimizer="adagrad",
                automatic_memory_optimization=False,
                **keys,
            )
            training.train(
                factory, num_epochs=epochs, batch_size=500, use_tqdm=False, pin_memory=False
            )

        return seconds(train)

    def ours(**keys):
        return seconds(
            lambda n: Complex(epochs=n, **keys).fit(graph, Context(np.random.default_rng(0)))
        )

    found = {
        "ours": ours(),
        "ours, full softmax": ours(negatives=graph.n_nodes),
        "PyKEEN, full softmax over distinct queries": theirs(LCWATrainingLoop),
        "PyKEEN, 32 negatives": theirs(
            SLCWATrainingLoop, negative_sampler_kwargs={"num_negs_per_pos": 32}
        ),
    }
    print("CPU seconds for an epoch of CoDEx-S:", {name: round(x, 2) for name, x in found.items()})
    return min(x for name, x in found.items() if name.startswith("PyKEEN")) / found["ours"]


def main(names):
    if len(names) != 1:
        runs = (
            subprocess.run([sys.executable, "-m", __spec__.name, name], check=False)
            for name in names or [*TARGETS, "pykeen"]
        )
        sys.exit(max(run.returncode for run in runs))
    (name,), started = names, time.process_time()
    if name == "pykeen":
        missed = beside_pykeen() if find_spec("pykeen") else {}
    else:
        mrr = (new_entities if name.endswith("_v1") else published_split)(name)
        minutes, (least, most) = (time.process_time() - started) / 60, TARGETS[name]
        print(
            f"{name}: MRR {mrr:.4f} for {least}; {minutes:.1f} CPU minutes for {most}; "
            f"{peak_gb():.1f} GB"
        )
        missed = {"accuracy": mrr < least, "time": minutes > most}
    if failures := [what for what, failed in missed.items() if failed]:
        sys.exit(f"{name} missed: {', '.join(failures)}")


if __name__ == "__main__":
    main(sys.argv[1:])
