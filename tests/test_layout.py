import ast
from collections import Counter
from pathlib import Path

import linked_wikitext

MODULES = [
    path for path in Path(linked_wikitext.__file__).parent.rglob("*.py") if path.stem[0] != "_"
]


def test_no_folder_holds_more_than_fifteen_modules():
    sizes = Counter(path.parent for path in MODULES)
    assert [folder for folder, size in sizes.items() if size > 15] == []


def test_a_class_name_has_one_meaning():
    nodes = (node for path in MODULES for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
