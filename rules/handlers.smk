# What a run says and does at its start and at its end.


onstart:
    if workflow.local_exec:
        with plain_errors():
            devices.require_device(PLAN.config.device)
    print(console.outline(PLAN), flush=True)


onsuccess:
    print(console.headline(Path(PLAN.report_folder)), flush=True)


onerror:
    print(console.failures(PLAN.jobs.values(), STARTED), file=sys.stderr)
