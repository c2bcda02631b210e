"""Draw one set of pairs to score, and save them apart from their answers."""

from graphchorus.common.files import load_arrays, save_arrays
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.stages.work import Work
from graphchorus.tasks.links.eval_pairs import draw_eval_pairs, mark_candidates
from graphchorus.tasks.links.splits import View


def run(work: Work) -> None:
    kind, part, seed = (work.settings[key] for key in ("kind", "part", "seed"))
    truth = load_arrays(work.inputs["truth"])
    view = View.from_truth(Graph.load(work.inputs["visible"]), truth, part)
    if kind == "candidates":
        pairs, answers = mark_candidates(load_arrays(work.inputs["candidates"])["pairs"], view)
    else:
        rng = generator(seed, f"{kind} {part} pairs")
        whole = Graph.load(work.inputs["whole"])
        pairs, answers = draw_eval_pairs(kind, whole, view, rng)
    save_arrays(work.folder / "pairs.npz", {"pairs": pairs})
    save_arrays(work.folder / "answers.npz", answers)
