PYTHON ?= python3
# Not read from the environment, where some shells put the machine's name.
HOST = 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
CATALOGUES := $(patsubst %.po,%.mo,$(wildcard unlucky7s/locale/*/LC_MESSAGES/django.po))
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run test test-parts lint bench messages constraints

run: .venv/installed $(CATALOGUES)
	@exec $(BIN)/unlucky7s serve --host $(HOST) --port $(PORT)

# ARGS go to pytest, as in: make test ARGS="-k engine"
test: .venv/installed-dev $(CATALOGUES)
	$(PYTEST) -m "not parts" $(ARGS)

# The slow tests, with browsers, servers and the site's own processes.
test-parts: .venv/installed-dev $(CATALOGUES)
	$(PYTEST) -m parts $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run
	UNLUCKY7S_DATA=.mypy_cache/data $(BIN)/mypy
	$(BIN)/python -m unlucky7s.catalogues check

# Runs them all, and then fails if any missed a target.
BENCHMARKS ?= waits bots thinking speed handover load faults
bench: .venv/installed-dev
	@status=0; for name in $(BENCHMARKS); do \
		echo "== $$name"; $(BIN)/python -m tests.benchmarks.$$name || status=1; \
	done; exit $$status

# Brings the catalogues in step with the source. NEW=it starts one for Italian.
messages: .venv/installed
	$(BIN)/python -m unlucky7s.catalogues update $(NEW)

%.mo: %.po
	@$(BIN)/pybabel -q compile -i $< -o $@

# Moves every pin to the newest version that pyproject.toml allows. Use the oldest Python supported.
constraints:
	scratch=$$(mktemp -d) && $(PYTHON) -m venv $$scratch \
		&& $$scratch/bin/pip install --quiet --editable '.[dev]' \
		&& $$scratch/bin/pip freeze --exclude-editable > constraints.txt && rm -r $$scratch

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Unlucky 7s needs Python 3.11 or later. Try: make PYTHON=python3.11 run")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv..."
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv, with the development tools..."
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
