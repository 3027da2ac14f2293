# Model-written. `relations.py` says what each key means.
P19:
  joins: person place
  types: city, town, place, village, country
  nouns: birthplace, place of birth, home town, native city, city of birth, birth town
  did: be born in, be born at, come into the world in, be born and raised in, first see the light
    in, begin life in
  open: X's life began in | X's birth took place in | X's mother gave birth in | X (born in | X, a
    son of the town of
P19 P27 P495 P740 P17:
  types: place, city, country
  nouns: origin, place of origin, home
  does: come from, hail from, be from, be originally from, be a native of, be native to, originate
    from, have roots in, stem from
  open: X, originally from | X, a native of | X's roots lie in | Originally, X came from
P20:
  joins: person place
  types: city, town, place, country
  nouns: place of death, death place, city of death
  did: die in, die at, pass away in, pass away at, be killed in, perish in, succumb in, meet death
    in, spend the last days in, be found dead in, expire in
  open: X's death occurred in | X's life came to an end in | X breathed his last in | X lost her
    life in | Death came to X in | X's final hours were spent in | X's days ended at
P569:
  joins: person date
  types: date, day, year
  nouns: date of birth, birthday, birth date, year of birth
  did: be born on, come into the world on, be born in the year
  open: X's birth was on | X celebrates a birthday on | X (born
P570:
  joins: person date
  types: date, day, year
  nouns: date of death, death date, year of death
  did: die on, pass away on, be killed on, die in the year, perish on
  open: X's death came on | X's life ended on | X lived until
P119:
  joins: person place
  types: place, cemetery, city
  nouns: burial place, resting place, grave site
  did: be buried in, be buried at, be interred at, be laid to rest in, be entombed in
  open: X's grave is in | X's tomb can be found at | X's remains lie in
P509:
  joins: person term
  types: illness, disease, cause
  nouns: cause of death
  did: die of, die from, succumb to, be killed by, lose the fight against
  open: X's death was caused by | X's death was due to | What killed X was
P1196 P509:
  types: way
  nouns: manner of death
  open: X's death was ruled | X met death by
P27:
  joins: person country
  types: country, nation, state
  nouns: nationality, citizenship, country of citizenship, home country, homeland, native country,
    country
  does: be a citizen of, be a national of, hold citizenship in, hold a passport from, belong to the
    nation of, have the nationality of, be a subject of, carry the passport of, have citizenship of
  did: be naturalised in, gain citizenship of, become a citizen of
  open: X's passport was issued by | By nationality X is | X, a citizen of | X, a national of
P551 P937:
  joins: person place
  types: city, place, town, country
  nouns: residence, place of residence, home, address
  does: live in, reside in, dwell in, have a house in, be a resident of
  did: live in, settle in, make a home in
P937 P551:
  joins: person place
  types: city, place, town
  nouns: work location, place of work, workplace
  did: work in, be active in, be employed in, find work in, pursue a career in, practise in, take a
    job in, earn a living in, hold a post in, do most work in, find employment in
  open: X's career was spent in | X's office was in | X's working life took place in | X used to go
    to work in
P106:
  joins: person job
  types: profession, job, occupation, trade, line of work, kind of work
  nouns: occupation, profession, job, trade, vocation, line of work, career, calling
  does: work as, earn a living as, be employed as, make a living as, be a professional, be known for
    working as
  did: work as, train as, have a career as, make a name as
  open: By trade X is | By profession, X is | Professionally X is | What X does for a living is | X,
    by occupation
  asks: What does X do for a living | What does X do | How does X earn money
P101 P106:
  joins: person term
  types: field, area, discipline, subject, domain
  nouns: field of work, field, speciality, specialty, area of expertise, expertise, discipline,
    research area, domain, specialisation, sphere of activity
  does: specialise in, specialize in, work in the field of, be an expert in, be an authority on, do
    research in, focus on, be active in the area of, be a scholar of, be a specialist in
  did: contribute to the field of, devote a life to, research
  open: X's research concerns | X's work is mainly about | X is known for work on
