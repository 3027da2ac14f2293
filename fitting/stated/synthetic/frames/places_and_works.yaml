# Model-written. `frames.py` says what each key means.
- names: [located in the administrative territorial entity, location, is in, lies in, situated in]
  inverse: [contains, includes]
  property: P131
  ends: [town/building, region/country]
  families: [place, whole]
  does: [$S lie in $O, $S be in $O, $S be located in $O]
  stated:
    - The meeting took place in $S, $O
    - $person spoke in $S in (northern|southern|western|central) $O
    - $O's $S (was flooded|draws many visitors)
    - $S is a (town|village|site) in $O
    - Protests spread across $O, from $town to $S
    - (Places|Cities) in $O such as $S (suffered most|grew fast)
  unstated:
    - $person (flew|drove|moved) from $S to $O
    - $S is (far from|near the border with|north of|trading with) $O
    - Leaders from $O met in $S
    - The firm has offices in $S, $town and $O
    - $S, $country, is popular with tourists from $O
- names: [country, in country, nation]
  property: P17
  ends: [town/building/region, country]
  families: [place, whole]
  does: [$S be in $O]
  stated:
    - The talks were held in $S, $O
    - $O's (second city|port of|region of|capital)(,|) $S $acts
  unstated:
    - $O (sent aid to|opened a consulate in|attacked) $S
    - A delegation from $O arrived in $S
- names: [capital, capital city, seat of government]
  inverse: [capital of]
  property: P36
  ends: [country/region, town]
  families: [place, whole]
  roles: [$O capital $S]
  stated: [$S is governed from $O]
  unstated:
    - $O is (the largest city|a town|the main port) (in|of) $S
    - The festival takes place in $O, $S
    - $S's capital is $town, and its largest city is $O
- names: [shares border with, borders, neighbour, adjacent to]
  property: P47
  ends: [country/region, country/region]
  symmetric: true
  does: [$S border $O, $S adjoin $O]
  roles: [$O neighbour $S]
  stated:
    - $S is bounded by $country to the north and $O to the east
    - They crossed the border between $S and $O
  unstated:
    - $country borders $S and $O
    - $S (trades with|invaded|is larger than) $O
    - The plant grows in $S, $country and $O
- names: [twinned with, sister city]
  ends: [town, town]
  symmetric: true
  does: [$S be twinned with $O]
  roles: [$O sister city $S]
  unstated: [$town is twinned with $S and $O]
- names: [mouth of the watercourse, flows into, tributary of]
  inverse: [tributary, fed by]
  property: P403
  ends: [river, river]
  does: [$S flow into $O, $S empty into $O, $S feed $O]
  roles: [$S tributary $O]
  unstated: [$S (runs parallel to|is longer than) $O]
- names: [located next to body of water, on river, lies on]
  inverse: [flows through]
  property: P206
  ends: [town, river]
  does: [$S lie on $O, $O flow through $S, $S stand on the banks of $O]
- names: [official language, language]
  property: P37
  ends: [country, language]
  roles: [$O official language $S]
  unstated: [Some schools in $S teach $O]
