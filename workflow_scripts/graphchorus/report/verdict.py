"""The verdict in plain words: who wins, and whether that means anything."""

from collections.abc import Iterator
from math import isnan
from typing import Literal, NamedTuple

from graphchorus.evaluation.lists import Backtest
from graphchorus.report.results import Lead, Results
from graphchorus.report.wording import between, count, gap, listing, points

CONTROL_MEANINGS = {
    "random": "chance",
    "majority": "always guessing the commonest class",
    "preferential_attachment": "degree alone",
    "popularity": "the best-linked targets for everyone",
    "recent_activity": "linking the most active nodes",
    "edge_bank": "it happened before",
    "relation_frequency": "each relation's commonest answers",
    "reciprocity": "returning a link",
    "features_only": "the features without the graph",
    "label_propagation": "the neighbours' labels without learning",
    "degree": "degree alone",
    "random_walk": "closeness to the known members",
    "mean": "always guessing the mean",
}
MATCHED = "auc_degree_matched"
SLIGHT_GAP, WIDE_GAP = 0.001, 0.02
MOSTLY_BRIDGES = 0.9
VERBS = {
    "worse": "loses to",
    "tie": "cannot be told apart from",
    "untested": "is untested against",
    "better": "beats",
}
MORE_SEEDS = (
    "A random fit differs from seed to seed, and so few seeds cannot show by how much. "
    "For a verdict, give the experiment `seeds: 3` or more, as `effort: standard` does."
)


class Verdict(NamedTuple):
    kind: Literal["win", "tie", "doubt"]
    headline: str
    reasons: list[str]


def verdict(results: Results) -> Verdict:
    """The comparison's, unless its scores are no guide to real links."""
    kind, headline, reasons = _of_the_comparison(results)
    backtest = results.predictor and results.predictor.backtest
    cut_apart = results.cut_off > MOSTLY_BRIDGES and not results.comparison.on_seen_edges
    artefact = [
        f"Hiding links cuts this graph apart: {results.cut_off:.0%} of the test links join parts "
        "that nothing visible connects. A method can score high by finding those parts."
    ] * cut_apart
    if backtest and not backtest.better_than_guessing:
        headline = f"The links that {results.winner} lists are no better than guesses."
        return Verdict("doubt", headline, [_backtested(backtest), *artefact, *reasons])
    if backtest:
        return Verdict(kind, headline, [*reasons, _backtested(backtest), *artefact])
    if cut_apart:
        return Verdict("doubt", "These scores may only measure the split.", artefact + reasons)
    return Verdict(kind, headline, reasons)


def _backtested(backtest: Backtest) -> str:
    if backtest.cuts:
        whose = "the sources'" if backtest.by_source else "its"
        return (
            f"Made at {count(backtest.cuts, 'earlier cut')} in time, {whose} top {backtest.depth} "
            f"held on average {backtest.hits:,.1f} of the new links that followed; guessing gets "
            f"{backtest.guessed:,.2f}."
        )
    if backtest.by_source:
        return (
            f"When a tenth of each source's links was hidden, the sources' top {backtest.depth} "
            f"held {backtest.hits:,.1f} of them; guessing gets {backtest.guessed:,.1f}."
        )
    return (
        f"When a tenth of the links was hidden, the top {backtest.depth} of its list held "
        f"{backtest.hits:.1f} of them; guessing gets {backtest.guessed:.2g}."
    )


def _of_the_comparison(results: Results) -> Verdict:
    winner = results.winner
    if isnan(results.score(winner).mean):
        return Verdict("doubt", f"No verdict: {results.metric} is undefined on this test set.", [])
    outcomes = _by_outcome(results, winner, _contenders(results))
    reasons = [*_standing(results, outcomes), *_against_controls(results), *_degree(results)]
    reasons += [_ensemble(results, ensemble) for ensemble in results.compared_ensembles()]
    if unsettled := results.unsettled():
        seeds = "One seed" if len(results.splits) == 1 else "Two seeds"
        headline = f"{seeds} cannot separate {winner} from {_others(unsettled)}."
        return Verdict("doubt", headline, [MORE_SEEDS, *reasons])
    if not any(_beats_the_controls(results, method) for method in _contenders(results)):
        return Verdict("doubt", f"Nothing beats the controls{_though(results)}.", reasons)
    if better := outcomes["worse"]:
        pick = f"{winner} predicts" if results.predictor else f"Validation picks {winner}"
        headline = f"{pick}, but on test data it loses to {listing(better)}."
        return Verdict("doubt", headline, reasons)
    if not _beats_the_controls(results, winner):
        return Verdict("doubt", f"The pick, {winner}, does not beat the controls.", reasons)
    if tied := outcomes["tie"]:
        return Verdict("tie", f"No clear winner: {winner} ties with {_others(tied)}.", reasons)
    if not outcomes["better"]:
        alone = "beats the controls" if _controls(results) else "is the only method here"
        return Verdict("win", f"{winner} {alone}.", reasons)
    return Verdict("win", f"{winner} wins.", reasons)


def standing(results: Results, method: str) -> str:
    """A method's place against the winner, for a table."""
    if method == results.winner:
        return "picked"
    outcome = results.lead(method, results.winner).outcome
    return {"tie": "ties", "worse": "loses"}.get(outcome, outcome)


def _others(methods: list[str]) -> str:
    return listing(methods) if len(methods) < 4 else count(len(methods), "other method")


def _though(results: Results) -> str:
    """A method may have learned much, and still no more than a strong control."""
    winner, controls = results.winner, _controls(results)
    if not (beaten := _by_outcome(results, winner, controls)["better"]):
        return ""
    others = [control for control in controls if control not in beaten]
    return f": {winner} beats {listing(beaten)}, but not {listing(others, 'or')}"