P108:
  joins: person org
  types: company, organisation, firm, institution
  nouns: employer
  does: work for, work at, be employed by, be an employee of, be on the payroll of, be on the staff
    of, draw a salary from, have a job at
  did: work for, be hired by, take a job with, teach at
  agents_do: employ, pay
P69:
  joins: person org
  types: university, school, college, institution
  nouns: alma mater, university, school, college, place of education
  did: study at, be educated at, graduate from, attend, go to school at, earn a degree from, receive
    an education at, be a student at, enrol at, be trained at
  does: be an alumnus of, be a graduate of, hold a degree from
  open: X's studies took place at | X's diploma comes from
P512:
  types: degree
  nouns: academic degree, degree, qualification
  does: hold the degree of
P26:
  joins: person person
  types: person
  nouns: spouse, wife, husband, partner, consort, marriage partner, better half
  does: be married to, be wed to, be the husband of, be the wife of, be the spouse of
  did: marry, wed, be married to, get married to, tie the knot with, exchange vows with
  open: X's marriage was to | X took as a wife | X and his wife | X and her husband
P451 P26:
  types: person
  nouns: girlfriend, boyfriend, lover, unmarried partner, companion
  does: be dating, be in a relationship with
P40:
  joins: person person
  types: person
  nouns: child, son, daughter, offspring, kid, heir
  does: be the father of, be the mother of, be the parent of, have a son named, have a daughter
    called, have a child named
  did: father, give birth to, raise
P22:
  joins: person person
  types: man, person
  nouns: father, dad, male parent
  agents_did: father, sire
P25:
  joins: person person
  types: woman, person
  nouns: mother, mum, mom, female parent
  open: The woman who gave birth to X is
P22 P25:
  types: person
  nouns: parent
  does: be the son of, be the daughter of, be the child of
  did: be born to
P3373:
  joins: person person
  types: person
  nouns: sibling, brother, sister
  does: be the brother of, be the sister of, be a sibling of, have a brother named, share parents
    with
P1038:
  types: person
  nouns: relative, cousin, uncle, nephew, kinsman
  does: be related to
P53:
  types: family, dynasty, house
  nouns: family, dynasty, noble house, clan
  does: belong to the house of, be descended from the family of
P140:
  joins: person creed
  types: religion, faith, creed, church, denomination
  nouns: religion, faith, creed, religious affiliation, denomination, official religion, belief,
    confession
  does: believe in, practise, practice, adhere to, be a follower of, be an adherent of, follow the
    faith of, be affiliated with the religion of, worship according to, profess, be a devout, follow
  did: convert to, be baptised into, be brought up in the faith of
  open: In matters of faith, X is | X's beliefs are those of
P103 P1412:
  joins: person language
  types: language, tongue
  nouns: native language, mother tongue, first language, native tongue
  does: be a native speaker of, speak natively
  did: grow up speaking, be raised speaking
  open: As a child X spoke | At home X speaks | The language that X learned first is
P1412 P103 P6886:
  joins: person language
  types: language, tongue
  nouns: language, spoken language, working language
  does: speak, be fluent in, communicate in, converse in, talk in, be a speaker of, know the
    language, use the language, be proficient in
  did: speak, express ideas in, give speeches in
  open: The language used by X is | The language spoken by X is | X can speak | X is able to
    converse in
P6886 P1412 P103:
  types: language
  nouns: writing language
  did: write in, publish in the language
P172:
  types: ethnic group, people
  nouns: ethnicity, ethnic group, ancestry, heritage
  open: Ethnically X is | X is of the people called
P102:
  joins: person org
  types: party, political party
  nouns: party, political party, political affiliation
  does: be a member of the party, belong to the party, be a politician of, stand for election for
  open: Politically X belongs to | In politics X represents
P463 P102 P361:
  joins: person org
  types: organisation, group, society, band, body
  nouns: membership, affiliation
  does: be a member of, belong to, be a fellow of, be affiliated with, hold membership in, have a
    seat in
  did: join, be admitted to, be elected to, become a member of