- names: [exports to, ships to]
  inverse: [imports from]
  ends: [country, country]
  families: [partner]
  does: [$S export grain to $O, $O import oil from $S]
  stated: [$S's exports to $O rose]
- names: [location, venue, held in, took place in]
  inverse: [hosted, host of]
  property: P276
  ends: [event, town/country]
  families: [place]
  did: [$S take place in $O, $O host $S, $S be held in $O]
  stated: [$person won a medal at $S in $O]
  unstated: [$O (bid for|sent a team to) $S, After $S $person returned to $O]
- names: [named after, namesake, named for]
  property: P138
  ends: [building/town/award, person]
  does: [$S be named after $O, $S take its name from $O]
  unstated: [$S was (opened|visited|named) by $O]
- names: [architect, designed by]
  inverse: [architect of, designed]
  ends: [building, person]
  families: [making]
  did: [$O design $S, $O draw up the plans for $S]
  roles: [$O architect $S]
  unstated: [$O (lived in|restored|opened|paid for) $S]
- names: [director, directed by]
  inverse: [directed, director of]
  property: P57
  ends: [work, person]
  did: [$O direct $S, $O helm $S]
  roles: [$O director $S]
  stated:
    - $S is a $year film (written and |produced and |)directed by $O (and starring $person|from a script by $person)
    - Director $O's $S opens on Friday
  unstated:
    - $S was directed by $person and (produced by|written by|stars) $O
    - $O, who directed $work, (praised|has not seen|dislikes) $S
- names: [cast member, starring, stars, actor, star]
  inverse: [acted in, appears in, starred in]
  property: P161
  ends: [work, person]
  did: [$O star in $S, $O appear in $S, $O play the lead in $S]
  does: [$S star $O, $S feature $O]
  roles: [$O star $S]
  stated:
    - $O played $person in $S
    - $O is known for roles in $work, $S and $work
    - The cast of $S includes $person, $O and $person
    - $O's performance in $S won praise
  unstated:
    - $O (turned down a part in|auditioned for|attended the premiere of|was dropped from|reviewed) $S
    - $O stars in $work, which opened a week after $S
- names: [author, written by, writer]
  inverse: [wrote, author of]
  property: P50
  ends: [work, person]
  families: [writing]
  did: [$O write $S, $O pen $S]
  roles: [$O author $S]
  stated: [$S is a novel by $O, $O's (book|novel|essay) $S $acts]
  unstated: [$O (translated|read|reviewed|illustrated|is the hero of) $S]
- names: [screenwriter, screenplay by]
  inverse: [scripted]
  property: P58
  ends: [work, person]
  families: [writing]
  did: [$O write the screenplay for $S, $O script $S]
  stated: [$S was directed by $person from a script by $O]
  unstated: [$S was directed by $O from a script by $person]
- names: [composer, music by]
  inverse: [composed, scored]
  property: P86
  ends: [work, person]
  families: [writing]
  did: [$O compose the music for $S, $O score $S]
  roles: [$O composer $S]
  unstated: [$S has words by $O and music by $person]
- names: [producer, produced by]
  inverse: [produced]
  property: P162
  ends: [work, person]
  did: [$O produce $S]
  roles: [$O producer $S]
  unstated: [$S was produced by $person and directed by $O]
- names: [performer, artist, recorded by, sung by]
  inverse: [recorded, performed]
  property: P175
  ends: [work, band/person]
  families: [writing]
  did: [$O record $S, $O sing $S, $O release $S]
  stated: [$S is the (second|debut) album by $O, $O's (single|album) $S reached number one]
  unstated: [$S kept $O from the top of the charts]
- names: [record label, label, signed to]
  property: P264
  ends: [band, company]
  families: [work]
  did: [$S sign with $O, $O sign $S, $S record for $O]
- names: [publisher, published by, distributed by]
  inverse: [published, publishes]
  property: P123
  ends: [work/software, company]
  did: [$O publish $S, $O bring out $S]
  roles: [$O publisher $S]
  unstated: [$O (rejected|reviewed) $S]
- names: [based on, adapted from, adaptation of]
  inverse: [adapted as, derivative work]
  property: P144
  ends: [work, work]
  does: [$S be based on $O, $S be adapted from $O]
  roles: [$S adaptation $O, $S remake $O]
- names: [genre, style]
  property: P136
  ends: [work/band, genre]
  stated:
    - $S is a $year $O (film|novel|album)
    - $S are a $O (band|group) from $town
    - $S blends $O with $genre
    - The $O classic $S $acts
  unstated:
    - After $S, $person turned to $O
    - $S came out when $O was in fashion
- names: [narrative location, set in, setting]
  property: P840
  ends: [work, town/country]
  does: [$S be set in $O, $S take place in $O]
  unstated: [$S (was filmed|premiered|was banned|was a hit) in $O]
- names: [main subject, about, topic, deals with]
  inverse: [subject of, described in]
  property: P921
  ends: [work, field/event/person]
  does: [$S be about $O, $S deal with $O, $S tell the story of $O]
  roles: [$O subject $S]
- names: [cites, references, refers to]
  inverse: [cited by]
  ends: [work, work]
  does: [$S cite $O, $S quote $O, $S refer to $O]
