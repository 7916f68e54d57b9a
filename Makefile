PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test stress compatibility lint bench reference

demo: .venv/installed  ## Load, learn and navigate Les Misérables.
	$(BIN)/graphnav demo
	@echo 'To put graphnav on your path: source $(BIN)/activate'

test: .venv/installed-dev  ## Run the tests against a real Neo4j.
	$(BIN)/pytest

stress: .venv/installed-dev  ## Run the long trials: crashes, awkward shapes and size.
	$(BIN)/pytest -m stress

compatibility: .venv/installed-dev  ## Run the database tests on Neo4j 2026, over routing, and over TLS.
	for variant in 2026 routing tls; do GRAPHNAV_TEST_SERVER=$$variant $(BIN)/pytest -m 'database and not stress' || exit 1; done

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
