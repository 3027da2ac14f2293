# `make dataset`, `make test`, `make lint`, `make quality` and `make bench` each set up .venv first.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
WT2 := $(BIN)/linked-wt2
INSTALLED := $(VENV)/.installed
DEVELOPING := $(VENV)/.developing
EXTRAS := backbone,harness,stanza,cluster,export,rdf,dev
NEWEST_PYTHON ?= python3.14
# The package takes ranges of versions. Development and CI use those of the lock file.
TORCH := torch==2.13.0
PINS := --constraint requirements.lock

.DEFAULT_GOAL := dataset
.PHONY: install develop lock test test-quick test-lowest test-newest lint quality bench

include pipeline/stages.mk

install: $(INSTALLED)
develop: $(DEVELOPING)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(INSTALLED): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(DEVELOPING): pyproject.toml requirements.lock | $(BIN)/python
	$(BIN)/pip install --quiet $(PINS) --editable '.[$(EXTRAS)]'
	@touch $(INSTALLED) $@

test: $(DEVELOPING)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(TESTS)

test-quick:
	$(MAKE) test TESTS='-m "not slow" $(TESTS)'

lock:
	rm -rf .venv-lock
	$(MAKE) develop VENV=.venv-lock PINS=$(TORCH)
	sed -i.old '/^[^#]/d' requirements.lock && rm requirements.lock.old
	.venv-lock/bin/pip freeze --exclude-editable | sed 's/+cpu$$//' >>requirements.lock

# Each `name>=version` in pyproject.toml becomes `name==version`.
LOWEST = $(shell sed -nE '/^dependencies/,/^dev /p' pyproject.toml | grep -oE '[]a-z0-9.[-]+>=[0-9.]+' | sed 's/>/=/')

test-lowest:
	$(MAKE) test VENV=.venv-lowest PINS='$(LOWEST)'

test-newest:
	$(MAKE) test VENV=.venv-newest PYTHON=$(NEWEST_PYTHON) PINS=$(TORCH)

lint: $(DEVELOPING)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

quality: $(DEVELOPING)
	$(BIN)/python -m benchmarks.quality $(QUALITY)

bench: $(DEVELOPING)
	$(BIN)/python -m benchmarks $(BENCH)
