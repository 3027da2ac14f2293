"""Nationality adjectives and the article titles of their countries.

Wikidata files these words as names of languages and peoples, so the name index misleads here.
"""

import re

from linked_wikitext.util.words import words

_TABLE = """
Afghan Afghanistan; African Africa; Albanian Albania; Algerian Algeria; American United_States;
Andorran Andorra; Angolan Angola; Argentine Argentinian Argentina; Armenian Armenia; Asian Asia;
Australian Australia; Austrian Austria; Azerbaijani Azerbaijan; Bahamian The_Bahamas;
Bahraini Bahrain; Bangladeshi Bangladesh; Barbadian Barbados; Bavarian Bavaria; Belarusian Belarus;
Belgian Belgium; Belizean Belize; Beninese Benin; Bhutanese Bhutan; Bolivian Bolivia;
Bosnian Bosnia_and_Herzegovina; Botswanan Botswana; Brazilian Brazil; British United_Kingdom;
Bruneian Brunei; Bulgarian Bulgaria; Burkinabé Burkina_Faso; Burmese Myanmar; Burundian Burundi;
Byzantine Byzantine_Empire; Californian California; Cambodian Cambodia; Cameroonian Cameroon;
Canadian Canada; Catalan Catalonia; Chadian Chad; Chilean Chile; Chinese China; Colombian Colombia;
Costa_Rican Costa_Rica; Croatian Croatia; Cuban Cuba; Cypriot Cyprus; Czech Czech_Republic;
Czechoslovak Czechoslovakian Czechoslovakia; Danish Denmark; Dutch Netherlands;
East_German East_Germany; Ecuadorian Ecuador; Egyptian Egypt; Emirati United_Arab_Emirates;
English England; Eritrean Eritrea; Estonian Estonia; Ethiopian Ethiopia; European Europe;
Faroese Faroe_Islands; Fijian Fiji; Filipino Philippine Philippines; Finnish Finland;
Flemish Flanders; French France; Gabonese Gabon; Gambian The_Gambia; Georgian Georgia_(country);
German Germany; Ghanaian Ghana; Greek Greece; Greenlandic Greenland; Guatemalan Guatemala;
Guinean Guinea; Guyanese Guyana; Haitian Haiti; Hawaiian Hawaii; Honduran Honduras;
Hungarian Hungary; Icelandic Iceland; Indian India; Indonesian Indonesia; Iranian Iran; Iraqi Iraq;
Irish Republic_of_Ireland; Israeli Israel; Italian Italy; Ivorian Ivory_Coast; Jamaican Jamaica;
Japanese Japan; Jordanian Jordan; Kazakh Kazakhstani Kazakhstan; Kenyan Kenya; Korean Korea;
Kosovan Kosovo; Kuwaiti Kuwait; Kyrgyz Kyrgyzstan; Laotian Laos; Latvian Latvia; Lebanese Lebanon;
Liberian Liberia; Libyan Libya; Lithuanian Lithuania; Luxembourgish Luxembourg;
Macedonian North_Macedonia; Malagasy Madagascar; Malawian Malawi; Malaysian Malaysia;
Maldivian Maldives; Malian Mali; Maltese Malta; Mauritanian Mauritania; Mauritian Mauritius;
Mexican Mexico; Moldovan Moldova; Monégasque Monaco; Mongolian Mongolia; Montenegrin Montenegro;
Moroccan Morocco; Mozambican Mozambique; Namibian Namibia; Nepalese Nepali Nepal;
Nicaraguan Nicaragua; Nigerian Nigeria; Nigerien Niger; North_American North_America;
North_Korean North_Korea; Northern_Irish Northern_Ireland; Norwegian Norway; Omani Oman;
Ottoman Ottoman_Empire; Pakistani Pakistan; Panamanian Panama; Paraguayan Paraguay; Peruvian Peru;
Polish Poland; Portuguese Portugal; Prussian Prussia; Puerto_Rican Puerto_Rico; Qatari Qatar;
Romanian Romania; Russian Russia; Rwandan Rwanda; Salvadoran El_Salvador; Samoan Samoa;
Saudi Saudi_Arabian Saudi_Arabia; Scottish Scotland; Senegalese Senegal; Serbian Serbia;
Sierra_Leonean Sierra_Leone; Singaporean Singapore; Slovak Slovakia; Slovene Slovenian Slovenia;
Somali Somalia; South_African South_Africa; South_American South_America; South_Korean South_Korea;
Soviet Soviet_Union; Spanish Spain; Sri_Lankan Sri_Lanka; Sudanese Sudan; Surinamese Suriname;
Swedish Sweden; Swiss Switzerland; Syrian Syria; Taiwanese Taiwan; Tajik Tajikistan;
Tanzanian Tanzania; Thai Thailand; Tibetan Tibet; Togolese Togo; Tongan Tonga;
Trinidadian Trinidad_and_Tobago; Tunisian Tunisia; Turkish Turkey; Turkmen Turkmenistan;
Ugandan Uganda; Ukrainian Ukraine; Uruguayan Uruguay; Uzbek Uzbekistani Uzbekistan;
Venezuelan Venezuela; Vietnamese Vietnam; Welsh Wales; West_German West_Germany; Yemeni Yemen;
Yugoslav Yugoslavian Yugoslavia; Zambian Zambia; Zimbabwean Zimbabwe
"""

_ROWS = [[name.replace("_", " ") for name in row.split()] for row in _TABLE.split(";")]
COUNTRY_OF = {adjective: row[-1] for row in _ROWS for adjective in row[:-1]}
COUNTRIES = frozenset(COUNTRY_OF.values())
SHORT_COUNTRY_NAMES = {
    **dict.fromkeys(("US", "U.S.", "USA", "U.S.A."), "United States"),
    **dict.fromkeys(("UK", "U.K.", "Britain", "Great Britain"), "United Kingdom"),
}

_STATE_WORDS = words("""
    Colonial Democratic Empire Fascist Federal Fifth First Fourth Francoist Imperial Kingdom Nazi
    People's Republic Second Socialist State Third Tsardom Weimar of the
""")


def former_state_of(title: str) -> str | None:
    """The country of which this title names a regime: `Italy` for `Kingdom of Italy`."""
    parts = re.sub(r" \([\d–-]+\)$", "", title).split()
    core = " ".join(part for part in parts if part not in _STATE_WORDS)
    if core == title:
        return None
    return core if core in COUNTRIES else COUNTRY_OF.get(core.replace("Great Britain", "British"))
