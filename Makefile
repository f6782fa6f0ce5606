PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --constraint constraints.txt

.PHONY: run test check

# Set up, index the folder, and start the web app. For your own folder: make run FOLDER=path
run: .venv/installed
	$(BIN)/python app.py $(if $(FOLDER),"$(FOLDER)")

test: .venv/installed-dev .venv/browser
	$(BIN)/whoknows download --model fast
	$(BIN)/pytest

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) preflight.py
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --editable ".[dev]"
	touch $@

# The browser tests use Chromium or Chrome if there is one, and else Playwright's own.
.venv/browser: .venv/installed-dev
	command -v chromium || command -v chromium-browser || command -v google-chrome || $(BIN)/playwright install chromium
	touch $@
