# Model-written. `relations.py` says what each key means.
P36:
  joins: country/place place
  types: city, town
  nouns: capital, capital city, seat of government, administrative centre, county seat, chief town
  does: be governed from, have its capital in, have as its capital, be administered from
  open: X's government sits in | The city that serves as the capital of X is | X, with its capital
    at | X and its capital
P1376:
  joins: place country
  types: country, region, state
  does: be the capital of, be the capital city of, serve as the capital of, be the seat of, be the
    administrative centre of
  open: X, the capital of | X, capital city of
P17 P495 P27:
  joins: place/org country
  types: country, nation, sovereign state
  nouns: country, nation
  does: be in the country of, be located in the country of, lie in the nation of, belong to the
    country of
  open: To visit X you must travel to the country of | X, in the country of
P131 P17 P276 P30 P159 P706:
  types: place
  nouns: location
  does: be located in, be situated in, lie in, be in, can be found in, sit in, stand in, be found
    in, be located within, lie within, be a place in, be a town in, be a village in, be a mountain
    in
  open: X, in | You will find X in | To see X one goes to | X is to be found in
P131:
  joins: place place
  types: state, province, region, county, district, municipality
  nouns: state, province, county, district, region, administrative area
  does: be a city in the state of, be in the province of, lie in the county of, be a district of, be
    a suburb of, be a neighbourhood of, fall under the administration of
P30:
  joins: country/place continent
  types: continent, part of the world, landmass
  nouns: continent
  does: be on the continent of, lie on the continent of, be located in the continent, belong to the
    continent of, be part of the continent of
  open: The continent that holds X is | On a world map X is in
P276 P131 P17:
  joins: event place
  types: place, city, venue
  nouns: venue, site, location
  did: take place in, be held in, happen in, occur in, be staged at, be fought at, be hosted in
  does: be housed in, be kept in, be on display at
P37 P2936:
  joins: country/place language
  types: language, tongue
  nouns: official language, state language, national language, language, language of government
  does: have the official language, write its laws in, conduct official business in
  open: In X, people speak | In X the official language is | The people of X speak | Official
    documents in X are written in | The language spoken in X is | In X they talk in | Schools in X
    teach in
P38:
  joins: country term
  types: currency, money
  nouns: currency, money, legal tender, monetary unit
  open: In X one pays with | Prices in X are given in | People in X pay in
P6:
  joins: country/place person
  types: person, politician
  nouns: head of government, prime minister, mayor, premier, chancellor, governor, government leader
  agents_do: govern
  open: The government of X is led by | X's cabinet is headed by
P35:
  joins: country person
  types: person
  nouns: head of state, president, monarch, king, queen, sovereign, chief of state
  agents_do: rule
  open: The throne of X is held by
P6 P35 P488 P169 P1037:
  types: person
  nouns: leader, head, chief, boss
  agents_do: lead, head, run
P47:
  joins: country/place country
  types: country, region, place
  nouns: neighbour, neighbor, neighbouring country
  does: border, share a border with, be next to, adjoin, be adjacent to, be bordered by, have a
    frontier with
P190:
  joins: place place
  types: city, town
  nouns: twin city, sister city, twin town, partner city
  does: be twinned with, be a sister city of, be a twin town of, have a town partnership with
P530:
  types: country
  does: have diplomatic relations with, maintain ties with, keep an embassy in
P206:
  joins: place water
  types: river, sea, lake, body of water
  does: lie on the banks of, be on the shore of, sit on the river, be on the coast of
  open: The river that flows through X is
P403:
  joins: water water
  types: river, sea, body of water
  nouns: mouth, outflow
  does: flow into, empty into, drain into, be a tributary of, discharge into
P885:
  nouns: source, headwaters
  does: rise at, spring from
P610:
  joins: country/place place
  types: mountain, peak
  nouns: highest point, highest peak, tallest mountain, summit
P4552:
  types: range, mountain range
  nouns: mountain range
  does: be a peak of, belong to the range
P150 P527:
  types: region, district
  nouns: subdivision
  does: be divided into, contain the district of
P421:
  types: time zone
  nouns: time zone
  open: Clocks in X are set to
P122:
  nouns: form of government, political system
P85:
  nouns: anthem, national anthem
P194:
  nouns: legislature, parliament, legislative body
P1082:
  types: number
  nouns: population, number of inhabitants
  does: have a population of, be home to
  asks: How many people live in X | How many inhabitants does X have
  open: The number of people who live in X is
P2046:
  types: number
  nouns: area, size, surface area
  does: cover, cover an area of, extend over
  asks: How large is X | How big is X
P2044:
  types: number
  nouns: elevation, altitude, height above sea level
  does: lie at an altitude of
  asks: How far above the sea is X
