# Model-written. Many relations that have only words, so that the judge must compare meanings.
#
# Each row is a set of relations between the same types. Commas part the verbs or the nouns of one
# relation, and a bar parts it from its rivals.
verbs:
  company company:
    - lend money to, finance, bankroll | borrow from, owe money to | insure, underwrite | audit, vet
    - outsell, outperform, overtake | trail, lag behind | copy, imitate | advise, counsel, consult for
    - merge with, combine with | spin off, divest | license technology from | pay, compensate
    - accuse, blame, denounce | praise, commend, endorse | warn, caution | rescue, bail out
    - hire staff from, poach from | distribute goods for, resell for | certify, accredit | boycott, shun
    - sponsor, support | oppose, resist | fine, penalise, sanction | host, accommodate | evict, expel
  person person:
    - interview, question | admire, respect, esteem | hate, despise, detest | trust, rely on
    - appoint, name | dismiss, fire, sack | help, assist, aid | hinder, obstruct | rescue, save
    - visit, call on | avoid, shun | thank | insult, offend | portray, depict | defend, represent
    - betray, deceive, cheat | follow, trail | meet, encounter | arrest, detain | pardon, forgive
    - adopt | divorce | nominate, propose | criticise, attack, condemn | endorse, support, back
  country country:
    - invade, attack | liberate, free | annex, absorb | recognise | blockade, besiege | aid, assist
    - colonise, settle | secede from, separate from | threaten, menace | protect, defend | spy on
  person work:
    - edit, revise | translate | illustrate | narrate | review, critique | ban, prohibit, censor
    - like, enjoy, love | dislike, hate | purchase, order | rate, score | recommend | finance, fund
  company product:
    - repair, mend, service | test, inspect, check | sell, market, retail | lease, rent | recall
    - install, fit | remove, uninstall | import | export | patent | discontinue, abandon | stock
  thing thing:
    - heat, warm | cool, chill | lubricate, grease | measure, monitor, sense | control, regulate
    - cover, enclose, surround | support, hold up, carry | damage, harm, degrade | protect, shield
    - fill | drain, empty | charge | discharge | open | close, seal | replace, supersede | clean
    - accelerate, speed up | slow, delay, retard | start, initiate | stop, halt, terminate
    - precede | follow | overlap, intersect | contradict, conflict with | confirm, corroborate
  software software:
    - call, invoke | extend, inherit from | implement | wrap | monitor, watch | replace, deprecate
    - read from | write to | test | configure | compile | authenticate with | conflict with, break
  material material:
    - dissolve | absorb, soak up | release, emit | oxidise, corrode | catalyse | neutralise, quench
    - stabilise | destabilise | coat | react with | dilute | harden, stiffen | soften | contaminate
  drug gene:
    - increase, raise, elevate, boost | decrease, lower, reduce, diminish | target, act on | mimic
    - degrade, break down | stabilise, preserve | potentiate, amplify | attenuate, dampen, weaken
  gene gene:
    - recruit | cleave | methylate | transport, carry | silence, knock down | enable | disable
    - promote, facilitate, favour | impair, disrupt, hamper | sequester | restore | abolish, eliminate
  drug illness:
    - worsen, aggravate, exacerbate | alleviate, ameliorate, ease, soothe | mask, conceal
    - elicit, evoke, precipitate, provoke, trigger | heal, cure, remedy | detect, diagnose, reveal
    - create, generate, produce | avert, prevent, forestall | prolong | shorten | manage, control
  animal animal:
    - infect, parasitise | pollinate | mimic, resemble | displace, outcompete | host, harbour | avoid
roles:
  company company:
    - auditor, accountant | lender, creditor | borrower, debtor | landlord | tenant | insurer
    - distributor, reseller | licensor | licensee | contractor | adviser, consultant | shareholder
  company person:
    - treasurer, finance chief | secretary | lawyer, counsel | spokesman, spokesperson | trustee
    - patron | critic, opponent | supporter, fan | liquidator | ambassador, envoy | intern, trainee
  person person:
    - friend, companion | enemy, foe | neighbour | doctor, physician | patient | lawyer, attorney
    - biographer | heir | guardian | assistant, aide | cousin | uncle | grandfather | colleague
  country person:
    - finance minister, treasurer | foreign minister | ambassador, envoy | governor | senator
    - army chief, top general | chief justice | attorney general | opposition leader
  work person:
    - editor | translator | illustrator | narrator | hero, protagonist | villain | cinematographer
  thing thing:
    - input | output | backup, spare | prerequisite, precondition | substitute, alternative | casing
  illness drug:
    - antidote, cure, remedy | trigger, cause | marker, indicator | risk factor | vaccine
