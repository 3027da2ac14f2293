"""Words that a full stop shortens, so that the stop may end no sentence."""

from linked_wikitext.util.words import words

BEFORE_A_NAME = words("""
    Mr. Mrs. Ms. Messrs. Dr. Prof. Rev. Gen. Adm. Gov. Sen. Rep. St. Mt. v. vs. e.g. i.e. E.g. I.e.
""")
"""These never end a sentence, but for a street's `St.` or `Dr.`"""

KEPT_WHOLE = BEFORE_A_NAME | words("""
    Jr. Inc. Ltd. Co. co. Corp. Bros. Ph.D. a.m. p.m.
    Jan. Feb. Mar. Apr. Jun. Jul. Aug. Sep. Sept. Oct. Nov. Dec.
    Ala. Ariz. Calif. Colo. Conn. Fla. Ga. Ky. Md. Mich. Minn. Mo. Okla. Pa. Tenn. Va.
""")
"""One token each, as in the 2019 release. In the lists below, the stop is a token of its own."""

NEVER_LAST = words("""
    Lt Col Maj Capt Cpt Sgt Cpl Pvt Brig Cmdr Cdr Lieut Hon Rt Fr Pres Supt Mme Mlle Msgr Ste Sts
    Asst Assoc Adj Atty Amb Insp Det Spc Pfc Cmdt Comdr Mgr Mons Revd Sra Srta Smt Shri Dra Drs
    Profs Sens Reps Mts Ft Ausf cf Cf viz ca approx lit Lit fl tr transl abbr esp incl pron
""")

BEFORE_A_NUMBER = words("""
    No no Nos nos Nr Vol vol Vols vols pp Op op Fig fig Art art Ch ch Sec sec Pt pt Ep pop
    Rs Mk Figs figs Eq eq Eqs Ref Refs Tab Chap chap Para para Sect sect Vs Apt Rm Ext ext Tel
    tel avg est Est max min ft Pub Stat Cir Ct Supp Res bap
""")

SELDOM_LAST = words("""
    al etc Sr Snr Jnr Esq Ave Blvd Rd Dept Univ Assn Govt Inst Mfg Pty Bn Regt Div sp spp var subsp
    ed eds Ed trans Wm Chas Thos Geo Jas Phil Sc Litt Eng Mus Intl Natl Bldg Hwy Acad Proc Soc
""")
"""These end a sentence only before a word that often starts one."""

CURRENCY_CODES = "USD|EUR|GBP|JPY|CHF|RMB|CNY|INR|CAD|AUD"
"""An amount may follow a match of this pattern with no space: `EUR12.4 million`."""
