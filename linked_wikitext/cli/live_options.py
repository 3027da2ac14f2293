"""The options of every command that may read the live sites."""

from datetime import date
from typing import Any

import click

from linked_wikitext.cli.options import Command, with_options
from linked_wikitext.lang.typed_dates import parse_typed_day
from linked_wikitext.live.options import LiveOptions
from linked_wikitext.util.errors import LinkedWikitextError

_NAMES = ("contact", "offline", "as_of", "max_lag", "max_lag_wait")


def _read_day(_context: click.Context, _option: click.Parameter, text: str | None) -> date | None:
    try:
        return None if text is None else LiveOptions(as_of=parse_typed_day(text)).as_of
    except LinkedWikitextError as error:
        raise click.BadParameter(str(error)) from error


def live_options(command: Command) -> Command:
    """Add the options that `pop_live_options` reads."""
    options = (
        click.option(
            "--contact",
            metavar="EMAIL",
            help="Your email address or page, which Wikimedia asks of every client.  "
            "[env: LINKED_WT2_CONTACT]",
        ),
        click.option("--offline", is_flag=True, help="Send no request: use the cache alone."),
        click.option(
            "--as-of",
            metavar="DATE",
            callback=_read_day,
            help="Fetch each page as it stood at the end of this day.",
        ),
        click.option(
            "--max-lag",
            type=click.IntRange(1),
            metavar="SECONDS",
            help=f"Pause while a site lags by more than this.  [default: {LiveOptions.max_lag}]",
        ),
        click.option(
            "--max-lag-wait",
            type=click.IntRange(0),
            metavar="SECONDS",
            help="Stop after waiting this long for a lagging or busy site.  "
            f"[default: {LiveOptions.max_lag_wait}]",
        ),
    )
    return with_options(command, options)


def pop_live_options(options: dict[str, Any]) -> LiveOptions:
    """Take the values of `live_options` out of a command's keyword arguments."""
    return LiveOptions.from_environment(**{name: options.pop(name) for name in _NAMES})


refresh_option = click.option(
    "--refresh", is_flag=True, help="Forget the live sites' cached answers first, and ask again."
)


def refresh_cache(live: LiveOptions) -> None:
    from linked_wikitext.live.cache import forget_answers
    from linked_wikitext.live.transport import user_agent

    if live.offline:
        raise click.UsageError("--refresh asks the sites again, which --offline forbids.")
    # Nothing is forgotten that could not be fetched again.
    user_agent(live.contact, bool(live.wikimedia_sites))
    for site in live.sites:
        forget_answers(live.cache, site)
