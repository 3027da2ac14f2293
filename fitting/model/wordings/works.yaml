# Model-written. `relations.py` says what each key means.
P50 P170 P58:
  joins: work person
  types: person, writer, author
  nouns: author, writer, novelist
  agents_did: write, author, pen
  does: be a book by, be a novel by, be a book that was written by, come from the pen of, be a poem
    by
P170 P50 P178:
  joins: work/language person
  types: person, artist
  nouns: creator, maker, inventor, originator
  agents_did: create, devise, conceive, invent, paint, dream up
  does: be a creation of, be the work of, be a painting by
P57:
  joins: work person
  types: person, director, film-maker
  nouns: director, film director
  agents_did: direct, helm
  does: be a film by, be a movie by, be a film directed by
  did: be made under the direction of
P58 P50:
  joins: work person
  types: person
  nouns: screenwriter, scriptwriter
  agents_did: script
  open: The screenplay of X is by | X's script was written by
  asks: Who wrote the screenplay of X
P86:
  joins: work person
  types: person, composer
  nouns: composer
  agents_did: compose, score
  open: The music of X is by | X's score was written by | X has music by
  asks: Who wrote the music for X
P676:
  types: person
  nouns: lyricist
  open: The lyrics of X are by | The words of X were written by
P161:
  joins: work person
  types: actor, actress, person
  nouns: star, lead actor, cast member
  does: star, feature, feature the actor
  open: The cast of X includes | X, starring
  asks: Who acts in X | Who appears in X | Who starred in X
P162 P272:
  joins: work person
  types: person, producer
  nouns: producer
  agents_did: produce
P272:
  joins: work org
  types: studio, company
  nouns: production company, studio
  did: be made at the studio
P750:
  types: company
  nouns: distributor
  agents_did: distribute
P344:
  types: person
  nouns: cinematographer, director of photography
  agents_did: photograph
P1040 P98:
  types: person
  nouns: editor
  agents_did: edit
P110:
  types: person
  nouns: illustrator
  agents_did: illustrate
P175:
  joins: work person
  types: artist, singer, band, musician
  nouns: performer, singer, artist, recording artist
  agents_did: perform, sing, record
  does: be a song by, be an album by, be a single by
P123:
  joins: work org
  types: company, publisher
  nouns: publisher, publishing house
  agents_did: publish, print, bring out
P178 P176 P170:
  joins: work org
  types: company, studio, firm
  nouns: developer, development studio
  agents_did: develop, program, engineer, create, design
  does: be software from, be a game by, be a product developed by
P176 P178:
  joins: work org
  types: company, firm, manufacturer
  nouns: manufacturer, maker, builder, producer, brand
  agents_did: manufacture, make, build, produce, assemble
  agents_do: manufacture, make, produce, sell, market
  does: be a product of, be a model from, be a car from, come from the factories of
P287 P178:
  types: person
  nouns: designer
  agents_did: design
P449:
  joins: work org
  types: network, channel, broadcaster, station
  nouns: original broadcaster, network, original network, channel, broadcaster
  did: air on, be broadcast on, premiere on, be first shown on, debut on, run on, be televised by,
    be originally aired on, launch on the channel, be released on the network
  agents_did: broadcast, air
  open: Viewers could watch X on | The first episode of X went out on
P495 P17 P740:
  joins: work/sport/genre/creed country
  types: country, nation
  nouns: country of origin, origin, home country
  did: originate in, be created in, be made in, be invented in, be developed in, be produced in, be
    first made in, emerge in, be devised in
  does: come from, have its origins in
P364 P407:
  joins: work language
  types: language
  nouns: original language, language
  did: be filmed in the language, be originally made in, be shot in the language
  open: The dialogue of X is in | The characters of X speak | X's original version is in
P407 P364:
  joins: work language
  types: language
  nouns: language, language of publication
  did: be written in, be published in the language, be composed in the language
  does: be written in, appear in the language, be sung in
  open: The text of X is in | To read X one must know
P136:
  joins: work/person genre
  types: genre, style, kind of music, type of music
  nouns: genre, style, musical style, kind of music
  does: belong to the genre of, perform, play music in the style of, be classed in the genre, be a
    performer of, write in the genre of, make music in the genre
  open: The music that X plays is | The sort of music X makes is | In style, X is | X's sound is
