PYTHON ?= python3
VENV ?= .venv
CONSTRAINTS ?= constraints.txt
READERS ?= links moves room_codes names languages forwarding cookies
SECONDS_EACH ?= 600
BIN = $(VENV)/bin
PYTEST = $(BIN)/pytest --numprocesses=auto --dist=worksteal
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check -c $(CONSTRAINTS)

.PHONY: run test test-slow test-hosting soak fuzz bench lint messages chromium

run: $(VENV)/.run
	$(BIN)/tictactoe $(ARGS)

test: chromium
	$(PYTEST) -m 'not slow' $(ARGS)

# Many of these wait for a time-out, so one more worker than there are cores.
test-slow: chromium
	$(PYTEST) -o addopts= -m slow -n $$(($$(getconf _NPROCESSORS_ONLN) + 1)) $(ARGS)

test-hosting: chromium
	$(PYTEST) tests/hosting $(ARGS)

soak: chromium
	SOAK=1 $(PYTEST) -o addopts= -m soak $(ARGS)

fuzz: $(VENV)/.dev
	$(INSTALL) -e '.[fuzz]'
	for reader in $(READERS); do $(BIN)/python -m tests.readers.fuzz $$reader $(SECONDS_EACH) || exit; done

bench: chromium
	$(BIN)/python -m tests.bench $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/djlint templates --lint --check

messages: $(VENV)/.run
	$(BIN)/python -m tictactoe.i18n.extract $(ARGS)

chromium: $(VENV)/.dev
	@$(BIN)/python -m tests.support.chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml $(CONSTRAINTS) | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

$(VENV)/.dev: pyproject.toml $(CONSTRAINTS) | $(BIN)/pip
	$(INSTALL) -e '.[dev,postgresql]'
	@touch $@ $(VENV)/.run
