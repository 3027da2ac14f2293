# Model-written. `frames.py` says what each key means.
- names: [place of birth, birthplace, born in, birth place, native of]
  inverse: [birthplace of]
  property: P19
  ends: [person, town/country]
  families: [origin]
  did: [$S be born in $O, $S come into the world in $O]
  roles: [$O birthplace $S, $S native $O]
  stated:
    - $O-born $S $acts
    - Born in $O in $year, $S $acts
    - $S (born $date in $O) is a $job
    - $S ($date, $O – $date, $town) was a $job
  unstated:
    - $S was born in $town and (moved to|studied in|died in|now lives in) $O
    - $S was born (on $date|in $year) and (died|married|worked) in $O
    - $S's (wife|father|coach) was born in $O
    - $S (born in $town, died in $O) was a $job
- names: [place of death, died in, death place]
  inverse: [place where died, death place of]
  property: P20
  ends: [person, town/country]
  did: [$S die in $O, $S pass away in $O, $S be killed in $O]
  stated:
    - $S ($date, $town – $date, $O) was a $job
    - After $S's death in $O, the family left
  unstated:
    - $S died in $town and was buried in $O
    - Born in $O, $S died in $year
    - $S (nearly died|fell ill|was wounded) in $O
- names: [place of burial, buried in, resting place]
  property: P119
  ends: [person, town/building]
  did: [$S be buried in $O, $S be laid to rest in $O]
  stated: [$S's grave is in $O, $O holds the tomb of $S]
  unstated: [$S died in $O and was buried in $town]
- names: [residence, lives in, resides in, home]
  inverse: [resident, home of]
  property: P551
  ends: [person, town/country]
  families: [origin, nation]
  did: [$S live in $O, $S settle in $O]
  does: [$S live in $O, $S reside in $O]
  roles: [$S resident $O]
  stated: [Police searched $S's home in $O]
  unstated:
    - $S (visited|flew to|gave a talk in|passed through) $O (last week|in $year)
    - $S told reporters in $O that talks would go on
- names: [country of citizenship, nationality, citizenship, national of]
  inverse: [citizen, has national]
  property: P27
  ends: [person, country]
  families: [origin, nation]
  does: [$S hold a passport of $O, $S come from $O]
  roles: [$S citizen $O, $S national $O]
  stated:
    - $O's $S (won the race|finished second|beat $person of $country)
    - $S of $O (took silver|was the first to speak|lost to $person)
    - $O's (foreign minister|president|ambassador|top seed|best-known author)(,|) $S $acts
    - $S, (the prime minister|the defence minister|a senator|a former leader) of $O, $acts
  unstated:
    - $S (criticised|visited|warned|praised|arrived in|called on) $O (on Monday|last year|again)
    - $country's $S met officials from $O
    - $O (accused|expelled|invited|wants to question) $S
    - $S said that $O (must do more|was an important partner|had broken the rules)
    - $O's $person defeated $S
- names: [spouse, married to, husband or wife, married]
  property: P26
  ends: [person, person]
  symmetric: true
  did: [$S marry $O, $S wed $O]
  does: [$S be married to $O]
  roles: [$O wife $S, $O husband $S, $O widow $S]
  stated: [$S and $O (married|were wed|divorced) in $year, The marriage of $S and $O was happy]
  unstated:
    - $S (was engaged to|dated|proposed to|worked with) $O
    - $S married $O's (sister|daughter|friend)
    - $S and $O attended the wedding of $person
- names: [child, has child, offspring, parent of]
  inverse: [parent, child of, born to]
  property: P40
  ends: [person, person]
  families: [parent]
  did: [$O be born to $S, $S give birth to $O]
  roles: [$O son $S, $O daughter $S, $S father $O, $S mother $O]
  stated:
    - $S had (two|three) children, $person and $O
  unstated:
    - $O, a (grandson|nephew|son-in-law|pupil) of $S, $acts
- names: [father, has father, fathered by]
  inverse: [father of]
  property: P22
  ends: [person, person]
  families: [parent]
  did: [$O father $S]
  roles: [$O father $S]
  unstated:
    - $S's (mother|uncle|father-in-law|grandfather), $O, $acts
- names: [mother, has mother]
  inverse: [mother of]
  property: P25
  ends: [person, person]
  families: [parent]
  did: [$O give birth to $S]
  roles: [$O mother $S]
  unstated:
    - $S's (father|aunt|mother-in-law|grandmother), $O, $acts
- names: [sibling, brother or sister, sibling of]
  property: P3373
  ends: [person, person]
  symmetric: true
  roles: [$O brother $S, $O sister $S, $O twin $S]
  stated: [The (brothers|sisters|siblings) $S and $O opened a shop]
  unstated: [$S's (cousin|brother-in-law|classmate) $O $acts]
- names: [student of, teacher, doctoral advisor, studied under, mentor]
  inverse: [student, taught, supervised, mentor of]
  property: P184
  ends: [person, person]
  families: [influence]
  did: [$S study under $O, $O teach $S, $O supervise $S, $O mentor $S]
  roles: [$O teacher $S, $S pupil $O, $S student $O]
  unstated: [$S and $O studied under $person]
- names: [influenced by, inspired by]
  inverse: [influenced, inspired]
  property: P737
  ends: [person, person]
  families: [influence]
  did: [$O influence $S, $O inspire $S, $S draw on the ideas of $O]
  stated: [$S cites $O as an influence, $S's early work owes much to $O]
  unstated: [$S has often been compared with $O, $S was a contemporary of $O]
- names: [reports to, manager, line manager, managed by]
  inverse: [manages, direct report, supervises]
  ends: [person, person]
  families: [influence]
  does: [$S report to $O, $O manage $S, $S work under $O]
  roles: [$O boss $S, $O manager $S, $S deputy $O]
  unstated: [$S and $O both report to $person, $S sent the report to $O]
- names: [killed by, murderer]
  inverse: [killed, victim]
  ends: [person, person]
  did: [$O kill $S, $O murder $S, $O assassinate $S]
  roles: [$O killer $S, $S victim $O]
  stated: [The murder of $S by $O shocked the town]
  unstated: [$O was (acquitted|suspected|cleared) of killing $S, $O mourned $S]
- names: [defeated, beat, won against]
  inverse: [lost to, defeated by]
  ends: [person/team, person/team]
  did: [$S defeat $O, $S beat $O, $O lose to $S, $S knock out $O]
  stated: [$S's (win|victory) over $O was a surprise, $O's (defeat by|loss to) $S ended the run]
  unstated: [$S (drew with|will face|meets) $O on Sunday]
- names: [educated at, alma mater, studied at, graduated from]
  inverse: [alumni, has graduate]
  property: P69
  ends: [person, school]
  did: [$S study at $O, $S graduate from $O, $S attend $O, $S earn a degree from $O]
  roles: [$S graduate $O, $S alumnus $O]
  stated:
    - Educated at $O, $S $acts
    - $S holds a (doctorate|degree in law) from $O
  unstated:
    - $S (taught|lectured|was a professor) at $O
    - $S was (rejected by|offered a place at) $O but went to $school
- names: [employer, works for, works at, employed by, affiliation]
  inverse: [employee, employs, staff]
  property: P108
  ends: [person, company/school/body]
  families: [work]
  did: [$S work for $O, $O hire $S, $S join $O, $O employ $S]
  does: [$S work at $O, $S work for $O, $O employ $S]
  roles: [$S employee $O]
  stated:
    - $S, (an analyst|a researcher|an engineer|a spokeswoman|a senior adviser) (at|with|for) $O, $acts
    - $O (spokesman|economist|researcher|expert|director) $S $acts
    - $S (of|from) $O (said|told $company) that the figures were wrong
    - $S (left|resigned from|retired from) $O in $year
  unstated:
    - $S (applied to|sued|criticised|was a customer of|wrote about) $O
    - $S, an analyst at $company, said that $O was in trouble
    - $S told $O (in an interview|on Friday) that nothing was settled
    - $O spokesman $person answered $S
- names: [member of political party, party, political party]
  inverse: [party member]
  property: P102
  ends: [person, party]
  families: [work]
  did: [$S join $O, $S be elected for $O]
  does: [$S belong to $O]
  roles: [$S member $O]
  stated:
    - $O (lawmaker|politician|candidate|deputy|leader) $S $acts
    - $S (of|from) the (ruling|opposition|conservative) $O $acts
    - $S's $O (lost votes|won the election|is ahead in the polls)
  unstated:
    - $S (attacked|ruled out a coalition with|lost to|negotiated with) $O
    - $O (called on|urged) $S to resign
    - $S of $party beat $person of $O
- names: [member of, belongs to, membership]
  inverse: [member, has member, members]
  property: P463
  ends: [person/country, body/band]
  families: [work, whole]
  did: [$S join $O, $O admit $S, $S be elected to $O]
  does: [$S belong to $O]
  roles: [$S member $O]
  stated:
    - $O members such as $S (objected|agreed|stayed away)
  unstated:
    - $S (applied to join|has clashed with|is at odds with|held talks with|is a critic of) $O
    - $O (imposed sanctions on|praised|warned) $S
- names: [member of sports team, team, club, played for]
  inverse: [player, squad]
  property: P54
  ends: [person, team]
  families: [work]
  did: [$S play for $O, $S sign for $O, $O sign $S]
  roles: [$S captain $O, $S striker $O, $S goalkeeper $O]
  stated:
    - $S (scored twice|equalised|opened the scoring) for $O against $team
    - $S (put|gave) $O (ahead|the lead) after ten minutes
    - $O were without the injured $S
    - $O's $S (was sent off|hit the post)
  unstated:
    - $S (scored|was sent off|made his debut) (for $team |)against $O
    - $O (were beaten by|could not stop) $S
    - $S (has been linked with|turned down|supports) $O
    - $S gave $team a win over $O
- names: [head coach, coach, coached by, trainer]
  inverse: [coaches, trains]
  property: P286
  ends: [team, person]
  families: [work]
  did: [$O coach $S, $O manage $S, $O take charge of $S]
  roles: [$O coach $S, $O manager $S]
  stated: [$O's $S (are top of the table|lost again), $S sacked $O as coach]
  unstated:
    - $team coach $O praised $S
    - $S (midfielder|defender) $O $acts
- names: [occupation, profession, job, works as]
  property: P106
  ends: [person, job]
  did: [$S work as a $O, $S become a $O]
  does: [$S be a $O]
  stated:
    - $S (born $date) is a (retired |former |)$O
    - $S was a $job, $O and $job
    - The $O $S $acts
  unstated:
    - $S (married|hired|played|was the son of) a $O
    - $S met the $O $person
- names: [award received, won, awards, winner of]
  inverse: [winner, awarded to, won by]
  property: P166
  ends: [person/work, award]
  families: [award]
  did: [$S win $O, $S receive $O, $S be awarded $O, $O go to $S]
  roles: [$S winner $O, $S recipient $O]
  stated: [$S shared $O with $person]
  unstated:
    - $S (was nominated for|was shortlisted for|was a finalist for|narrowly missed|was tipped for) $O
    - $S lost $O to $person
    - $S presented $O to $person
    - $S won $award and was nominated for $O
- names: [nominated for, nomination, shortlisted for]
  inverse: [nominee]
  property: P1411
  ends: [person/work, award]
  families: [award]
  did: [$S be nominated for $O, $S be shortlisted for $O]
  roles: [$S nominee $O]
  unstated: [$S (hosted|boycotted|was overlooked for) $O]
- names: [participant in, took part in, competed in]
  inverse: [participant, competitor]
  property: P1344
  ends: [person/country/team, event]
  did: [$S take part in $O, $S compete in $O, $S fight in $O]
  roles: [$S veteran $O]
  unstated:
    - $S (missed|boycotted|failed to qualify for|wrote a book about|stayed out of) $O
    - (After|Before|Ten years after) $O, $S $acts
- names: [position held, office, served as, title]
  inverse: [officeholder, held by]
  property: P39
  ends: [person, office]
  did: [$S serve as $O, $S be elected $O, $S be appointed $O, $S become $O]
  stated: [$S (resigned|succeeded $person) as $O]
  unstated: [$S (ran for|advised the|met the|was a candidate for) $O]
- names: [speaks, languages spoken, language]
  inverse: [spoken by]
  property: P1412
  ends: [person, language]
  does: [$S speak $O, $S write in $O, $S be fluent in $O]
  unstated: [$S's books were translated into $O]
- names: [field of work, specialises in, expertise, research area]
  property: P101
  ends: [person, field]
  does: [$S specialise in $O, $S work on $O, $S teach $O]
  roles: [$S professor $O]
  stated: [$S is known for work in $field and $O]
  unstated: [$S's (brother|rival) studied $O]
