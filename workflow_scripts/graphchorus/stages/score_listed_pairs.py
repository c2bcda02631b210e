"""Write the user's own pairs with their scores, in the order of the user's file."""

from graphchorus.files import load_arrays, load_json, save_json
from graphchorus.report.links import described_pairs
from graphchorus.report.tables import save_table
from graphchorus.stages.predict_links import load_whole_graph
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    graph = load_whole_graph(work)
    pairs = load_arrays(work.inputs["pairs"])["pairs"]
    scores = load_arrays(work.inputs["scores"])["scores"]
    table = described_pairs(graph, pairs, score=scores, known_link=graph.network.has_edges(pairs))
    save_table(work.folder / "scored_pairs", table)
    winner = load_json(work.inputs["choice"])["winner"]
    note = f"`scored_pairs.csv` has your {len(pairs):,} pairs, scored by {winner}."
    save_json(work.folder / "notes.json", {"notes": [note]})
