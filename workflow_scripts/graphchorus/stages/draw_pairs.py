"""Draw one set of pairs to score, and save them apart from their answers."""

from graphchorus.data.network import Network
from graphchorus.data.splits.links import View
from graphchorus.data.splits.questions import draw_questions, mark_candidates
from graphchorus.files import load_arrays, save_arrays
from graphchorus.seeding import generator
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    kind, part, seed = (work.settings[key] for key in ("kind", "part", "seed"))
    truth = load_arrays(work.inputs["truth"])
    view = View.from_truth(Network.load(work.inputs["visible"]), truth, part)
    if kind == "candidates":
        pairs, answers = mark_candidates(load_arrays(work.inputs["candidates"])["pairs"], view)
    else:
        rng = generator(seed, f"{kind} {part} pairs")
        whole = Network.load(work.inputs["whole"])
        pairs, answers = draw_questions(kind, whole, view, rng)
    save_arrays(work.folder / "pairs.npz", {"pairs": pairs})
    save_arrays(work.folder / "answers.npz", answers)
