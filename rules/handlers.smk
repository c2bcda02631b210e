# What a run says and does around its jobs (see docs/runs.md). A module's handlers are ignored.

from graphchorus.workflow.run import Run

THIS_RUN = Run(STUDY)
if STUDY.state.plans and not STUDY.state.is_module:
    atexit.register(THIS_RUN.conclude)


onstart:
    with plain_errors():
        THIS_RUN.start()


onsuccess:
    THIS_RUN.succeed()


onerror:
    THIS_RUN.fail()
