# Every target sets up what it needs, in .venv. Pass flags as in: make run ARGS="--max-genus 34"
PYTHON ?= python3
UV ?= $(shell command -v uv || echo $(CURDIR)/.uv/bin/uv)
SYNC = "$(UV)" sync --locked --inexact --quiet
BIN = .venv/bin

.PHONY: run setup setup-dev test lint bench wheel-check lowest-check docs relock uv
.NOTPARALLEL:

run: setup
	$(BIN)/cgtatlas run $(ARGS)

# Tests start hundreds of commands, and Python may be set to keep no bytecode.
# Many wait for a server or a timeout, so three processes keep two cores busy.
test: setup-dev
	$(BIN)/python -m compileall -q build/__editable__.cgtatlas-*
	$(BIN)/pytest --numprocesses 3 --dist loadfile $(ARGS)

lint: setup-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p cgtatlas

bench: setup
	$(SYNC) --group bench --extra slurm
	$(BIN)/python -m benchmarks $(ARGS)

wheel-check: uv
	UV="$(UV)" bash .ci/check-wheel

lowest-check: uv
	UV="$(UV)" bash .ci/check-lowest

docs: setup
	$(BIN)/python docs/generate.py

relock: setup-dev
	$(BIN)/python -m tests.steps.relock $(ARGS)

setup: uv
	$(SYNC)

setup-dev: uv
	$(SYNC) --group dev

# Some systems ship Python without venv, and others forbid pip outside one.
uv:
	@command -v "$(UV)" >/dev/null || { \
		echo "Installing uv into .uv"; \
		{ $(PYTHON) -m venv .uv && .uv/bin/pip install --quiet uv; } || \
		{ rm -rf .uv && $(PYTHON) -m pip install --quiet --target .uv uv; }; }
