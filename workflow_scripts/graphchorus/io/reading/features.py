"""Which columns of a node table are features, of what kind, so that none gives the label away."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.io.reading.classes import find_separator, split_cells
from graphchorus.io.reading.feature_encoding import (
    GAPS,
    FeatureColumns,
    NodeTable,
    are_vectors,
    read_vectors,
)
from graphchorus.io.reading.free_text import inverse_frequencies, is_free_text
from graphchorus.io.reading.leaks import LabelColumn
from graphchorus.io.reading.numbering import doubt_lookalikes, number
from graphchorus.io.reading.roles import Roles
from graphchorus.io.reading.table import Cells, is_among, quote, simplify, to_bools, to_cells
from graphchorus.io.reading.values import are_numbers, read_plain_numbers
from graphchorus.io.reading.vocabulary import LABEL_HEADINGS, NAME_HEADINGS, ROW_NUMBER_HEADINGS


@dataclass
class ChosenFeatures(FeatureColumns):
    used: dict[int, str] = field(default_factory=dict)
    """How each column was read."""
    left_out: dict[int, str] = field(default_factory=dict)
    """Why each other column was not."""
    notes: list[str] = field(default_factory=list)


def read_features(roles: Roles, labels: LabelColumn | None, rows: NodeTable) -> ChosenFeatures:
    """The columns that `features` names or, by default, every one that is safe to learn from."""
    table, source, features = roles.table, roles.source, ChosenFeatures(rows)
    chosen = source.features is not None
    taken = [k for role, k in roles.columns.items() if role != "node_type"]
    columns = [k for k in table.positions if k not in taken]
    if source.features is not None:
        columns = list(dict.fromkeys(table.find("features", name) for name in source.features))
    if columns and labels and labels.lists_members(rows.n_nodes):
        outcome = "`features` names some, so scores will flatter" if chosen else "all are left out"
        features.notes.append(
            f"The node table describes hardly any node but the members, so its features give them "
            f"away: {outcome}. Add rows for the other nodes, with a blank label."
        )
        if not chosen:
            features.left_out, columns = dict.fromkeys(columns, "known for the members alone"), []
    # The columns of a wide table often have the same distinct texts.
    kind_of, categories_of = cache(_kind_of), cache(_categories_of)

    for k in columns:
        title, cells = table.title(k), rows.cells(k)
        numbers = read_plain_numbers(cells, table.layout, rows.decimal)
        kind, separator = kind_of(_distinct(cells)) if numbers is None else ("numbers", None)
        numbers = rows.numbers(k, cells, numbers) if kind == "numbers" else None
        given = to_bools(cells != "") if numbers is None else ~np.isnan(numbers)
        leaks = labels is not None and labels.is_repeated_by(cells, numbers, given)
        if leaks:
            outcome = "`features` names it, so scores will flatter" if chosen else "it is left out"
            features.notes.append(f"The column {title!r} repeats the label: {outcome}.")
        if kind == "mixed" and (numeric := are_numbers(cells[given])).mean() > 0.5:
            features.notes.append(
                f"The column {title!r} is text because of "
                f"{quote(cells[given][~numeric].unique().tolist())}. "
                "If that means unknown, list it in `missing`."
            )
        plain = kind in ("text", "mixed")
        values = cells.set_axis(rows.nodes) if plain else cells
        values = split_cells(values, separator) if separator else values
        free_text = plain and is_free_text(cells, title, separator)
        model = source.text_model if free_text else None
        words = inverse_frequencies(cells) if free_text and not model else {}
        if not given.any():
            features.left_out[k] = "empty"
        elif not chosen and (
            why := _unfit(table.headings.get(k), values, plain and not (words or model), leaks)
        ):
            features.left_out[k] = why
        elif model:
            features.add_sentences(k, model)
            features.used[k] = f"free text, as vectors from {model}"
        elif words:
            features.add_words(k, cells, words)
            features.used[k] = f"free text, as the TF-IDF of {len(words):,} words"
        elif kind == "vectors":
            features.add_numbers(k, entries := read_vectors(title, cells))
            features.used[k] = f"{len(entries):,} numbers"
        elif numbers is not None:
            features.add_numbers(k, numbers)
            features.used[k] = "numeric" + ("" if given.all() else f", {(~given).sum():,} missing")
        else:
            categories, doubts = categories_of(_distinct(values))
            features.add_categories(k, values, categories, separator)
            several = ", several a cell" if separator else ""
            features.used[k] = f"{len(categories):,} categories{several}"
            features.notes += [f"Values of {title!r}{doubt}" for doubt in doubts]
    if source.text_model and not features.texts:
        raise InputError(
            f"text_model: {table.path} has no feature of free text, in which most cells differ "
            "and have several words. Remove `text_model`, or list that column in `features`."
        )
    if features.entries and len(rows.absent):
        features.add_absent()
    return features


def _distinct(cells: Cells) -> frozenset[str]:
    return frozenset(cells.unique().tolist()) - {""}


def _kind_of(found: frozenset[str]) -> tuple[str, str | None]:
    """Numbers, vectors, text or a mix of text and numbers; and what separates a cell's parts."""
    texts = to_cells(list(found))
    words = texts[~(numbers := are_numbers(texts)) & ~is_among(texts.str.lower(), GAPS)]
    # Among many measurements, a word or two such as `pending` can only be gaps.
    stray = len(texts) > 40 and len(words) < 3 and not words.str.contains(r"\d").any()
    if words.empty or stray:
        return "numbers", None
    if are_vectors(texts):
        return "vectors", None
    return "mixed" if numbers.any() else "text", find_separator(texts)


def _categories_of(found: frozenset[str]) -> tuple[Cells, list[str]]:
    categories = number([to_cells(list(found))])[0]
    return categories, doubt_lookalikes("", categories)


def _unfit(heading: str | None, cells: Cells, is_text: bool, leaks: bool) -> str | None:
    """Why the column is no feature by default, if it is not."""
    word = "column" if heading is None else simplify(heading)
    if leaks:
        return "repeats the label"
    if word in LABEL_HEADINGS:
        return "headed like a label"
    if word in NAME_HEADINGS:
        return "names"
    headed_as_id = word in ROW_NUMBER_HEADINGS or word.endswith(("_id", ":id"))
    if is_text or headed_as_id:
        given = cells[cells != ""]
        return "looks like ids or names" if given.nunique() > max(2, len(given) / 2) else None
    return None
