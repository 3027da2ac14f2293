"""Words whose full stop belongs to them."""

BEFORE_A_NAME = frozenset(
    ["Mr.", "Mrs.", "Ms.", "Messrs.", "Dr.", "Prof.", "Rev.", "Gen.", "Adm.", "Gov.", "Sen.", "Rep.", "St.", "Mt.", "v.", "vs.", "e.g.", "i.e.", "E.g.", "I.e."]
)
"""These never end a sentence, but for a street's `St.`"""

KEPT_WHOLE = BEFORE_A_NAME | frozenset(
    ["Jr.", "Inc.", "Ltd.", "Co.", "co.", "Corp.", "Bros.", "Ph.D.", "a.m.", "p.m.", "Jan.", "Feb.", "Mar.", "Apr.", "Jun.", "Jul.", "Aug.", "Sep.", "Sept.", "Oct.", "Nov.", "Dec.", "Ala.", "Ariz.", "Calif.", "Colo.", "Conn.", "Fla.", "Ga.", "Ky.", "Md.", "Mich.", "Minn.", "Mo.", "Okla.", "Pa.", "Tenn.", "Va."]
)
"""One token each, as in the 2019 release."""

RANKS = frozenset(
    ["Lt", "Col", "Maj", "Capt", "Cpt", "Sgt", "Cpl", "Pvt", "Brig", "Cmdr", "Cdr", "Lieut", "Hon", "Rt", "Fr", "Pres", "Supt", "Mme", "Mlle", "Msgr", "Ste", "Sts", "Ft", "cf", "Cf", "viz", "ca", "approx", "lit", "Lit", "fl", "tr", "trans", "transl", "abbr", "esp", "incl", "pron"]
)
"""These lose their stop to a token of its own, and still end no sentence."""

BEFORE_A_NUMBER = frozenset(
    ["No", "no", "Nos", "nos", "Nr", "Vol", "vol", "Vols", "vols", "pp", "Op", "op", "Fig", "fig", "Art", "art", "Ch", "ch", "Sec", "sec", "Pt", "pt", "Ep", "est", "pop", "ed", "eds", "Rs", "Mk", "Pub", "Stat", "Cir", "Ct", "Supp", "Res", "bap"]
)
"""These end no sentence when a number follows."""

OTHERS = frozenset(
    ["etc", "al", "Sr", "Snr", "Jnr", "Esq", "Ave", "Blvd", "Rd", "Dept", "Univ", "Assn", "Govt", "Inst", "Mfg", "Pty", "Bn", "Regt", "Div", "sp", "spp", "var", "subsp", "ed", "eds", "Ed", "Wm", "Chas", "Thos", "Geo", "Jas", "Phil", "Sc", "Litt", "Eng", "Mus"]
)
"""These end a sentence only before a word that often starts one."""
