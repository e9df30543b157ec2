PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
# These run alone. Beside other tests, the worker's low-priority embedder gets no turn.
IN_A_BROWSER := tests/web/test_browser.py

.PHONY: demo serve test faults lint stop

demo: $(INSTALLED)
	@$(BIN)/greenroom run examples/dental.yaml

serve: $(INSTALLED)
	@$(BIN)/greenroom serve

stop: $(INSTALLED)
	@$(BIN)/greenroom stop

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist worksteal --ignore $(IN_A_BROWSER)
	$(BIN)/pytest $(IN_A_BROWSER)

faults: $(INSTALLED)
	$(BIN)/python -m benchmarks.faults --short

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Greenroom needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@echo "Installing into .venv, which takes a few minutes the first time."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@$(BIN)/python -m compileall -q -x '/\.' .
	@touch $@
