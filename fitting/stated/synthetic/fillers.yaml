# Model-written. What each `$slot` of a template may become. `$Name` and `$word` are made up.
person: [$Given $Name, $Given $Name, $Given $Name, $Name, $Given]
company: [$Name, $Name (Systems|Group|Bank|Motors|Labs|Foods|Energy|Inc.|AG|Ltd|Media|Air), $CODE]
body:
  - the $Name (Institute|Council|Foundation|Union|Commission|Society|Agency|Office)
  - the $CODE
  - the (Federal|National|Royal|International) (Office|Board|Court|Academy) of $Name
party: [the $CODE, the (Green|Labour|Liberal|Social Democratic|National|People's|$Name) Party]
school: [$Name (University|College|Academy), the University of $town]
team: [$town (United|City|Rovers), FC $Name, the $Name (Bears|Kings|Hawks), $town]
band: [the $Name (Brothers|Quartet), $Name, The (Black|Young|Silver) (Keys|Owls|Lanterns)]
league: [the $Name (League|Division), the $CODE]
town:
  - $Name
  - (Port|New|San|Bad) $Name
  - (Paris|Lagos|Osaka|Leeds|Denver|Lyon|Lima|Pune|Turin|Graz|Perth|Cairo|Oslo|Quebec|Tbilisi)
region: [$Name (County|Province|District), $Name, (Ohio|Tuscany|Kerala|Ontario|Wales|Queensland)]
country:
  - $Name(ia|land|stan)
  - (France|Brazil|Kenya|Japan|Poland|Canada|India|Chile|Norway|Egypt|Vietnam|Spain|Mexico|Iran)
  - the (United States|UK|Netherlands|Philippines)
river: [the $Name, the $Name River, Lake $Name]
building: [$Name (Tower|Hall|Airport|Bridge|Stadium|Castle|Station), the $Name (Museum|Arena|Dam)]
work:
  - $Name
  - The (Last|Silent|Red|Long|Hidden|Second) (Garden|Winter|Harbour|Witness|Road|Promise)
  - (Night|Return|Song|Letters|Shadow) (of|from|in) $Name
  - (Falling|Stay|Broken|Golden) (Down|Light|Hours|Glass)
product: [the $Name $digit, the $CODE-$digit, $Name (Pro|Mini|One|Max)]
software: [$Name, $Name(DB|Kit|OS), lib$word, $word]
award: [the $Name (Prize|Award|Medal|Cup), the $Name Award for Best (Actor|Novel|Design)]
event: [the $year $Name (Games|Cup|Summit|Festival), the (Battle|Siege) of $Name, the $Name War]
office: [(Mayor|Governor|Bishop) of $Name, Minister of (Finance|Health|Defence), Chief Justice]
job:
  - (singer|lawyer|painter|rapper|chemist|poet|footballer|journalist|nurse|composer|politician)
  - (film director|songwriter|historian|record producer|banker|pilot|novelist|comedian|teacher)
genre: [(rock|jazz|comedy|Western|horror|science fiction|drama|folk|hip hop|thriller|romance|punk)]
field: [(physics|logic|insurance|robotics|linguistics|mining|genetics|shipping|software|law)]
language: [(French|Swahili|Tamil|Polish|Arabic|Spanish|Korean|Welsh), $Name(ese|ish|ic)]
colour: [(red|blue|black|green|white|silver|brown|yellow)]
thing:
  - (valve|sensor|turbine|gearbox|rotor|cable|filter|boiler|frame|battery|lens|router|spring)
  - (control|fuel|cooling|signal|brake|steering|power) (unit|line|system|module|circuit|panel)
  - (museum|car|bridge|handheld console|library|vehicle|tool|instrument|container|machine|ship)
material: [(copper|lead|oak|nylon|flour|asbestos|rice|silica|ethanol|mercury|wool), $word(ite|ene)]
food: [(bread|green tea|cheese|noodle soup|olive oil|stew|yoghurt), $word]
animal: [the (grey|spotted|marsh|common|giant) (owl|toad|vole|beetle|shark|heron|fox), the $word]
drug:
  - $word(mab|pril|azole|mycin|ine|statin|olol|amide)
  - (aspirin|insulin|ibuprofen|penicillin|metformin|codeine|vitamin D|zinc|quinine)
illness:
  - $word(itis|osis|emia|opathy)
  - $Name (syndrome|disease|fever)
  - (acute|chronic|severe) (pain|cough|kidney damage|rash|anaemia|liver injury|weakness)
  - (asthma|migraine|gout|malaria|insomnia|vomiting|eczema|tremor|hearing loss|bleeding|ulcers)
gene: [$CODE$digit, $CODE, $CODE-$digit, $word(ase|in), p$digit$digit]
cell: [$word(cyte|blast), (stem|mast|glial|basal|goblet|T|precursor) cell]
organ: [(liver|retina|cortex|skin|heart|kidney|spleen|root|membrane|nucleus|spinal cord)]
group: [(rats|mice|children|older adults|healthy volunteers|cultured cells), $digit$digit patients]
year: [(18|19|19|19)$digit$digit, 20(0|1|2)$digit]
month: [(January|February|March|April|May|June|July|August|September|October|November|December)]
date: [(1|2|)$digit $month $year, "$month (1|2|)$digit, $year", $month $year]
number: [$digit$digit, $digit$digit$digit, "$digit$digit,$digit00", $digit.$digit million]
money: [(€|£|US$)$digit$digit (million|billion), $number (dollars|euros), £$digit$digit$digit]
length: [$digit$digit (m|metres|km|miles|feet), $digit.$digit$digit m, $digit$digit$digit ft]
mass: [$digit$digit (kg|pounds|grams|tonnes)]
# Something that anything may do, and that says nothing of any relation.
acts:
  - (was in the news|drew attention|came under fire|was mentioned) (this week|again|in $year)
  - (had a difficult year|is little known abroad|needs no introduction|remains popular)
  - (was not mentioned in the report|did not feature in the debate|has never been forgotten)
  - (has changed a great deal|attracted wide interest|divides opinion)( since $year|)
aside:
  - (now little known|long a subject of debate|as is well known|by all accounts|like many others)
  - (then|still|once) (at the centre of a dispute|in the public eye|unknown to most)
  - which (few had heard of|$person had praised|was not yet famous)
opening:
  - (In $year|Last week|On Tuesday|Meanwhile|However|Two years later|In the end|As expected),
  - (According to $company|As $person recalled|In this study|As the records show|In short),
  - (Despite the doubts|Although nobody expected it|Without much fuss|Not surprisingly),
  - (While $person was away|After months of delay|Though the details are not known),
closing:
  - " (in $year|at the time|as well|after all|once more|for the first time|without delay)"
  - ", (according to $person|officials said|the report shows|$company said on Monday)"
  - ", (which surprised nobody|but that was not the end|though few noticed|and $person $acts)"
