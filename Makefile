PYTHON ?= python3
BIN := .venv/bin

.PHONY: run check test dev lint format check-install bench soak sweep screenshot gallery snapshots messages requirements

run: .venv/.requirements
	@$(BIN)/python -m scripts.run

check: .venv/.requirements
	@$(BIN)/python bot.py --check

# Many tests wait on a real bot, so there are more workers than cores. Those bots start faster
# from cached bytecode, and NumPy's own threads would only get in the way.
test: .venv/.requirements
	PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -q -n 4 --dist worksteal

dev: .venv/.requirements .venv/.requirements-dev

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m scripts.requirements --check

format: dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

check-install: dev
	$(BIN)/python -m scripts.check_install

bench: dev
	for name in picture odds edge simulator press distance turns questions flood scale large_server tournament waiting; do \
		echo "== $$name"; $(BIN)/python -m benchmarks.$$name || exit; done

soak: dev
	$(BIN)/python -m benchmarks.soak

sweep: .venv/.requirements
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.sweep

screenshot: dev
	$(BIN)/python -m scripts.screenshot

gallery: dev
	$(BIN)/python -m scripts.gallery

messages: dev
	$(BIN)/python -m scripts.messages

snapshots: dev messages
	REWRITE_SNAPSHOTS=1 $(BIN)/python -m pytest -q -k snapshot

requirements: dev
	$(BIN)/python -m scripts.requirements

.venv/.%: %.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
