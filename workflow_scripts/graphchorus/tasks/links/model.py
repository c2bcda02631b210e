"""A fitted model of links."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.common.errors import InputError, suggest
from graphchorus.common.progress_bar import progress_bar
from graphchorus.common.seeding import generator
from graphchorus.common.threads import single_threaded
from graphchorus.evaluation.lists import precision_by_rank
from graphchorus.graph.ends import source_first
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.preparations.candidates import are_listable, proposed
from graphchorus.methods.preparations.known_links import heaviest_links, known_links
from graphchorus.methods.preparations.triple_candidates import TripleCandidates
from graphchorus.tasks.base.config import PredictConfig
from graphchorus.tasks.base.model import Questions
from graphchorus.tasks.base.pairs import PairModel
from graphchorus.tasks.links.ranking import Ranking

if TYPE_CHECKING:
    import pandas as pd

REPEATS = "repeats."
"""Among a forecast's answers, the prefix of the ranking of its known links."""
MOST_ADDED = 2000
"""A node with too few candidates is also paired with this many of the best-connected nodes."""


class LinkModel(PairModel):
    """Its answers are a `Ranking`, and its first fits the scorer and the proposer of candidates.

    On a timed graph, the two that `scores_in_time` takes follow.
    """

    def top_links(
        self, top: int = 100, repeats: bool = False, relation: Any = None
    ) -> pd.DataFrame:
        """The table of `predicted_links.csv`. After `fit`, the first list runs the backtests.

        On a typed graph, `relation` keeps the rows of one relation, or of several.
        """
        from graphchorus.tasks.links.tables import top_links

        config, wanted = (
            PredictConfig.parse({"top": top, "repeats": repeats}),
            self._relations(relation),
        )
        for other in sorted({*wanted} - {*self._focus}) if self._focus else ():
            raise InputError(
                f"relation: the fit's `relations` left {self.graph.relation_names[other]!r} out of "
                "this list. Ask `links_for` about it, or fit again."
            )
        ranking = self._ranking
        if config.repeats:
            ranking = ranking.including(self._known, self.scores_of(self._known))
        if len(wanted):
            ranking = ranking.of_relations(wanted)
        return top_links(
            self.graph, ranking, self.members, config.top, None, config.repeats, self._rules
        )

    def rules(self, per_relation: int = 5) -> pd.DataFrame:
        """The table of `rules.csv`: each relation's surest rules that follow a path."""
        from graphchorus.tasks.links.reasons import best_rules

        if not self._rules:
            raise InputError(
                "rules: this model was fitted without relations, which need `relation`."
            )
        return best_rules(self.graph, self._rules, self._focus, per_relation)

    def repeat_links(self, top: int = 100) -> pd.DataFrame:
        """The table of `repeat_links.csv`: the known links likeliest to occur again."""
        from graphchorus.tasks.links.tables import repeat_links

        config = PredictConfig.parse({"top": top})
        if not self.graph.forecasts:
            raise InputError("repeat_links: this model makes no forecast, which needs `time`.")
        ranking = Ranking.stored(self.answers(), REPEATS)
        if self.newer:
            large = getattr(self.fits[1].method, "large", False) and not self._rules
            ranking = self._anew(ranking, heaviest_links(self.graph) if large else self._known)
        return repeat_links(self.graph, ranking, config.top, None, self._rules)

    @property
    def outlook(self) -> str | None:
        """How far a forecast looks ahead, in a sentence."""
        from graphchorus.tasks.links.forecast import outlook

        return outlook(self.graph) if self.graph.forecasts else None

    def links_for(
        self,
        nodes: Any,
        top: int = 20,
        direction: Literal["out", "in"] = "out",
        repeats: bool = False,
        relation: Any = None,
    ) -> pd.DataFrame:
        """Each node's likeliest new links. With `direction="in"` it stands in `target`.

        With `repeats`, its known links compete too. On a typed graph, `relation` names the one, or
        the several, to ask about.
        """
        from graphchorus.tasks.links.tables import described_pairs

        config, graph = PredictConfig.parse({"top": top, "repeats": repeats}), self.graph
        if direction not in ("out", "in"):
            raise InputError(f"direction: got {direction!r}. Choose from: out, in.")
        asked = self._asked(nodes, inward := direction == "in")
        if len(wanted := self._relations(relation)) or self._rules:
            owners, links, scores = self._triples_of(asked, wanted, config, inward)
            rows = self._fitted_ranking.rows_at(scores)
        else:
            owners, others, scores, rows = self._links_of(asked, config, inward)
            links = np.column_stack([asked[owners], others])[:, :: -1 if inward else 1]
        order = np.lexsort([-scores, owners])
        ranks = np.arange(len(order)) - np.searchsorted(owners[order], owners[order]) + 1
        order, ranks = order[ranks <= config.top], ranks[ranks <= config.top]
        pairs = links[order]
        columns: dict[str, Any] = self._fitted_ranking.trust(rows[order])
        if config.repeats:
            known = graph.has_edges(source_first(graph, pairs))
            columns = {k: np.where(known, np.nan, x) for k, x in columns.items()} | {
                "known_link": known
            }
        table = described_pairs(graph, pairs, self._rules, score=scores[order], **columns)
        table.insert(1, "rank", ranks)
        return table

    def score_pairs(self, pairs: Iterable[Sequence[Any]] | pd.DataFrame) -> pd.DataFrame:
        """The pairs in their order, as `source` and `target`, with `score`: higher is likelier.

        With a column `time`, each is scored from the events strictly before its own. On a typed
        graph, a pair without a `relation` gets the score of its likeliest.
        """
        table, links = self.numbered(pairs)
        read = self.fitted_graph.receipt.get("edges", {}).get("columns", {}).get("relation")
        for title in [title for title in ("relation", read) if self._rules and title in table][:1]:
            links = np.column_stack([links, self._relations(table[title])])
        from graphchorus.io.reading.lists import times_of

        times = times_of(table, self.fitted_graph) if self._timed else None
        return table.assign(score=self.scores_of(links, times))

    def tables(self, questions: Questions) -> dict[str, pd.DataFrame]:
        tables, top = {}, dict[str, Any](repeats=questions.repeats)
        top["relation"] = questions.relations or None
        if questions.top is not None:
            top["top"] = questions.top
        if questions.nodes:
            asked = questions.nodes
            tables["links_by_node"] = self.links_for(asked, direction=questions.direction, **top)
        if questions.pairs:
            from graphchorus.io.reading.lists import read_questions

            tables["scored_pairs"] = self.scored_pairs(read_questions(questions.pairs, self.graph))
        if not tables and self.graph.forecasts and questions.all_tables:
            tables["predicted_links"] = self.top_links(**top)
            tables["repeat_links"] = self.repeat_links(top.get("top", 100))
        return tables or {"predicted_links": self.top_links(**top)}

    def scored_pairs(self, listed: Arrays) -> pd.DataFrame:
        """The table of `scored_pairs.csv`, from what `read_questions` gives."""
        from graphchorus.tasks.links.tables import as_of, described_pairs

        pairs, times = listed["pairs"], listed.get("times") if self._timed else None
        found = {"score": self.scores_of(pairs, times), "known_link": self.graph.has_edges(pairs)}
        table = described_pairs(self.graph, pairs, self._rules, **found)
        return table if times is None else as_of(table, self.graph, listed)

    def warm_up(self) -> None:
        if not self.newer and not self._rules and len(sources := self._fitted_ranking.sources):
            self.links_for([self.graph.ids[sources[0]]], top=1)

    def scores_of(self, pairs: Ints, times: Floats | None = None) -> Floats:
        """Of pairs of node numbers."""
        sides = self.graph.sides
        if sides is not None and (same := sides[pairs[:, 0]] == sides[pairs[:, 1]]).any():
            first, second = (self.graph.ids[node] for node in pairs[same][0])
            raise InputError(f"pairs: {first!r} and {second!r} are on the same side.")
        pairs = source_first(self.graph, pairs)
        if times is not None:
            from graphchorus.tasks.links.in_time import scores_in_time

            scores = scores_in_time(self, self.fits[2], self.fits[3], pairs, times)
            if pairs.shape[1] == 3 and self.fits[0].method.asks_members:
                from graphchorus.methods.ranker.triples_in_time import log_relation_shares

                return scores + log_relation_shares(self.structure, pairs, times)
            return scores
        return self.current[0].score(self.structure, pairs, self.device)["scores"]

    @cached_property
    def current(self) -> Sequence[Fitted]:
        return self.carried(self.fits[:2])

    @property
    def _timed(self) -> bool:
        return len(self.fits) > 2 and self.graph.timed

    @property
    def _rules(self) -> Fitted | None:
        """On a typed graph, those that propose and explain its links."""
        typed = isinstance(self.fits[1].method, TripleCandidates)
        return self.current[1].inputs["retriever_0"] if typed else None

    @property
    def _focus(self) -> tuple[int, ...]:
        """The `relations` of the fit."""
        return getattr(self.fits[1].method, "relations", ())

    @cached_property
    def _known(self) -> Pairs:
        return known_links(self.graph, self._focus if self._rules else None)

    def _relations(self, names: Any) -> Ints:
        """The numbers of one name or of several."""
        if names is None:
            return np.empty(0, np.int64)
        if not self._rules:
            raise InputError("relation: this model was fitted without relations. Leave it out.")
        numbers = {name: k for k, name in enumerate(self.graph.relation_names)}
        several = isinstance(names, Iterable) and not isinstance(names, str)
        texts = [str(name).strip() for name in (names if several else [names])]
        for text in (text for text in texts if text not in numbers):
            raise InputError(f"The graph has no relation {text!r}. {suggest(text, numbers)}")
        return np.array([numbers[text] for text in texts], np.int64)

    def _triples_of(
        self, asked: Ints, relations: Ints, config: PredictConfig, inward: bool
    ) -> tuple[Ints, Pairs, Floats]:
        """Each triple's place in `asked`, the triple, and its score."""
        from graphchorus.tasks.links.triple_lists import best_answers

        usual = self._focus or range(len(self.graph.relation_names))
        kinds = 2 * np.unique(relations if len(relations) else usual) + inward
        owners, triples = best_answers(
            self.current[0], self.structure, asked, kinds, config, not len(relations)
        )
        return owners, triples, self.scores_of(triples)

    def _links_of(
        self, asked: Ints, config: PredictConfig, inward: bool
    ) -> tuple[Ints, Ints, Floats, Ints]:
        """Each link's place in `asked`, its other end, its score and its row in the ranking."""
        graph, ranking = self.graph, self._fitted_ranking
        ends = self._candidates_of(asked).T if self.newer else (ranking.sources, ranking.targets)
        rows, owners, others = self._touching(ends, asked, inward)
        rows, parts = rows[: 0 if self.newer else None], [(owners, others)]
        if len(short := np.flatnonzero(np.bincount(owners, minlength=len(asked)) < config.top)):
            own = np.flatnonzero(np.isin(owners, short))
            own = own[np.argsort(owners[own], kind="stable")]
            taken = np.split(others[own], np.searchsorted(owners[own], short[1:]))
            for place, known in zip(short, taken, strict=True):
                added = self._more_partners(asked[place], known, inward)
                parts.append((np.full(len(added), place), added))
        if config.repeats:
            parts.append(self._touching(graph.edges.T, asked, inward)[1:])
        owners, others = map(np.concatenate, zip(*parts, strict=True))
        pairs = np.column_stack([asked[owners[len(rows) :]], others[len(rows) :]])
        scores = (
            self.scores_of(pairs[:, :: -1 if inward else 1]) if len(pairs) else np.empty(0, "f4")
        )
        scores, rows = (
            np.append(ranking.scores[rows], scores),
            np.append(rows, ranking.rows_at(scores)),
        )
        return owners, others, scores, rows

    def _touching(self, ends: Any, asked: Ints, inward: bool) -> tuple[Ints, Ints, Ints]:
        """The rows that have an asked node, in order; its place in `asked`; and the other end."""
        graph, places, found = self.graph, np.full(self.graph.n_nodes, -1, np.int32), []
        places[asked] = np.arange(len(asked))
        for end in [int(inward)] if graph.directed and graph.sides is None else [0, 1]:
            rows = np.flatnonzero(
                ends[end] == int(asked[0]) if len(asked) == 1 else places[ends[end]] >= 0
            )
            found.append((rows, places[ends[end][rows]], ends[1 - end][rows]))
        rows, owners, others = map(np.concatenate, zip(*found, strict=True))
        # The ranking has settled the ties.
        order = np.argsort(rows, kind="stable")
        return rows[order], owners[order], others[order]

    def _candidates_of(self, asked: Ints) -> Pairs:
        """A few sources of a two-mode graph need not wait for the candidates of all."""
        sides = self.graph.sides
        if sides is None or sides[asked].any() or not self.fits[1].inputs:
            return self._candidates
        with single_threaded():
            return proposed(self.current[1], self.structure, asked)["pairs"]

    def _more_partners(self, node: int, taken: Ints, inward: bool) -> Ints:
        graph, others = self.graph, self._best_connected
        if graph.sides is not None:
            others = others[graph.sides[others] != graph.sides[node]]
            inward = graph.sides[node]
        pairs = np.column_stack([np.full(len(others), node), others])
        free = are_listable(graph, pairs[:, ::-1] if inward else pairs) & ~np.isin(others, taken)
        return np.asarray(others[free][:MOST_ADDED])

    @cached_property
    def _best_connected(self) -> Ints:
        ties = generator(0, "ties").random(self.graph.n_nodes)
        return np.lexsort([ties, -self.graph.degrees])

    @cached_property
    def _fitted_ranking(self) -> Ranking:
        return Ranking.stored(self.answers())

    @cached_property
    def _candidates(self) -> Pairs:
        with single_threaded():
            return proposed(self.current[1], self.structure)["pairs"]

    @cached_property
    def _ranking(self) -> Ranking:
        known = self._fitted_ranking
        return self._anew(known, self._candidates) if self.newer else known

    def _anew(self, known: Ranking, pairs: Pairs) -> Ranking:
        """On a newer graph, each rank is as likely a hit as it was in the fit's backtests.

        For a chorus of triples, each score is.
        """
        with progress_bar("graphchorus: scoring the candidates", 1):
            scored = self.current[0].score(self.structure, pairs, self.device)
        if self._rules and self.members and not self.graph.forecasts and len(known.scores):
            chances = known.hit_chance[known.rows_at(np.sort(scored["scores"])[::-1])]
            return Ranking.of(pairs, scored, precision_by_rank(chances), chances)
        return Ranking.of(pairs, scored, known.backtest_precision, known.hit_chance)

    def _asked(self, nodes: Any, second_side: bool) -> Ints:
        several = isinstance(nodes, Iterable) and not isinstance(nodes, str | bytes)
        if not several or (isinstance(nodes, tuple) and any(str(nodes) in s for s in self._by_id)):
            nodes = [nodes]
        if not len(numbers := self._numbers(nodes, second_side)):
            raise InputError("links_for: give at least one node.")
        return np.array(list(dict.fromkeys(numbers)))
