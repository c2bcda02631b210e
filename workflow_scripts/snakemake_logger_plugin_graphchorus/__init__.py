"""Snakemake finds `--logger graphchorus` by this package's name."""

from graphchorus.workflow.display import LogHandler

__all__ = ["LogHandler"]
