"""Write the likeliest missing links, overall and for each node."""

from dataclasses import replace

import numpy as np

from graphchorus.common.files import load_arrays, load_json, save_json
from graphchorus.common.seeding import generator
from graphchorus.evaluation.lists import Backtest, backtest_precision, hits_by_rank
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import count_non_edges
from graphchorus.io.tables import save_table
from graphchorus.stages.work import Work
from graphchorus.tasks.links.tables import Ranking, agrees, links_by_node, top_links


def run(work: Work) -> None:
    graph = load_whole_graph(work)
    pairs = load_arrays(work.inputs["candidates"])["pairs"]
    scored, choice = load_arrays(work.inputs["scores"]), load_json(work.inputs["choice"])
    scores, members = scored["scores"], work.settings["members"].get(choice["winner"], [])
    answers = {k: load_arrays(path) for k, path in work.inputs_under("answers").items()}
    backtests = [
        hits_by_rank(answer["hidden"], load_arrays(work.inputs[f"scores/{k}"])["scores"])
        for k, answer in answers.items()
    ]
    order = np.lexsort([generator(0, "ties").random(len(scores)), -scores])
    agreement = {name: agrees(scored["members"][k, order]) for k, name in enumerate(members)}
    precision = backtest_precision(backtests, len(order))
    ranking = Ranking(pairs[order], scores[order], precision, agreement)

    wanted = np.arange(len(graph.ids))
    if "only_nodes" in work.inputs:
        wanted = load_arrays(work.inputs["only_nodes"])["only_nodes"]
    top = top_links(graph, ranking, wanted, work.settings["top"])
    by_node = links_by_node(graph, ranking, wanted, work.settings["per_node"])
    save_table(work.folder / "predicted_links", top)
    save_table(work.folder / "links_by_node", by_node)

    recall = np.mean([answer["hidden"].sum() / answer["held_out"] for answer in answers.values()])
    unlinked = count_non_edges(graph, graph.degrees > 0)
    chances = [float(a["held_out"] / (unlinked + a["held_out"])) for a in answers.values()]
    notes = [
        f"`predicted_links.csv` lists {len(top):,} of {len(pairs):,} candidate links, scored by "
        f"{choice['winner']}: {choice['reason']}."
    ]
    if members:
        weights = sorted(zip(scored["weights"], members, strict=True), key=lambda each: -each[0])
        shares = ", ".join(f"{name} {weight:.0%}" for weight, name in weights if weight >= 0.005)
        notes.append(f"For the top of the list, its weights are: {shares}.")
    if len(top):
        notes.append(
            f"When a tenth of the known links was hidden, the candidates held {recall:.0%} of "
            f"them, and {top['backtest_precision'].iloc[-1]:.0%} of the top "
            f"{top['rank'].iloc[-1]:,} were hidden links."
        )
    else:
        notes.append("No node asked about is within three steps of one that it is not linked to.")
    found = {"notes": notes, "backtest": Backtest.of(backtests, chances)}
    save_json(work.folder / "notes.json", choice | found)


def load_whole_graph(work: Work) -> Graph:
    """The graph's ids and names, with every link that the final view sees."""
    whole = Graph.load(work.inputs["whole"])
    return replace(Graph.load(work.inputs["graph"].parent), graph=whole)
