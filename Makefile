PYTHON ?= python3
GAMES ?= 100000
BIN := .venv/bin

.PHONY: run test lint bench notebook readme clean

run: .venv/core.installed
	$(BIN)/gamesim run --games $(GAMES)

test: .venv/dev.installed
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

# The package is this folder, whatever it is called, so the checkers find it through a link.
lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	links=$$(mktemp -d) && ln -s "$$PWD" "$$links/gamesim" && cd "$$links" \
		&& "$(CURDIR)/$(BIN)/mypy" --config-file gamesim/pyproject.toml -p gamesim \
		&& "$(CURDIR)/$(BIN)/lint-imports" --no-cache gamesim/pyproject.toml; \
		status=$$?; rm -r "$$links"; exit $$status

bench: .venv/dev.installed
	$(BIN)/python benchmarks/speed.py

notebook: .venv/jupyter.installed
	$(BIN)/jupyter lab notebooks

readme: .venv/dev.installed
	$(BIN)/python docs/refresh_readme.py

clean:
	rm -rf .venv build dist *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("gamesim needs Python 3.11 or later: make PYTHON=python3.12 ..." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/core.installed: pyproject.toml | $(BIN)/python
	@echo "Installing gamesim into .venv ..."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/%.installed: pyproject.toml | $(BIN)/python
	@echo "Installing gamesim[$*] into .venv ..."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[$*]"
	@touch $@
