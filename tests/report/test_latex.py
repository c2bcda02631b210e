import re
import shutil
import subprocess

import pytest

from graphchorus.report.latex import escape, latex_tables
from graphchorus.report.study_results import StudyResults
from tests.report.invented import invented

PAPER = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{summary}\end{document}"


def test_latex_gets_text_as_text_with_intervals_and_marks_ties():
    assert escape(r"\x{50%}_$&#") == r"\textbackslash{}x\{50\%\}\_\$\&\#"
    results = invented({"a_1": 0.9, "b": 0.89, "c": 0.8}, protocol="10% test")
    tables = latex_tables(StudyResults("study", False, [results], [], []))
    rows = [re.sub(r"\\hspace{.*?}|\\scriptsize|\\rlap|[{}]", "", r) for r in tables.splitlines()]
    assert [row for row in rows if " & " in row][1:] == [
        r"a\_1 & \textbf90.0 & [88.0, 92.0] \\",
        r"b & \textbf89.0 & $^\approx$[87.0, 91.0] \\",
        r"c & 80.0 & [78.0, 82.0] \\",
    ]
    assert r"$^\approx$Ties with a\_1." in tables
    assert r"10\% test" in tables


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_tables_compile_whatever_signs_the_names_and_scores_hold(tmp_path):
    scores = {"[a]_1": 0.9, "*b(x=1 y=#2)": -0.01, r"\undefined{50%}$&~^<>|": 0.8, "Zoë": 0.7}
    results = invented(scores, seeds=2, title="Ærø & São\x1b Paulo", valid=scores | {"Zoë": 1})
    untested = invented(scores, seeded=["Zoë"])
    tables = latex_tables(StudyResults("study", True, [results, untested], [], []))
    (tmp_path / "summary.tex").write_text(tables, encoding="utf-8")
    (tmp_path / "paper.tex").write_text(PAPER)
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper"]
    compiled = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert compiled.returncode == 0, compiled.stdout
