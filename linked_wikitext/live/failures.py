"""The ways in which a request fails. None of them is ever cached."""

from linked_wikitext.util.errors import LinkedWikitextError, PageError


class PassingFailure(Exception):
    """The request is worth another try. The text completes "The site gave ..."."""

    attempts: int | None = 10
    """With None, only the bound on waiting ends the tries."""
    least_pause = 0.0
    """The pause lasts this many seconds, unless `Retry-After` names a time."""


class Unreachable(PassingFailure):
    attempts = 4


class Busy(PassingFailure):
    least_pause = 5.0


class Lagging(Busy):
    attempts = None


class QueryServiceLagging(PassingFailure):
    """Wikidata adds this lag to `maxlag` to slow edits down. Reads do not add to it."""

    def __init__(self, lag: float) -> None:
        super().__init__(f"word that its query service lags by {lag:.1f}")
        self.lag = lag


class ServerFault(PassingFailure):
    pass


class GatewayTimeout(ServerFault):
    """The gateway cuts a call at 53 s, which a batch of large entities may always need."""


class PersistentFault(LinkedWikitextError):
    """The site answers, and its answer to this one request is always an error."""


class PageUnavailable(PageError):
    """The site would not send this page. That may pass, so a build asks again next time."""


class ApiError(LinkedWikitextError):
    """The Action API refused the request, and would do so again."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class ReplyTooLarge(PageError):
    """Only the page that needed this reply is lost."""
