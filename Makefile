# `make dataset`, `make test`, `make lint`, `make quality` and `make bench` each set up .venv first.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
WT2 := $(BIN)/linked-wt2
INSTALLED := $(VENV)/.installed
DEVELOPING := $(VENV)/.developing

.DEFAULT_GOAL := dataset
.PHONY: install develop test lint quality bench

include pipeline/stages.mk

install: $(INSTALLED)
develop: $(DEVELOPING)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(INSTALLED): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

# The package takes a range of torch releases. Development and CI use this one.
$(DEVELOPING): pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet torch==2.13.0 --editable '.[backbone,stanza,cluster,export,rdf,dev]'
	@touch $(INSTALLED) $@

test: $(DEVELOPING)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(TESTS)

lint: $(DEVELOPING)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

quality: $(DEVELOPING)
	$(BIN)/python -m benchmarks.quality $(QUALITY)

bench: $(DEVELOPING)
	$(BIN)/python -m benchmarks $(BENCH)
