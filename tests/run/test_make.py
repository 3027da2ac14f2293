import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from linked_wikitext.run.shards.rows import STAGES

RULES = Path(__file__).parents[2] / "pipeline" / "stages.mk"
ECHO = shlex.join([sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"])


def arguments(folder, *words, **environment):
    """What `make` would give to `linked-wt2`."""
    environment = {"PATH": os.environ["PATH"], **environment}
    command = ["make", "-f", RULES, f"WT2={ECHO}", *words]
    return json.loads(subprocess.check_output(command, cwd=folder, env=environment))


@pytest.mark.parametrize("target", ["dataset", *STAGES, "status", "plan"])
def test_each_command_has_a_rule(tmp_path, target):
    assert arguments(tmp_path, target) == [target]


@pytest.mark.parametrize(
    "text", ["my pages", 'Zoë\'s, "new"', "$(shell touch x)`touch x`$HOME", "a;b#c%d\\", "-x"]
)
def test_any_text_stays_text(tmp_path, text):
    given = arguments(tmp_path, "dataset", f"PAGES={text}", f"CONTACT={text}", f"RECIPE={text}")
    assert given == ["dataset", f"--pages={text}", f"--contact={text}", "--", text]
    assert list(tmp_path.iterdir()) == []


def test_a_leading_tilde_is_the_home_folder(tmp_path):
    assert arguments(tmp_path, "link", "KB=~/a ~/b", HOME="/h m") == ["link", "--kb=/h m/a ~/b"]


def test_common_names_in_the_environment_are_ignored(tmp_path):
    assert arguments(tmp_path, "dataset", "JOBS=3", OUT="/elsewhere") == ["dataset", "--jobs=3"]
