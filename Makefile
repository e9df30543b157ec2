PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo serve test lint stop

demo: $(INSTALLED)
	@$(BIN)/greenroom run examples/dental.yaml

serve: $(INSTALLED)
	@$(BIN)/greenroom serve

stop: $(INSTALLED)
	@$(BIN)/greenroom stop

test: $(INSTALLED)
	$(BIN)/pytest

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
	@touch $@
