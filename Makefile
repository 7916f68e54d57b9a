PYTHON ?= python3
BIN := .venv/bin
WORKERS ?= 2
# Each worker has a Neo4j of its own. Those live too briefly to gain from Java's optimising compiler.
TEST_ENV := JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 GRAPHNAV_HEAP=1500m
SPREAD := --numprocesses $(WORKERS) --dist loadfile

.PHONY: demo test stress compatibility other-servers lowest-versions lint bench reference

demo: .venv/installed  ## Load, learn and navigate Les Misérables.
	$(BIN)/graphnav demo
	@echo 'To put graphnav on your path: source $(BIN)/activate'

test: .venv/installed-dev  ## Run the tests against a real Neo4j.
	$(TEST_ENV) $(BIN)/pytest $(SPREAD)

stress: .venv/installed-dev  ## Run the long trials: crashes, awkward shapes and size.
	$(BIN)/pytest -m stress

compatibility: other-servers lowest-versions  ## Run both of the following.

other-servers: .venv/installed-dev  ## Run the database tests on Neo4j 2026, in Cypher 25, over routing, and over TLS.
	for variant in 2026 cypher25 routing tls; do \
		GRAPHNAV_TEST_SERVER=$$variant $(TEST_ENV) $(BIN)/pytest $(SPREAD) -m 'database and not stress' || exit 1; \
	done

# The generated pages spell types as the newest Typer and pandas do.
lowest-versions: .venv/lowest/installed  ## Run the tests on the lowest version of each dependency.
	$(TEST_ENV) .venv/lowest/bin/pytest $(SPREAD) --deselect tests/test_docs.py::test_the_generated_pages_are_fresh

lint: .venv/installed-dev  ## Check style, types and the order of imports.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-bench  ## Measure every goal beside its peer, and every command.
	$(BIN)/python -m benchmarks $(PARTS)

reference: .venv/installed  ## Rewrite the generated pages of docs/.
	$(BIN)/python scripts/write_reference.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@ .venv/installed

# The floors in pyproject.toml are chosen for Python 3.11; later ones have no wheels for some of them.
.venv/lowest/installed: pyproject.toml .venv/installed-dev
	$(BIN)/uv venv --quiet --clear --python 3.11 .venv/lowest
	$(BIN)/uv pip compile --quiet --python .venv/lowest --resolution lowest-direct --no-deps pyproject.toml -o .venv/lowest/floors.txt
	$(BIN)/uv pip install --quiet --python .venv/lowest --constraint .venv/lowest/floors.txt --editable '.[test]'
	touch $@
