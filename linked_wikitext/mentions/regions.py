"""The short forms of American states and Canadian provinces, as they stand after a town."""

_TABLE = """
AL Ala Alabama; AK Alaska; AZ Ariz Arizona; AR Ark Arkansas; CA Calif California; CO Colo Colorado;
CT Conn Connecticut; DE Del Delaware; FL Fla Florida; GA Ga Georgia; HI Hawaii; ID Idaho;
IL Ill Illinois; IN Ind Indiana; IA Iowa; KS Kan Kansas; KY Ky Kentucky; LA La Louisiana; ME Maine;
MD Md Maryland; MA Mass Massachusetts; MI Mich Michigan; MN Minn Minnesota; MS Miss Mississippi;
MO Mo Missouri; MT Mont Montana; NE Neb Nebraska; NV Nev Nevada; NH New_Hampshire; NJ New_Jersey;
NM New_Mexico; NY New_York; NC North_Carolina; ND North_Dakota; OH Ohio; OK Okla Oklahoma;
OR Ore Oregon; PA Pa Pennsylvania; RI Rhode_Island; SC South_Carolina; SD South_Dakota;
TN Tenn Tennessee; TX Tex Texas; UT Utah; VT Vt Vermont; VA Va Virginia; WA Wash Washington;
WV WVa West_Virginia; WI Wis Wisconsin; WY Wyo Wyoming; AB Alta Alberta; BC British_Columbia;
MB Manitoba; NB New_Brunswick; NS Nova_Scotia; ON Ont Ontario; QC Que Quebec; SK Sask Saskatchewan
"""

_ROWS = [row.split() for row in _TABLE.split(";")]
_REGION_OF = {short: row[-1].replace("_", " ") for row in _ROWS for short in row[:-1]}
REGIONS = frozenset(_REGION_OF.values())


def region_called(word: str) -> str | None:
    """`Massachusetts` for `MA` or `Mass.`"""
    return _REGION_OF.get(word.replace(".", ""))
