# Model-written. `frames.py` says what each key means.
- names: [founded by, founder, established by, started by]
  inverse: [founded, founder of, established]
  property: P112
  ends: [company/body/party/band, person]
  families: [work]
  did: [$O found $S, $O establish $S, $O set up $S, $O start $S]
  roles: [$O founder $S, $O co-founder $S]
  stated:
    - Founded by $O in $year, $S $acts
    - $person and $O launched $S in a garage
  unstated:
    - $O (joined|bought|invested in|runs) $S, which $person founded
    - $S (chief executive|chairman|engineer) $O $acts
    - $O founded $company after leaving $S
- names: [chief executive officer, ceo, led by, leader, chairperson, run by]
  inverse: [leads, chief executive of, leader of, runs, heads]
  property: P169
  ends: [company/body/party, person]
  families: [work]
  did: [$O lead $S, $O take the helm of $S]
  does: [$O run $S, $O head $S, $O lead $S]
  roles: [$O chief executive $S, $O chief $S, $O boss $S, $O CEO $S, $O leader $S]
  unstated:
    - $S (spokesman|customer|critic|analyst|intern) $O $acts
    - $company chief $O (met|wrote to|attacked) $S
    - $S's chief executive, $person, thanked $O
- names: [head of government, prime minister, governed by, mayor]
  inverse: [governs, premier of]
  property: P6
  ends: [country/town, person]
  families: [nation, origin]
  does: [$O govern $S, $O lead the government of $S]
  roles: [$O prime minister $S, $O premier $S, $O chancellor $S]
  unstated:
    - $S's (finance minister|ambassador|opposition leader|police chief) $O $acts
    - $country's prime minister $O (visited|warned|flew to) $S
- names: [head of state, president, ruler, ruled by]
  inverse: [rules, president of, ruler of]
  property: P35
  ends: [country, person]
  families: [nation, origin]
  did: [$O rule $S, $O reign over $S]
  roles: [$O president $S, $O king $S, $O queen $S]
  unstated:
    - $S's (foreign minister|envoy|richest man|vice president) $O $acts
    - President $O of $country (visited|accused|thanked) $S
- names: [headquarters location, headquartered in, headquarters, head office, seat]
  inverse: [headquarters of, seat of]
  property: P159
  ends: [company/body, town]
  families: [place, formed]
  does: [$S be headquartered in $O, $S be based in $O, $S have its head office in $O]
  roles: [$O home $S, $O seat $S]
  stated:
    - $O-based $S $acts
    - $S, a (think tank|firm|charity|start-up) in $O, $acts
    - $person of $S in $O $acts
    - $S moved its headquarters from $town to $O
  unstated:
    - $S (opened a shop|held a conference|has customers|cut jobs) in $O
    - $O-based $company (sued|competes with|hired staff from) $S
    - $town-based $S expanded to $O
- names: [country, home country, country of origin]
  property: P495
  ends: [company/party/team/work, country]
  families: [place, formed]
  does: [$S come from $O, $S be based in $O]
  stated:
    - $O's $S $acts
    - $O's (largest|second-biggest|oldest|best-known) (firm|party|club|newspaper|bank), $S, $acts
    - $S of $O $acts
  unstated:
    - $S (wants to expand in|pulled out of|was banned in|is popular in|exports to) $O
    - $country's $S signed a deal with $O
    - $O (fined|criticised|blocked) $S
- names: [location of formation, founded in, formed in]
  property: P740
  ends: [company/band, town]
  families: [place, formed]
  did: [$S be founded in $O, $S be formed in $O, $S start out in $O]
  unstated: [$S (played|toured|closed its office) in $O]
- names: [parent organization, parent company, subsidiary of, owned by, division of]
  inverse: [subsidiary, has subsidiary, owner of, division]
  property: P749
  ends: [company, company]
  families: [ownership, whole]
  does: [$S belong to $O, $O control $S, $S be owned by $O]
  roles: [$S subsidiary $O, $S unit $O, $O parent $S, $S division $O]
  stated:
    - $O-owned $S $acts
  unstated:
    - $S, a (rival|partner|client|contractor) of $O, $acts
    - $S and $O are both units of $company
- names: [bought, took over, purchased, buyer of]
  inverse: [bought by, buyer, taken over by, sold to]
  ends: [company, company]
  families: [ownership, whole]
  did: [$S buy $O, $S take over $O, $S purchase $O, $O be sold to $S, $S snap up $O]
  stated:
    - $S's (purchase|takeover) of $O closed in $year
    - The (purchase|takeover) of $O by $S cost $money
    - $company sold $O to $S
  unstated:
    - $S's (bid for|offer for|planned takeover of|failed takeover of) $O made headlines
    - $S (bought parts from|is in talks to buy|made an offer for|sold) $O
    - Regulators blocked $S's takeover of $O
    - $S bought $company from $O
