"""The engines that settings can name, each as `module:Class`. One is imported when it is used."""

from pkgutil import resolve_name
from typing import Any

LINKERS = {
    "builtin": "linked_wikitext.mentions.linker.builtin:BuiltinLinker",
    "stanza": "linked_wikitext.mentions.neural:StanzaLinker",
    "none": "linked_wikitext.mentions.engines:Linker",
}
RESOLVERS = {
    "builtin": "linked_wikitext.mentions.coref.builtin:BuiltinResolver",
    "stanza": "linked_wikitext.mentions.neural:StanzaResolver",
    "none": "linked_wikitext.mentions.engines:Resolver",
}
JUDGES = {
    "builtin": "linked_wikitext.stated.builtin:BuiltinJudge",
    "none": "linked_wikitext.stated.judge:NoJudge",
}

REGISTRIES = {"linker": LINKERS, "coref": RESOLVERS, "judge": JUDGES}
"""Each setting chooses its engine from one of these registries."""


class Engine:
    key = "1"
    """The key stands for the rules and the weights. A build redoes the stage when it changes."""
    is_heavy = False
    """Whether it takes so much memory that a build should not start one on every core."""

    @classmethod
    def check(cls) -> None:
        """Fail now, and not on the first page, if an extra or a model is missing."""


def engine_class(setting: str, name: str) -> Any:
    return resolve_name(REGISTRIES[setting][name])
