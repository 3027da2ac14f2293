"""`python -m fitting.model DATA SCRATCH`. After a kill, the same command resumes."""

import logging
import shutil
from pathlib import Path

import click

from fitting.model.encoder import fit_encoder
from fitting.model.heads import fit_heads, ship
from fitting.model.questions import Drawer
from fitting.model.relations import read_inventory
from fitting.stated.real import build_corpus
from linked_wikitext.kglm.run import QUESTIONS, READY_FOLDER

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("data", type=FOLDER)
@click.argument("scratch", type=FOLDER)
def main(data: Path, scratch: Path) -> None:
    """Fit the question encoder and then the heads, and write both into the package."""
    scratch.mkdir(parents=True, exist_ok=True)
    leads = build_corpus(data, "leads", scratch)
    logging.getLogger("fitting").addHandler(logging.StreamHandler())
    for name in ("fitting", "linked_wikitext"):
        logging.getLogger(name).setLevel(logging.INFO)
    inventory = read_inventory(leads.store)
    if not (scratch / QUESTIONS).exists():
        drawer = Drawer(inventory, data, leads.dataset.records("train"))
        fit_encoder(drawer, scratch, scratch / QUESTIONS)
    READY_FOLDER.mkdir(exist_ok=True)
    shutil.copyfile(scratch / QUESTIONS, READY_FOLDER / QUESTIONS)
    ship(fit_heads(data, leads, inventory, scratch))


main()