P2043:
  types: number
  nouns: length
  does: stretch for, have a length of, run for a distance of
  asks: How long is X
P84:
  joins: place person
  types: person, architect
  nouns: architect
  did: be built to the plans of
  agents_did: design
P149:
  types: style
  nouns: architectural style
  did: be built in the style of
P177:
  types: river
  does: cross, span
P81:
  types: line
  nouns: line
  does: be a station on, be a stop on
P138:
  joins: place/org/work/award person
  types: person, thing
  nouns: namesake, eponym
  does: be named after, be named for, take its name from, owe its name to, be called after, bear the
    name of
  did: be named in honour of, be named after, get its name from, be christened for
  open: X's name comes from | The name of X honours | The name X derives from
P159 P131:
  joins: org/team place
  types: city, place, town
  nouns: headquarters, head office, seat, main office, base, headquarters location, HQ
  does: be headquartered in, be based in, have its headquarters in, have its head office in, operate
    out of, be run from, have its seat in
  open: X's headquarters are in | The head office of X is located in | X's main offices are in | The
    headquarter of X is in
P740 P495 P159:
  joins: org/team/creed place
  types: city, place, town
  nouns: place of founding, location of formation, founding place
  did: be founded in, be formed in, be established in, start in, be set up in, begin in, get
    together in, be started in, be created in, originate in, come into being in, get its start in
  open: X's story began in | X's founding took place in
P571:
  joins: org/team/place date
  types: year, date
  nouns: founding date, inception, year of foundation, date of establishment
  did: be founded on, be founded in the year, be established in the year, be formed on, be built in
    the year, be created on
  does: date from, date back to
  open: X has existed since
P571 P740 P577:
  did: be founded in, be formed in, be established in, be built in
P576:
  types: year, date
  nouns: date of dissolution
  did: be dissolved in, be abolished in, close in, disband in, cease to exist in, be demolished in
P1619:
  types: year, date
  nouns: opening date
  did: open on, be inaugurated on
P112:
  joins: org/team/creed/place person
  types: person
  nouns: founder, co-founder, founding father, originator
  agents_did: found, establish, start, set up, form, launch
  does: be the brainchild of, owe its existence to
P169:
  joins: org person
  types: person, executive
  nouns: chief executive officer, CEO, chief executive, managing director, top executive
P488:
  joins: org/team person
  types: person
  nouns: chairperson, chairman, chair, chairwoman, president, party leader
  agents_do: chair, preside over
P1037 P169:
  joins: org person
  types: person
  nouns: director, manager, director or manager, administrator
  agents_do: manage, direct
P286:
  joins: team person
  types: person
  nouns: head coach, coach, manager, trainer
  agents_do: coach, train, manage
P634:
  types: player
  nouns: captain, skipper
  agents_do: captain
P115:
  joins: team place
  types: stadium, arena, ground
  nouns: home venue, stadium, home ground, arena
  does: play home games at, host its matches at
P118:
  joins: team/person event
  types: league, division
  nouns: league, division
  does: play in, compete in the league, play in the league
P127 P749:
  joins: org/team/work/place org
  types: company, person, organisation
  nouns: owner, proprietor, holder
  does: belong to, be the property of, be in the hands of, be a property of, be a brand of
  agents_do: own, control, hold
  agents_did: acquire, buy
P749 P127:
  joins: org org
  types: company, organisation
  nouns: parent company, parent organisation, holding company, parent
  does: be a subsidiary of, be a division of, be a unit of
P355 P1830:
  types: company
  nouns: subsidiary, daughter company
  does: be the parent company of
P1830 P355:
  does: own, be the owner of, possess
P137:
  joins: place org
  types: company, organisation
  nouns: operator
  agents_do: operate, maintain
P452:
  types: industry, sector, business
  nouns: industry, sector, line of business
  does: do business in, operate in the sector of
P1056:
  types: product
  nouns: product, main product
  does: produce, make, manufacture, sell
P414:
  types: stock exchange, exchange
  nouns: stock exchange
  does: be listed on, be traded on
P1454:
  nouns: legal form
P113:
  types: airport
  nouns: hub, main airport
  does: fly out of
P1128:
  types: number
  nouns: number of employees, headcount, workforce
  does: employ, have a staff of
  asks: How many people work for X
P2139:
  types: number
  nouns: revenue, turnover, annual sales
  asks: How much does X earn
P1001:
  types: country, place
  nouns: jurisdiction
  does: apply in, be a legal term in, have authority over, be in force in
P1308:
  joins: office person
  types: person
  nouns: officeholder, incumbent, current holder
  does: be held by, be occupied by
  open: The current X is | The person who serves as X is
  asks: Who is the current X | Who holds the office of X | Who serves as X
