"""Working offline from a cache that an earlier release filled, which asked fewer questions."""

import logging
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from linked_wikitext.live.cache import Table, site_folder
from linked_wikitext.live.options import LiveOptions

_log = logging.getLogger(__name__)


def allows_gaps(options: LiveOptions) -> bool:
    """A cache that asked fewer questions is all that an offline command has, so it must do."""
    site = options.wikidata_url
    return (
        options.offline
        and site_folder(options.cache, site).exists()
        and Table[None](options.cache, site, "", None).was_begun_earlier()
    )


def to_fetch(table: Table[Any], keys: Iterable[str], with_gaps: bool) -> list[str]:
    lacking = table.lacking(keys)
    if lacking and with_gaps:
        _warn_once(table.folder.parent)
        return []
    return lacking


@cache
def _warn_once(folder: Path) -> None:
    _log.warning(
        f"An earlier release filled the cache in {folder}, and this one looks more names up. "
        "Those that the cache lacks stay unlinked. Run the command once without --offline."
    )
