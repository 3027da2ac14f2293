#!/usr/bin/env bash
# Build a corpus of the sample's people in ./people, check it, and export its stated facts.
# For pages and a graph of your own, replace `sample` with `--pages PAGES --kb KB`.
set -euo pipefail

linked-wt2 dataset sample --instance-of human --out people
linked-wt2 verify people
linked-wt2 search people --relation "place of birth" --limit 3
linked-wt2 export people --to triples --out people-triples
linked-wt2 view people -o people.html
