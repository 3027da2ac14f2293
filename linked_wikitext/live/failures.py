"""The ways in which a request fails. None of them is ever cached."""

from linked_wikitext.util.errors import LinkedWikitextError, PageError


class PassingFailure(Exception):
    """Worth another try. The text completes "The site gave ..."."""

    attempts: int | None = 10
    """None when only the bound on waiting ends the tries."""
    least_pause = 0.0
    """Seconds, unless `Retry-After` names a time."""


class Unreachable(PassingFailure):
    attempts = 4


class Busy(PassingFailure):
    least_pause = 5.0


class Lagging(Busy):
    attempts = None


class ApiError(LinkedWikitextError):
    """The Action API refused the request, and would do so again."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code


class ReplyTooLarge(PageError):
    """Only the page that needed this reply is lost."""