P39:
  joins: person office
  types: position, office, post, title, role
  nouns: position, office, post, title, official role
  does: hold the office of, hold the position of, serve as, occupy the post of, have the title of,
    hold the title of, have the position of
  did: serve as, be elected, be appointed, take office as, be sworn in as, be made, rise to the
    office of
P410:
  types: rank
  nouns: military rank, rank
  did: be promoted to, reach the rank of
P241:
  types: branch, force
  nouns: military branch, service branch
  did: serve in, enlist in
P607:
  types: war, conflict, battle
  did: fight in, see action in, be a veteran of
P166:
  joins: person award
  types: award, prize, honour, medal
  nouns: award, prize, honour
  did: win, receive, be awarded, be honoured with, be decorated with, take home, earn the prize
  does: be a recipient of, be a winner of, be a laureate of
P1411:
  types: award, prize
  nouns: nomination
  did: be nominated for, be shortlisted for, receive a nomination for
P54:
  joins: person team
  types: team, club, side
  nouns: team, club, sports team
  does: play for, be on the roster of, be under contract with, be a player of, wear the shirt of
  did: play for, sign for, be transferred to, turn out for
P647:
  types: team
  did: be drafted by, be picked in the draft by
P413:
  joins: person position
  types: position, role
  nouns: position, playing position, position on the team, role on the field, speciality on the
    pitch
  does: play as, play in the position of, line up as, play at, be fielded as, take the field as,
    play the role of, be deployed as
  open: On the pitch X is | On the team X serves as | In games X is used as
P641:
  joins: person/team/position/event sport
  types: sport, game, discipline
  nouns: sport, game, athletic discipline
  does: play the sport of, compete in, be associated with the sport of, be a professional player of,
    be an athlete in, play the game of, be a competition in, be a star of the sport
  open: As an athlete X does | Professionally, X plays the sport
P641 P1303 P136 P413:
  does: play, be known for playing, play professionally, be skilled at playing
P1303:
  joins: person term
  types: instrument, musical instrument
  nouns: instrument, musical instrument, main instrument
  does: perform on, play the instrument, be a virtuoso of, make music on, be a master of the
    instrument
  open: On stage X plays | As a musician X plays | X picked up the | X, playing
P412:
  types: voice, voice type
  nouns: voice type, vocal range, voice
  does: sing as
P264:
  joins: person/work org
  types: label, record label, record company
  nouns: record label, label, music label, record company
  does: be signed to, record for, be represented by the label, release music through, have a record
    deal with
  did: be released on, come out on the label, be issued by
  open: X's records are put out by | X's albums appear on | The label that represents X is
P800:
  joins: person work
  types: work, book
  nouns: notable work, best-known work, masterpiece, magnum opus
  does: be known for, be famous for, be best remembered for
P135:
  types: movement, school, style
  nouns: movement, artistic movement, school of thought
  does: belong to the movement of, be an exponent of
P737:
  joins: person person
  types: person
  nouns: influence, inspiration
  did: draw inspiration from, learn much from the work of
  agents_did: influence, inspire
P184 P1066:
  joins: person person
  types: person
  nouns: doctoral advisor, supervisor, thesis adviser
  did: write a thesis under
  agents_did: supervise
P1066 P184:
  joins: person person
  types: person
  nouns: teacher, mentor, tutor, master
  did: study under, be a pupil of, be a student of, be apprenticed to
  agents_did: teach, mentor, train
P802 P185:
  types: person
  nouns: student, pupil, disciple
P1344:
  types: event, competition
  did: take part in, participate in, compete at
P1532 P27:
  types: country
  does: represent, compete internationally for
P735:
  nouns: given name, first name
P734:
  nouns: family name, surname, last name
P21:
  nouns: sex, gender
P1050:
  types: illness, condition
  nouns: medical condition, illness
  does: suffer from
  did: be diagnosed with
P97:
  types: title
  nouns: noble title, peerage
P2048:
  types: number
  nouns: height, stature
  does: stand, have a height of, rise to a height of
  asks: How tall is X | How high is X
P2067:
  types: number
  nouns: mass, weight
  does: weigh, tip the scales at
  asks: How heavy is X | How much does X weigh
P1971:
  types: number
  nouns: number of children
  asks: How many children does X have
