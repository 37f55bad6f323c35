PYTHON ?= python3
BIN := .venv/bin
# In the order of the files, so that the browser's tests run together and each worker starts their server once.
PYTEST := $(BIN)/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

.PHONY: install run models test test-quick lint docs

install: .venv/installed

.venv/installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed. Name it with: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@

run: install
	$(BIN)/synwmd $(ARGS)

# The models that the tests need.
models: install
	$(BIN)/synwmd models download
	$(BIN)/synwmd models download fast
	$(BIN)/synwmd models download meaning-multilingual

test: models
	$(PYTEST) $(ARGS)

test-quick: install
	$(PYTEST) -m "not release" $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

.venv/installed-docs: .venv/installed
	$(BIN)/python -m pip install --editable ".[docs]"
	touch $@

# Builds the manual in site/. To read it, with its search: .venv/bin/mkdocs serve
docs: .venv/installed-docs
	$(BIN)/mkdocs build