def _standing(results: Results, outcomes: dict[str, list[str]]) -> Iterator[str]:
    winner, (mean, low, high) = results.winner, results.score(results.winner)
    interval = f" (95% interval {between(low, high)})" * (low != high)
    scored = f"{points(mean)} {results.metric} on test data{interval}"
    if (base_rate := results.guessing(results.metric)) is not None:
        scored += f", against a base rate of {points(base_rate)}"
    if predictor := results.predictor:
        yield f"{predictor.name} makes the predictions: {predictor.reason}. It scores {scored}."
    elif not any(outcomes.values()):
        yield f"{winner} scores {scored}."
    elif results.validated:
        among = "" if _contenders(results)[0] == winner else " among the listed methods"
        yield f"Validation picks {winner}{among}. It scores {scored}."
    else:
        yield (
            f"With no validation data to pick by, {winner} scores highest of the listed methods, "
            f"controls aside: {scored}."
        )
    for outcome, verb in VERBS.items():
        if others := outcomes[outcome]:
            leads = [results.lead(winner, other).difference for other in others]
            yield f"It {verb} {listing(others)}{_margins(outcome, leads)}."


def _margins(outcome: str, leads: list[float]) -> str:
    if outcome == "untested":
        return ""
    if outcome == "tie":
        # On a small test set even a wide gap may be luck, and should not pass for equality.
        wide = f", though it leads by up to {gap(max(leads))} points: more seeds or data might tell"
        return wide if max(leads) > WIDE_GAP else ""
    least, most = gap(min(map(abs, leads))), gap(max(map(abs, leads)))
    return f", by {least if least == most else f'{least} to {most}'} points"


def _against_controls(results: Results) -> Iterator[str]:
    winner, controls = results.winner, _controls(results)
    if not controls:
        if winner not in results.comparison.controls:
            yield "No control was run, so nothing shows how much of that score is easy to get."
        return

    def described(names: list[str]) -> str:
        return listing([_control(results, name) for name in names])

    found = _by_outcome(results, winner, controls)
    if found["better"] == controls:
        yield f"It beats every control: {described(controls)}."
        return
    verbs = VERBS | {"better": "does beat"}
    clauses = [f"{verb} {described(found[key])}" for key, verb in verbs.items() if found[key]]
    yield f"Of the controls, it {'; it '.join(clauses)}."


def _control(results: Results, name: str) -> str:
    meaning = CONTROL_MEANINGS.get(results.comparison.measured[name], "a control")
    return f"{name} ({meaning}: {points(results.score(name).mean)})"


def _degree(results: Results) -> Iterator[str]:
    """Whether the winner's score is more than a liking for well-connected nodes."""
    comparison, winner = results.comparison, results.winner
    if MATCHED not in comparison.metrics or winner in comparison.controls:
        return
    mean, low, high = results.score(winner, MATCHED)
    by_degree = comparison.named("preferential_attachment")
    # A hub may have no equal to be matched with, and then degree keeps some of its worth.
    beyond = low > 0.5 and (not by_degree or results.lead(winner, by_degree, MATCHED).low > 0)
    evidence = (
        f"against non-edges of the same degrees, its auc is {points(mean)} ({between(low, high)})"
    )
    if by_degree:
        evidence += f", and {by_degree}'s {points(results.score(by_degree, MATCHED).mean)}"
    if beyond:
        yield f"Degree alone does not explain the score: {evidence}."
    elif "auc" not in comparison.metrics or results.score(winner, "auc").low > 0.5:
        yield f"Degree alone may explain the score: {evidence}."


def _ensemble(results: Results, ensemble: str) -> str:
    member = results.pick([*results.comparison.members[ensemble]])
    lead = results.lead(ensemble, member)
    opening, verb = {
        "better": (f"{ensemble} earned its cost", "beats"),
        "tie": (f"{ensemble} did not clearly earn its cost", "ties with"),
        "worse": (f"{ensemble} did not earn its cost", "loses to"),
        "untested": (f"{ensemble} may or may not have earned its cost", VERBS["untested"]),
    }[lead.outcome]
    if lead.outcome == "better" and lead.difference < SLIGHT_GAP:
        # A large test set makes even a negligible lead certain.
        opening, verb = f"{ensemble} hardly earned its cost", "barely beats"
    which = "the member that validation picks" if results.validated else "its best member"
    whole, part = results.cost(ensemble), results.cost(member)
    price = ""
    if whole and part and part.cpu_seconds:
        price = f", for {whole.cpu_seconds / part.cpu_seconds:.1f} times the CPU time"
    return f"{opening}: it {verb} {member}, {which} ({_signed(lead)}){price}."


def _signed(lead: Lead) -> str:
    sign = "+" * (lead.difference > 0)
    interval = f", interval {gap(lead.low)} to {gap(lead.high)}" * (lead.outcome != "untested")
    return f"{sign}{gap(lead.difference)} points{interval}"


def _beats_the_controls(results: Results, method: str) -> bool:
    return all(results.lead(method, each).outcome == "better" for each in _controls(results))


def _contenders(results: Results) -> list[str]:
    """The methods that are no controls, best first; or the controls, if only they are listed."""
    controls = _controls(results)
    return [method for method in results.ranking if method not in controls]


def _controls(results: Results) -> list[str]:
    controls = results.comparison.controls
    return [] if results.winner in controls else [m for m in results.ranking if m in controls]


def _by_outcome(results: Results, method: str, others: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {outcome: [] for outcome in VERBS}
    for other in others:
        if other != method:
            found[results.lead(method, other).outcome].append(other)
    return found
