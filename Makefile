PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve demo test quick test-lowest lint format bench clean

demo: .venv/.installed
	$(BIN)/tuner sweep stomper

serve: .venv/.installed
	$(BIN)/tuner serve

test: .venv/.installed-dev
	$(BIN)/pytest -q -n 2 --dist loadgroup

quick: .venv/.installed-dev
	$(BIN)/pytest -q -n 2 --dist loadgroup -m "not slow"

# A few tests that touch each library, on the oldest versions that pyproject.toml allows.
test-lowest: .venv/lowest/.installed
	.venv/lowest/bin/pytest -q tests/test_example_game.py tests/test_libraries.py

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict tuner
	$(BIN)/lint-imports

format: .venv/.installed-dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: .venv/.installed-bench
	$(BIN)/python -m benchmarks $(ONLY)

clean:
	rm -rf .venv dist

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("tuner needs Python 3.11 or later, and $(PYTHON) is %d.%d. Name another, as in: make PYTHON=python3.13" % sys.version_info[:2])'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

.venv/lowest/.installed: pyproject.toml tests/lowest.py | $(BIN)/python
	$(BIN)/python -m venv .venv/lowest
	$(BIN)/python tests/lowest.py > .venv/lowest/versions.txt
	.venv/lowest/bin/python -m pip install --quiet --no-compile --constraint .venv/lowest/versions.txt --editable . pytest hypothesis
	touch $@
