"""Write the user's own pairs with their scores, in the order of the user's file."""

from graphchorus.common.files import load_arrays, load_json, save_json
from graphchorus.io.tables import save_table
from graphchorus.stages.work import Work
from graphchorus.tasks.links.predict import load_whole_graph
from graphchorus.tasks.links.tables import described_pairs


def run(work: Work) -> None:
    graph = load_whole_graph(work)
    pairs = load_arrays(work.inputs["pairs"])["pairs"]
    scores = load_arrays(work.inputs["scores"])["scores"]
    table = described_pairs(graph, pairs, score=scores, known_link=graph.has_edges(pairs))
    save_table(work.folder / "scored_pairs", table)
    winner = load_json(work.inputs["choice"])["winner"]
    note = f"`scored_pairs.csv` has your {len(pairs):,} pairs, scored by {winner}."
    save_json(work.folder / "notes.json", {"notes": [note]})
