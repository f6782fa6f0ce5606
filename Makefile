PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --constraint constraints.txt

# The commit of the last release, whose public API must keep working.
RELEASE := ed61137

.PHONY: run test check models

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
	$(BIN)/griffe check whoknows --search src --against $(RELEASE) --extensions .ci/exports.py

# Refits every model that ships in the package.
models: .venv/installed-dev
	$(BIN)/python -m training.places
	$(BIN)/python -m training.resumes
	$(BIN)/python -m training.bios
	$(BIN)/python -m training.adverts
	$(BIN)/python -m training.questions
	$(BIN)/python -m training.meaning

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