- names: [invested in, investor in, funds, backs]
  inverse: [investor, funded by, backer, sponsor]
  ends: [company/person, company]
  families: [ownership]
  did: [$S invest in $O, $S fund $O, $O raise money from $S, $S back $O]
  roles: [$S backer $O]
  stated: [$O closed a round of $money led by $S, $S-backed $O $acts]
  unstated: [$O (pitched to|was turned down by) $S]
- names: [customer of, buys from, vendor, client of]
  inverse: [customer, sells to, client, delivers to]
  ends: [company, company]
  families: [partner]
  does: [$S buy parts from $O, $O sell components to $S, $O deliver to $S, $S source steel from $O]
  roles: [$S customer $O, $S client $O, $O vendor $S]
  stated: [$S gets its (chips|engines|paper) from $O, $O makes (screens|valves) for $S]
- names: [competitor, competes with, rival]
  ends: [company, company]
  symmetric: true
  does: [$S compete with $O, $S vie with $O]
  roles: [$O rival $S, $O competitor $S]
  stated: [$S and $O are (fierce rivals|competitors)]
- names: [partner, partners with, ally, collaborates with]
  ends: [company/country, company/country]
  symmetric: true
  families: [partner]
  did: [$S team up with $O, $S sign a partnership with $O]
  does: [$S work with $O, $S cooperate with $O]
  roles: [$O partner $S, $O ally $S]
  stated: [$S and $O (formed an alliance|run a joint venture)]
- names: [sued, filed suit against, plaintiff against]
  inverse: [sued by]
  ends: [company/person, company/person]
  did: [$S sue $O, $S file a lawsuit against $O, $S take legal action against $O]
  stated: [$O faces a lawsuit from $S, $S's suit against $O was settled]
  unstated: [$S and $O were sued by $company, $S threatened to sue $O]
- names: [regulates, oversees, supervisory body of]
  inverse: [regulator, overseen by, regulated by]
  ends: [body, company]
  does: [$S regulate $O, $S oversee $O, $O answer to $S]
  roles: [$S regulator $O]
- names: [applies to jurisdiction, government body of, authority of]
  inverse: [government body, has authority]
  property: P1001
  ends: [body, country]
  families: [place, whole, formed]
  stated:
    - $O's $S (said|warned|ruled) that the plan was unlawful
    - $O's (intelligence service|central bank|highest court|statistics office|parliament), $S, $acts
    - $S of $O $acts
  unstated:
    - $S (sent observers to|published a report on|advised against travel to) $O
    - $country's $S accused $O of spying
- names: [manufacturer, made by, maker, produced by, brand]
  inverse: [makes, manufactures, product, produces]
  property: P176
  ends: [product, company]
  families: [making]
  did: [$O build $S, $O launch $S]
  does: [$O make $S, $O manufacture $S, $O produce $S]
  roles: [$O maker $S]
  stated: [$O's $S (sold well|was recalled|costs $money)]
  unstated: [$O (ordered|bought|tested|uses|copied) $S, $S competes with $O's $product]
- names: [developer, developed by, designer, designed by, inventor]
  inverse: [developed, designed, invented]
  property: P178
  ends: [product/software, company/person]
  families: [making]
  did: [$O develop $S, $O design $S, $O create $S]
  roles: [$O developer $S, $O designer $S]
  unstated: [$O (reviewed|licensed|banned|adopted) $S, $S was developed by $company for use by $O]
- names: [operator, operated by, run by]
  inverse: [operates]
  property: P137
  ends: [building, company/body]
  families: [ownership]
  does: [$O operate $S, $O run $S, $O manage $S]
  roles: [$O operator $S]
  unstated: [$O (built|inspected|held a meeting at) $S]
- names: [league, plays in, competes in]
  inverse: [teams]
  property: P118
  ends: [team, league]
  does: [$S play in $O, $S compete in $O]
  roles: [$S champion $O]
  stated: [$O (side|club|leaders) $S won again]
- names: [home venue, stadium, ground]
  inverse: [occupant, tenant, home of]
  ends: [team, building]
  families: [place]
  does: [$S play home games at $O]
  roles: [$O home $S]
  unstated: [$S lost away at $O]
- names: [industry, sector, line of business]
  ends: [company, field]
  does: [$S specialise in $O, $S be active in $O]
  stated: [$S is a $O (company|firm), The $O (giant|group) $S $acts]
  unstated: [$S hired a professor of $O]
- names: [follows, predecessor, replaces, succeeded, successor of]
  inverse: [followed by, successor, replaced by, preceded]
  property: P155
  ends: [work/product/person, work/product/person]
  did: [$S succeed $O, $S replace $O, $S follow $O, $O precede $S, $O give way to $S]
  roles: [$S successor $O, $O predecessor $S]
