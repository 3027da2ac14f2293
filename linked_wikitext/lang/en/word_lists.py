"""Closed classes of English words, which stand in for a part-of-speech tagger."""

from collections.abc import Iterable

from linked_wikitext.util.words import words

ARTICLES = words("the a an")

PREPOSITIONS = words("""
    aboard about above across after against along alongside amid among amongst around as at atop
    before behind below beneath beside besides between beyond by concerning despite down during
    except following for from in including inside into like near of off on onto opposite out outside
    over past per regarding since than through throughout to toward towards under unlike until up
    upon versus via with within without
""")

CONJUNCTIONS = words("""
    although and because but how however if nor once or so that though unless what whatever when
    whenever where whereas whereby whether which while whilst who whom whose why yet
""")

PRONOUNS = words("""
    he her hers herself him himself his i it its itself me my our she their theirs them themselves
    they us we you your
""")

DETERMINERS = ARTICLES | words("""
    all another any both each either every few many more most much neither no none other others
    several some such these this those
""")

AUXILIARIES = words("""
    are be been being can cannot could did do does had has have having is may might must shall
    should was were will would
""")

ADVERBS = words("""
    again almost already also always afterward afterwards earlier even ever first further
    furthermore hence here indeed instead just last later likewise meanwhile moreover never
    nevertheless next nonetheless not now often only otherwise overall perhaps rather sometimes soon
    still then there thereafter therefore thus today together too twice very well
""")

NUMBER_WORDS = words("""
    one two three four five six seven eight nine ten eleven twelve twenty thirty hundred hundreds
    thousand thousands million millions half
""")

IRREGULAR_VERBS = words("""
    became began bore born bought broke brought built came chose drew drove fell felt fled flew
    fought found gave got grew held hit kept knew known lay led left lost made met paid put ran read
    rose said sang sank sat saw sent set shot sold sought spent spoke spread stood struck taught
    thought told took underwent undertook went withdrew won wore wrote written
""")

SPEAKING_VERBS = words("""
    added admitted asked claimed commented conceded explained noted recalled recalls remarked
    replied said saying says stated stating told writes wrote
""")

FUNCTION_WORDS = (
    PREPOSITIONS | CONJUNCTIONS | PRONOUNS | DETERMINERS | AUXILIARIES | ADVERBS | NUMBER_WORDS
)

MONTHS = words("""
    January February March April May June July August September October November December
""")
SEASONS = words("spring summer autumn winter")
CALENDAR_WORDS = MONTHS | words("""
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday AD BC BCE CE
""")

MALE_TITLES = words("""
    Archbishop Archduke Baron Bishop Brother Cardinal Count Duke Earl Emir Emperor Father Kaiser
    King Lord Mr Mr. Pope Prince Shah Sheikh Sir Sultan Tsar Viscount
""")
FEMALE_TITLES = words("""
    Archduchess Baroness Countess Dame Duchess Empress Lady Madame Miss Mrs Mrs. Ms Ms. Princess
    Queen Sister
""")
TITLES = (
    MALE_TITLES
    | FEMALE_TITLES
    | words("""
    Admiral Ambassador Brigadier CEO Capt. Captain Chairman Chancellor Chief Coach Col. Colonel
    Commander Commissar Commissioner Commodore Congressman Corporal Director Doctor Dr Dr. Führer
    Gen. General Generalissimo Governor Historian Judge Justice Leader Lieutenant Lt. Major Marshal
    Mayor Minister Officer Premier President Prof. Professor Rabbi Representative Rev. Reverend
    Secretary Senator Sergeant Speaker Treasurer Viceroy
""")
)

MALE_NOUNS = words("""
    boy boyfriend bridegroom brother businessman duke emperor father fiancé gentleman grandfather
    grandson husband king man monk nephew policeman priest prince schoolboy son stepfather uncle
    widower
""")
FEMALE_NOUNS = words("""
    actress aunt bride daughter duchess empress fiancée girl girlfriend granddaughter grandmother
    heroine lady maid mistress mother niece nun princess queen schoolgirl sister stepmother waitress
    widow wife woman
""")
PERSON_NOUNS = words("""
    baby character child colleague cousin customer employee friend guard guest hero killer leader
    lover narrator neighbor neighbour officer orphan owner partner passenger patient person prisoner
    protagonist pupil servant stranger student suspect teenager victim visitor witness worker
    accountant analyst applicant apprentice assistant attendant baker barber bartender beggar
    bricklayer broker builder burglar butcher buyer bystander caller caretaker carpenter cashier
    chauffeur chef classmate cleaner clerk client commuter consultant contractor courier cyclist
    dealer dentist doctor fireman firefighter fisherman florist gardener grocer guide hairdresser
    hiker intern intruder janitor labourer laborer landlord librarian locksmith lodger miner
    motorist nanny nurse official onlooker paramedic pedestrian pensioner pharmacist pilot plumber
    porter postman receptionist reporter resident roommate sailor salesman secretary shepherd
    shopkeeper shopper soldier spectator spokesman spokesperson surgeon tailor technician tenant
    therapist thief tourist trainee traveler traveller tutor vendor vet villager volunteer
""")
"""Of either gender. The graph's occupations are such nouns too."""

