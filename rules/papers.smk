# The papers' kept runs, and the page of their claims (see docs/claims.md).
#
# These files are under version control, so they are no rule's outputs: Snakemake would delete them
# before each attempt. Only naming a target writes them, and only then is pandas imported.


rule paper:
    """Run a paper's study, keep its scores in reports/papers/, and judge its claims by them."""
    input:
        report_of_a_paper,
    log:
        "results/paper.log",
    localrule: True
    run:
        from graphchorus.papers.writing import keep_run

        keep_run(STUDY.plan, log[0])


rule claims:
    """Write the papers' tables and figures, and docs/claims.md, from the kept scores."""
    log:
        "results/claims.log",
    localrule: True
    run:
        from graphchorus.papers.writing import write_pages

        write_pages(log[0])
