"""Whether a phrase takes "a" or "an", which goes by its first sound."""

import re
import unicodedata

_VOWEL_SOUND = re.compile(
    r"(?i:(?!eu|ew|on[ec]e?\b|u[bfklrstv][aeiou]|ukr|uni(?!m[mp]|n))[aeiou]|hono|hones|hour|heir)"
    r"|8|1[18](?:\d\d)?s?(?!\d)|[FHLMNRSX](?![a-z])"
)
_SPELT_WITH_U = re.compile(r"U(?![a-z])")


def indefinite_article(phrase: str) -> str:
    plain = unicodedata.normalize("NFKD", phrase)
    return "an" if _VOWEL_SOUND.match(plain) and not _SPELT_WITH_U.match(plain) else "a"