TITLE_MODIFIERS = words("Acting Defence Defense Deputy Field Finance Foreign Prime Rear Vice")

SHIP_PREFIXES = words("HMAS HMCS HMS MV RMS SMS USS")
NAME_PARTICLES = words(
    "al am bin da de del della der des di do dos du el ibn la le sur ten van von y zu"
)
SURNAME_PARTICLES = NAME_PARTICLES - words("am bin do sur ten y")
"""These particles are no English words, and so begin a name wherever a capital follows."""
GENERATIONS = words("Jr Jr. Sr Sr. Jnr Snr")
DEGREES = words("BA BSc CBE DDS DSO FRS JD KBE LLB MA MBA MBE MD MP MS MSc OBE PhD QC RN Esq")

POSSESSIVES = words("'s ’s ' ’")
QUOTES = words("\" “ ” ' ‘ ’")

PLACE_NOUNS = words("""
    Airport Avenue Bay Beach Borough Bridge Canal Castle Channel City Coast County Creek Desert
    District Falls Forest Gulf Harbor Harbour Highway Hill Hills Island Islands Lake Mount Mountain
    Mountains Municipality Ocean Palace Parish Park Peninsula Plateau Prefecture Province Range
    Region River Road Sea Square Stadium State States Station Strait Street Territory Tower Town
    Township Valley Village
""")
GROUP_NOUNS = words("""
    Academy Administration Agency Airlines Alliance Allies Army Assembly Association Authority Band
    Bank Battalion Board Brigade Bureau Cabinet Center Centre Church Club College Command Commission
    Committee Company Congress Corporation Corps Council Court Department Division Empire FC
    Federation Fleet Force Forces Foundation Front Government Group Guard Hospital House Inc.
    Institute Kingdom League Library Ministry Movement Museum Nations Navy Network Office Orchestra
    Organisation Organization Parliament Party Police Powers Press Railway Records Regiment Republic
    School Senate Service Society Squadron Staff Studios Team Theatre Union University
""")
THING_NOUNS = words("""
    Act Agreement Award Awards Battle Campaign Championship Charter Code Conference Constitution
    Convention Crisis Cross Cup Day Declaration Festival Games Hall Journal Law Line Magazine Medal
    News Offensive Olympics Operation Order Pact Plan Post Prize Program Programme Project Report
    Review Revolution Series Show System Theater Times Tour Treaty Uprising Wall War Wars
""")
NAME_MODIFIERS = words("""
    Central East Eastern Federal First Fort Grand Great Greater High Holy Imperial International
    Los Lower Middle National New North Northern Old Port Red Royal Saint San Santa Second South
    Southern St St. Supreme Third United Upper West Western World
""")
GENERIC_NAME_WORDS = PLACE_NOUNS | GROUP_NOUNS | THING_NOUNS | NAME_MODIFIERS
"""Capitalised words that are part of many names, and alone the name of nothing in particular."""


def is_content_word(word: str) -> bool:
    """Whether this is, as far as a list can tell, a common noun or an adjective."""
    return (
        word.isalpha()
        and word.islower()
        and word not in FUNCTION_WORDS
        and not looks_like_verb(word)
    )


def looks_like_verb(word: str) -> bool:
    return word in AUXILIARIES or word in IRREGULAR_VERBS or (word.islower() and word[-2:] == "ed")


def is_empty_mention(tokens: Iterable[str]) -> bool:
    """Whether there is nothing here but articles and punctuation."""
    for token in tokens:
        if (token.isalnum() or any(map(str.isalnum, token))) and token.lower() not in ARTICLES:
            return False
    return True


def singular(word: str) -> str:
    """Make a word in lower case singular, by the regular endings alone."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[: -2 if word.endswith(("oes", "ches", "shes", "xes", "sses")) else -1]


PLACE_WORDS = words("""
    address area birthplace campus city continent country county deathplace district headquarter
    headquarters hometown located location municipality origin place province region residence
    state territorial town
""")
"""A relation with one of these in its name leads to a place."""
