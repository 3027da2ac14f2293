# Model-written. `frames.py` says what each key means.
- names: [date of birth, born, birth date, birth year, born on]
  property: P569
  ends: [person, date/year]
  did: [$S be born in $O]
  stated:
    - $S ($O – $date) was a $job
    - $S (born $O) is a $job
    - Born in $town on $O, $S $acts
  unstated:
    - $S ($date – $O) was a $job
    - $S's (son|daughter) was born in $O
- names: [date of death, died, death date]
  property: P570
  ends: [person, date/year]
  did: [$S die in $O, $S be killed in $O]
  stated:
    - $S ($date – $O) was a $job
    - $S lived in $town until (his|her) death in $O
  unstated:
    - $S ($O – $date) was a $job
    - $S (retired|fell ill) in $O
- names: [inception, founded, founding date, established, year founded, founded in]
  property: P571
  ends: [company/band/body/building, year/date]
  families: [start]
  did: [$S be founded in $O, $S be established in $O, $S be formed in $O]
  stated: [$person (set up|started|created) $S in $O, $S dates from $O]
  unstated: [$S (went public|moved|made a loss|was renamed) in $O]
- names: [dissolved, closed, end date]
  property: P576
  ends: [company/band/body, year/date]
  did: [$S be dissolved in $O, $S close in $O, $S break up in $O]
  stated: [$S existed from $year to $O]
  unstated: [$S existed from $O to $year]
- names: [publication date, release date, released, year, release year]
  property: P577
  ends: [work/product/software, year/date]
  families: [start]
  did: [$S be released in $O, $S come out in $O, $S be published in $O]
  stated:
    - $S is a $O $genre (film|novel|album)
    - $person made $work ($year) and $S ($O)
    - The $O (film|book|game) $S $acts
  unstated:
    - $S is set in $O
    - $person made $work ($O) and $S ($year)
- names: [point in time, date, held on]
  property: P585
  ends: [event, date/year]
  families: [start]
  did: [$S take place in $O, $S be held in $O]
  unstated: [A film about $S came out in $O]
- names: [population, inhabitants, population total]
  property: P1082
  ends: [town/country, number]
  does: [$S have a population of $O, $S have $O inhabitants, $S be home to $O people]
  stated:
    - $S, a town of $O, $acts
  unstated: [$S (has $O hotel beds|drew $O visitors)]
- names: [employees, staff, headcount, number of employees]
  property: P1128
  ends: [company, number]
  does: [$S employ $O people, $S have a staff of $O]
  unstated: [$S (sold $O units|has $O shops|cut $O jobs)]
- names: [revenue, sales, turnover]
  property: P2139
  ends: [company, money]
  did: [$S report revenue of $O, $S post sales of $O]
  roles: [$O revenue $S]
  unstated: [$S (was fined|borrowed|made a loss of|is valued at) $O]
- names: [cost, price, budget]
  property: P2130
  ends: [product/work/building, money]
  did: [$S cost $O]
  does: [$S sell for $O, $S be priced at $O]
  roles: [$O price $S, $O budget $S]
  unstated: [$S (earned|grossed|saved) $O]
- names: [box office, gross, earnings]
  property: P2142
  ends: [work, money]
  did: [$S gross $O, $S earn $O]
  stated: [$S took $O on a budget of $money]
  unstated: [$S took $money on a budget of $O]
- names: [height, tall]
  property: P2048
  ends: [building/person, length]
  families: [high]
  does: [$S be $O tall, $S stand $O high]
  roles: [$O height $S]
  unstated: [$S is $O (wide|from the road)]
- names: [length, long]
  property: P2043
  ends: [river/product, length]
  does: [$S be $O long, $S run for $O]
  roles: [$O length $S]
  unstated: [$S is $O (wide|deep)]
- names: [elevation above sea level, elevation, altitude]
  property: P2044
  ends: [town/building, length]
  families: [high]
  does: [$S lie $O above sea level, $S sit at an altitude of $O]
  roles: [$O elevation $S]
  unstated: [$S lies $O from $town]
- names: [mass, weight]
  property: P2067
  ends: [product/animal, mass]
  does: [$S weigh $O]
  roles: [$O weight $S]
  unstated: [$S can carry $O]
- names: [code, identifier, model number, id]
  ends: [product/building, gene]
  does: [$S have the code $O, $S be identified as $O]
  roles: [$O code $S]
- names: [colour, color]
  ends: [product/animal, colour]
  does: [$S be $O, $S come in $O]
  stated: [The $O $S $acts]
  unstated: [$S stood by a $O wall]
- names: [nickname, also known as, alternative name, former name]
  ends: [team/town/person, band]
  does: [$S be known as $O, $S be nicknamed $O]
  roles: [$O nickname $S]