P577:
  joins: work date
  types: year, date, day
  nouns: release date, publication date, year of release
  did: be released on, be released in, be published in, be published on, come out in, come out on,
    first appear in, hit the shelves on
P291:
  types: city, place
  nouns: place of publication
  did: be printed in
P840:
  joins: work place
  types: place, city
  nouns: setting
  does: be set in, take place in
  open: The story of X unfolds in
P915:
  joins: work place
  types: place, city
  nouns: filming location
  did: be filmed in, be shot in, be shot on location in
P921:
  types: subject, topic
  nouns: subject, main subject, topic, theme
  does: be about, deal with, concern, tell the story of
P144:
  joins: work work
  types: work, book
  nouns: source material, basis
  does: be based on, be adapted from, be an adaptation of, be a remake of
P179:
  types: series, franchise
  nouns: series, franchise
  does: be an entry in, be an episode of, be part of the series
P155 P1365:
  joins: work work
  nouns: predecessor, prequel, forerunner
  does: follow, come after, be the sequel to, be the successor of
  did: succeed, be preceded by
P156 P1366:
  joins: work work
  nouns: successor, sequel, follow-up
  does: precede, come before
  did: be followed by, be succeeded by
P1365 P155:
  did: replace, take the place of, supersede
P1366 P156:
  nouns: replacement
  did: be replaced by, give way to
P674:
  types: character
  nouns: character, protagonist, hero
P1441:
  types: work
  does: appear in, be a character in
P195 P276:
  types: museum, collection
  nouns: collection
  does: hang in, be in the collection of
P186:
  types: material
  nouns: material
  does: be made of, be made from
P400:
  joins: work work
  types: platform, console
  nouns: platform
  does: run on, be available for
  did: be released for
P306 P400:
  nouns: operating system
  does: run on
P277:
  types: programming language, language
  nouns: programming language
  did: be written in, be coded in, be implemented in
P275:
  types: licence, license
  nouns: licence, license
  does: be licensed under, be distributed under
P2047:
  types: number
  nouns: duration, running time
  does: last, run for
  asks: How long does X last
P2130:
  types: number
  nouns: cost, budget
  did: cost, be made for
  asks: How much did X cost
P2142:
  types: number
  nouns: box office, gross
  did: gross, take in
P31 P279:
  types: kind of thing, type, class
  nouns: type, kind, category, class
  does: be an instance of, be an example of, be classified as
P279 P31:
  nouns: superclass, broader class
  does: be a kind of, be a type of, be a subclass of, be a form of, be a variety of, be a sort of
P361 P463 P131:
  does: be part of, be a part of, be a component of, form part of, be a section of, belong to
P527:
  nouns: part, component, member
  does: consist of, include, comprise, contain, be made up of
P61:
  joins: work person
  types: person, scientist
  nouns: discoverer, inventor
  agents_did: discover, invent, first describe
P575:
  types: year, date
  nouns: date of discovery
  did: be discovered on, be discovered in
P59:
  types: constellation
  nouns: constellation
  does: be a star in
P397:
  does: orbit, revolve around, be a moon of
P171:
  types: genus, family, taxon
  nouns: parent taxon, genus, family
  does: be a species of, belong to the genus
P105:
  nouns: taxon rank, taxonomic rank
P141:
  nouns: conservation status
P183:
  types: country, region
  does: be endemic to, be found only in
P585:
  types: date, year
  nouns: date
  did: take place on, happen on, occur on, be held on
P580:
  types: date, year
  nouns: start date
  did: begin on, start on, break out in
P582:
  types: date, year
  nouns: end date
  did: end on, finish on, last until
P1346:
  joins: event person
  types: person, team
  nouns: winner, champion, victor
  agents_did: win
P664:
  joins: event org
  types: organisation
  nouns: organiser, organizer
  agents_did: organise, organize
P1027:
  joins: award org
  types: organisation
  agents_do: award, confer, present
P2176:
  types: drug, medicine
  nouns: treatment, cure
  does: be treated with
P2175:
  types: disease, condition
  does: treat, be used against, be prescribed for
P780:
  nouns: symptom, sign
P828:
  nouns: cause
  does: result from, be due to
  agents_do: cause
