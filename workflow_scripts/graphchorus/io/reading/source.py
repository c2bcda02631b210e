"""A dataset entry: the user's files, and what those files cannot say for themselves."""

import codecs
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, ConfigDict, Field, field_validator

from graphchorus.common.settings import Settings

Column: TypeAlias = int | str
"""A column's heading, or its position counted from 1."""
Format: TypeAlias = Literal[
    "edge_list",
    "adjacency_list",
    "matrix",
    "sif",
    "matrix_market",
    "pajek",
    "gml",
    "graphml",
    "gexf",
]
ClassName: TypeAlias = Annotated[str, BeforeValidator(str)]
"""YAML reads a class such as `1` or `true` as a number or a switch."""
Merge: TypeAlias = Literal["sum", "max", "mean"]
_OPTIONAL = (
    *("weight", "time", "relation", "is_link", "edge_label"),
    *("label", "label_time", "name", "node_type"),
)


class FileSource(Settings):
    """A graph in the user's own files. Columns go by heading, or by position counted from 1."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    edges: Path
    """The edge list, adjacency matrix or graph file."""
    nodes: Path | None = None
    """A table with a row for each node: its id, label and features."""

    source: Column | None = None
    """The column where edges start; by default told by headings and values."""
    target: Column | None = None
    """The column where edges end, likewise."""
    weight: Literal[False] | Column | None = None
    """The column of weights; by default the one headed `weight`. `false` ignores weights."""
    time: Literal[False] | Column | None = None
    """The column of dates or numeric times; by default one headed so. `false` ignores times."""
    relation: Literal[False] | Column | None = None
    """The column of relations; by default one headed so. `false` ignores relations."""
    is_link: Literal[False] | Column | None = None
    """The column whose 1 or true marks a link, and 0 or false none. `false` takes every row."""
    edge_label: Literal[False] | Column | None = None
    """The column of each edge's class."""
    directed: bool | None = None
    """Whether a → b differs from b → a; by default if the file says so, or has relations."""
    bipartite: bool | None = None
    """Whether sources and targets are separate sets of nodes; by default if the file says so."""
    merge: Merge = "sum"
    """How the weights of a repeated pair combine."""
    min_weight: float | None = Field(None, gt=0)
    """Rows that weigh less are dropped, before repeats merge."""
    negative_weights: Literal["refuse", "drop", "absolute", "sign"] = "refuse"
    """What to do with a negative weight. With `sign`, a weight's sign is its edge's class."""
    compress_weights: bool = True
    """Whether methods get heavy-tailed weights compressed; `false` hands them over as read."""

    id: Column | None = None
    """The node table's column of ids; by default the one that matches the edges best."""
    label: Literal[False] | Column | None = None
    """The node table's column, or the graph file's node attribute, that holds the labels."""
    label_kind: Literal["classes", "values"] | None = None
    """Whether labels name classes or are numbers; by default many different numbers are values."""
    label_time: Literal[False] | Column | None = None
    """The column of when each label was given; by default one headed so. Later edges are hidden."""
    positive: ClassName | None = None
    """The class that `node_ranking` seeks; by default the rarer of two, or else each. Without a
    `label`, it names the class of the nodes that `nodes` lists."""
    label_separator: Literal[False] | Annotated[str, Field(min_length=1)] | None = None
    """What stands between several labels in a cell; by default `|` or `;`. `false` for nothing."""
    name: Literal[False] | Column | None = None
    """The column of display names; by default an unused one headed `name`."""
    node_type: Literal[False] | Column | None = None
    """The column of node types; by default, where edges have relations, one headed `type`."""
    features: tuple[Column, ...] | None = None
    """The feature columns; by default all but ids, names, labels and copies of the label."""
    text_model: Annotated[str, BeforeValidator(str), Field(min_length=1)] | None = None
    """A sentence model, by folder or name on Hugging Face, for free text; by default TF-IDF."""
    missing: tuple[str, ...] | None = None
    """More marks of a missing label or feature, such as `-999`. With `[]`, `NA` is a class."""
    nodes_side: Literal["source", "target"] | None = None
    """Which side of a bipartite graph the node table describes, where the sides share ids."""

    format: Format | None = None
    """The layout of `edges`; by default told by its suffix and its first rows."""
    header: bool | None = None
    """Whether `edges` has a row of headings; by default told by its first rows."""
    nodes_header: bool | None = None
    """Whether `nodes` has a row of headings; by default it has, unless that row is a node's."""
    skip_rows: int | None = Field(None, ge=0)
    """How many lines precede the table in `edges`; by default titles and comments are skipped."""
    comments: bool | None = None
    """Whether every line that starts with `#` or `%` is a comment, or none; needed if unclear."""
    sheet: int | str | None = None
    """The workbook's sheet of edges, by name or from 1; needed if several sheets hold data."""
    nodes_sheet: int | str | None = None
    """The sheet of `nodes`, likewise."""
    separator: str | None = Field(None, pattern=r"^([\t !#-~]|::)$")
    """What separates the columns of `edges`; by default a tab, `;`, `,`, `|`, `::` or spaces."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark; needed only where numbers such as 1,234 could be read either way."""
    time_format: str | None = None
    """How dates are written, such as `%d/%m/%Y`; needed only where they are ambiguous."""
    encoding: str = "utf-8"
    """The encoding of text files, such as `cp1252` or `utf-16`."""

    @field_validator("encoding")
    @classmethod
    def _know_encoding(cls, encoding: str) -> str:
        try:
            "".encode(encoding)
            return codecs.lookup(encoding).name
        except LookupError:
            raise ValueError(
                f"unknown encoding {encoding!r}. Usual ones are utf-8, cp1252 and utf-16."
            ) from None

    @field_validator("source", "target", "id", *_OPTIONAL, mode="before")
    @classmethod
    def _count_from_one(cls, column: object) -> object:
        if column is True or (type(column) is int and column < 1):
            raise ValueError(f"got {column}, but it should be a heading, or a position from 1.")
        return column

    @field_validator(*_OPTIONAL, "label_separator", mode="before")
    @classmethod
    def _read_false_from_a_command_line(cls, value: object) -> object:
        return False if value == "false" else value

    @field_validator("separator", mode="before")
    @classmethod
    def _spell_out_tab(cls, separator: object) -> object:
        return "\t" if separator in ("tab", r"\t") else separator

    @field_validator("features", "missing", mode="before")
    @classmethod
    def _allow_one_for_a_list(cls, value: object) -> object:
        return (value,) if isinstance(value, str | int | float) else value
