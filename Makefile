PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
# A third worker keeps two cores busy while the others wait for their jobs.
PARALLEL := --numprocesses 3 --dist loadscope
OLDEST := .venv/oldest-snakemake
OLDEST_TESTS ?= $(addprefix tests/workflow/test_,recovery.py reruns.py sharing.py predictions.py)

.PHONY: run test test-docs test-oldest test-slurm lint bench install docs screenshot

run: $(INSTALLED)
	$(BIN)/graphchorus run

test: $(INSTALLED)
	$(BIN)/pytest $(PARALLEL)

# Follows the manual, and compares what its commands print with what it shows.
test-docs: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 tests/docs/check_examples.py

# The workflow's tests, on the oldest Snakemake that pyproject.toml allows.
test-oldest: $(INSTALLED) $(OLDEST)
	PYTHONPATH=$(abspath $(OLDEST)) $(BIN)/pytest $(PARALLEL) $(OLDEST_TESTS)

$(OLDEST): pyproject.toml | $(INSTALLED)
	rm -rf $@
	$(BIN)/python -m pip install --quiet --target $@ \
		snakemake==$(shell sed -n 's/.*"snakemake>=\([0-9.]*\).*/\1/p' pyproject.toml)

# Needs root, and the Debian packages that .ci/run installs.
test-slurm: $(INSTALLED)
	tests/cluster/with-slurm $(BIN)/pytest tests/cluster/check_slurm.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

# Only the compiled cores of these peers are timed, so their dependencies stay out.
bench: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --no-deps ensmallen==0.8.100 pycleora==3.2.1 networkit==11.3
	$(BIN)/python -m benchmarks $(ONLY)

docs: $(INSTALLED)
	$(BIN)/python -m tests.reference
	$(BIN)/mkdocs build --strict

# Needs chromium.
screenshot: run
	$(BIN)/python -m tests.report.screenshot reports/default/index.html docs/report.png

install: $(INSTALLED)

$(INSTALLED): pyproject.toml envs/requirements.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement envs/requirements.txt --editable '.[dev]'
	touch $@
