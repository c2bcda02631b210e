# What a run says and does around its jobs (see docs/runs.md). A module leaves that to its user.

from graphchorus.workflow.run import Run

if STUDY.state.plans and not STUDY.state.is_module:
    THIS_RUN = Run(STUDY)
    atexit.register(THIS_RUN.conclude)

    onstart:
        with plain_errors():
            THIS_RUN.start()

    onsuccess:
        THIS_RUN.succeed()

    onerror:
        THIS_RUN.fail()
