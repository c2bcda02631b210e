"""Comparing the output that a page shows with a real one, which may come from another CPU."""

import re
from math import isclose

import pandas as pd

from graphchorus.report.findings import findings
from graphchorus.report.summary import _finding

NUMBER = r"(?<![\w.])[−+-]?\d+(?:,\d{3}(?=\s))*(?:\.\d+)?"
RECEIPT = re.compile(r"(Edges|Columns \w+|Rows|Nodes|Features|Graph|Components|Classes): ")
RANK = re.compile(r"^\d\. |rank [\d,]+ ")


def agree(shown, real):
    """The same words, and numbers within a quarter. A list of methods may be in another order."""
    if RECEIPT.match(shown):
        return shown == real
    (words, numbers), (real_words, real_numbers) = map(_parts, (shown, real))
    return (
        words == real_words
        and len(numbers) == len(real_numbers)
        and all(
            isclose(a, b, rel_tol=0.25, abs_tol=0.05)
            for a, b in zip(numbers, real_numbers, strict=True)
        )
    )


def _parts(line):
    line = re.sub(r"\bover (?=99%)", "", RANK.sub("", line))
    numbers = [float(x.replace(",", "").replace("−", "-")) for x in re.findall(NUMBER, line)]
    return sorted(re.findall(r"\w+(?:\.\w+)?|[–→←]", re.sub(NUMBER, " ", line))), numbers


def missing_lines(shown, output, folder):
    """The shown lines that are not in the output. A row may be anywhere in its table."""
    printed = [line.strip() for line in output.splitlines()]
    rows, missing = [*_rows_of_answers(output, folder)], []
    for line in filter(None, map(str.strip, shown.splitlines())):
        if not any(agree(line, real) for real in (rows if RANK.match(line) else printed)):
            missing.append(line)
    return missing


def _rows_of_answers(output, folder):
    for table in re.findall(r"The whole table is (\S+)\.csv", output):
        (path,) = folder.glob(f"**/{table}.parquet")
        stats = {"bipartite": False, "directed": bool(re.search(r"^1\. [^:]*→", output, re.M))}
        for finding in findings(path.stem, pd.read_parquet(path), stats):
            yield _finding(finding).replace("**", "").replace("\\", "")
