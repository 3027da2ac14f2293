# `make dataset`, `make test`, `make lint`, `make quality` and `make bench` each set up .venv first.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
WT2 := $(BIN)/linked-wt2
INSTALLED := $(VENV)/.installed
DEVELOPING := $(VENV)/.developing
EXTRAS := backbone,stanza,cluster,export,rdf,dev
NEWEST_PYTHON ?= python3.14
# The package takes a range of torch releases. Development and CI use this one.
PINS := torch==2.13.0

.DEFAULT_GOAL := dataset
.PHONY: install develop test test-lowest test-newest lint quality bench

include pipeline/stages.mk

install: $(INSTALLED)
develop: $(DEVELOPING)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(INSTALLED): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(DEVELOPING): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet $(PINS) --editable '.[$(EXTRAS)]'
	@touch $(INSTALLED) $@

test: $(DEVELOPING)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(TESTS)

# Each `name>=version` in pyproject.toml becomes `name==version`.
LOWEST = $(shell sed -nE '/^dependencies/,/^dev /p' pyproject.toml | grep -oE '[]a-z0-9.[-]+>=[0-9.]+' | sed 's/>/=/')

test-lowest:
	$(MAKE) test VENV=.venv-lowest PINS='$(LOWEST)'

test-newest:
	$(MAKE) test VENV=.venv-newest PYTHON=$(NEWEST_PYTHON)

lint: $(DEVELOPING)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

quality: $(DEVELOPING)
	$(BIN)/python -m benchmarks.quality $(QUALITY)

bench: $(DEVELOPING)
	$(BIN)/python -m benchmarks $(BENCH)
