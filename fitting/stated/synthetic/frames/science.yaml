# Model-written. `frames.py` says what each key means.
- names: [instance of, type, is a, kind, category, class]
  inverse: [instance, has example]
  property: P31
  ends: [product/building/software, thing]
  families: [kind]
  does: [$S be a $O]
  stated:
    - $S, a (small|new|well-known) $O, $acts
    - The $O $S $acts
  unstated: [$S (needs|replaced|has|stands beside) a $O]
- names: [subclass of, is a, broader, kind of, subtype of, broader term, parent class]
  inverse: [has subclass, narrower, subtype]
  property: P279
  ends: [thing/illness/cell, thing/illness/cell]
  families: [kind]
  roles: [$S kind $O, $S type $O, $S form $O]
  stated:
    - (A|Every) $S is a $O
    - $O, such as $S, is common
    - $S and other kinds of $O were counted
    - $O, (including|especially) $S, was seen often
  unstated:
    - $S (is often confused with|differs from|was compared with) $O
    - Both $S and $O were (counted|examined)
    - $S and $O are kinds of $thing
- names: [part of, component of, belongs to]
  inverse: [has part, consists of, contains, component, includes]
  property: P361
  ends: [thing/organ, thing/organ]
  families: [whole]
  does: [$O contain $S, $O include $S, $S form part of $O]
  roles: [$S part $O, $S component $O]
  stated: [The $S of the $O was damaged, $O consists of $thing and $S]
  unstated: [$S (lies next to|is heavier than|was moved away from) $O]
- names: [made from material, material, made of, ingredient]
  inverse: [used to make, ingredient of]
  ends: [thing/food, material]
  families: [whole]
  does: [$S be made of $O, $S be made from $O, $S contain $O]
  roles: [$O main ingredient $S]
  unstated: [$S is (free of|served with|stored beside|a substitute for) $O]
- names: [has effect, leads to, results in, triggers, side effect, adverse effect, produces]
  inverse: [has cause, caused by, results from, side effect of, due to]
  ends: [drug/material, illness]
  families: [harm]
  did: [$S trigger $O, $S produce $O, $S provoke $O, $S lead to $O, $S result in $O]
  does: [$S cause $O, $S give rise to $O, $S bring on $O, $O result from $S]
  roles: [$O side effect $S, $S cause $O, $O complication $S]
  stated:
    - $S-(related|associated|triggered|evoked|mediated) $O (is rare|was studied in $group|resolved within days)
    - $O (due to|caused by|secondary to|attributed to|following|associated with) $S (is reported|was seen in $group)
    - $drug (prevented|reduced|had no effect on) $S-(evoked|related|provoked) $O in $group
    - A patient developed $O (after|while) (taking|receiving|exposure to) $S
    - Of $number patients given $S for $illness, $number developed $O
    - The commonest adverse events with $S were $illness, $O and $illness
    - $O appeared after $S was started and resolved when it was withdrawn
    - $S increased the (risk|incidence) of $O in $group
  unstated:
    - Patients with $O (received|were given|were treated with) $S
    - $S (prevented|reduced|relieved|protected against|reversed) $drug-(evoked|related|provoked) $O
    - $S is (widely used|prescribed|effective) (for|in|against) $O
    - Of $number patients given $S for $O, $number developed $illness
    - No $O was (seen|reported) (with|after) $S
    - $S levels were measured in $group with $O
    - The effect of $S on $O was (studied|examined) in $group
    - $O (improved|resolved) after $S was given
    - A patient with a history of $O was started on $S
- names: [medical condition treated, used for, indication, relieves, remedy for, cures]
  inverse: [drug used for treatment, treatment, relieved by, therapy]
  ends: [drug, illness]
  families: [help]
  did: [$S relieve $O, $S cure $O, $S improve $O]
  does: [$S ease $O, $S be used for $O, $S be effective against $O, $O respond to $S]
  roles: [$S remedy $O]
  stated:
    - Patients with $O (were treated with|recovered on) $S
    - $S is (approved|prescribed|a first-line therapy) for $O
    - The $O drug $S $acts
    - $person takes $S for $O
  unstated:
    - $S (worsened|had no effect on|was no better than placebo for|is contraindicated in) $O
    - $O (developed|occurred) (during|after) treatment with $S
    - $S is used for $illness but can bring on $O
    - $S is being tested for $O
- names: [prevents, protects against]
  inverse: [prevented by]
  ends: [drug/food, illness]
  families: [help]
  does: [$S prevent $O, $S protect against $O, $S lower the risk of $O]
  stated: [Prevention of $O (by|with) $S was shown in $group]
  unstated: [$S raises the risk of $O]
- names: [symptoms, symptom, presents with, sign]
  inverse: [symptom of]
  ends: [illness, illness]
  families: [harm]
  does: [$S present with $O, $S be marked by $O]
  roles: [$O symptom $S, $O sign $S]
  unstated: [Patients with $S or $O were excluded]
- names: [blocks, suppresses, downregulates, negatively regulates, antagonist of]
  inverse: [blocked by, suppressed by, blocker, antagonist]
  ends: [drug/gene, gene]
  families: [contact, down]
  did: [$S block $O, $S suppress $O, $S reduce the activity of $O]
  does: [$S block $O, $S repress $O, $S switch off $O]
  roles: [$S blocker $O, $S antagonist $O, $S repressor $O]
  stated:
    - (Suppression|Blockade|Repression) of $O by $S (slowed growth|was dose-dependent)
    - $S-mediated (suppression|repression) of $O was lost in $group
  unstated:
    - The $gene blocker $S left $O unchanged
    - $S and $O were both suppressed by $drug
- names: [stimulates, upregulates, positively regulates, agonist of, promotes]
  inverse: [stimulated by, agonist, upregulated by]
  ends: [drug/gene, gene]
  families: [contact, up]
  did: [$S stimulate $O, $S enhance $O, $S increase the expression of $O]
  does: [$S stimulate $O, $S switch on $O, $S upregulate $O]
  roles: [$S agonist $O, $S enhancer $O]
  stated:
    - (Stimulation|Upregulation) of $O by $S (requires $gene|was rapid)
    - $S-(dependent|driven) stimulation of $O was seen in $group
  unstated:
    - $S and $O were both (elevated|expressed|measured) in $group
    - $S (lowered|silenced|degraded) $O
- names: [physically interacts with, interacts with, associates with]
  ends: [gene, gene]
  symmetric: true
  families: [contact, up, down]
  does: [$S interact with $O, $S form a complex with $O, $S attach to $O]
  stated: [The interaction (of|between) $S and $O is weak, The $S/$O complex was purified]
  unstated: [$S and $O were (cloned|sequenced|both deleted), $S is similar to $O]
- names: [phosphorylates, modifies]
  inverse: [phosphorylated by, substrate of]
  ends: [gene, gene]
  families: [contact, up, down]
  does: [$S phosphorylate $O]
  roles: [$O substrate $S]
  stated: [Phosphorylation of $O by $S is rapid]
- names: [encodes, gene product]
  inverse: [encoded by]
  property: P688
  ends: [gene, gene]
  does: [$S encode $O, $S code for $O]
  roles: [$O product $S]
- names: [expressed in, found in, present in]
  inverse: [expresses]
  ends: [gene, organ/cell]
  does: [$S be expressed in $O, $O express $S, $S be abundant in $O]
  stated: [$S expression in $O was high]
  unstated: [$S was (absent from|undetectable in) $O]
- names: [genetic association, associated with, linked to]
  ends: [gene, illness]
  families: [harm]
  does: [$S be associated with $O, $S be linked to $O]
  stated: [Mutations in $S (underlie|predispose to) $O]
  unstated: [We found no link between $S and $O, $S was sequenced in patients with $O]
- names: [develops from, derives from, derived from, precursor]
  inverse: [develops into, gives rise to]
  ends: [cell, cell]
  does: [$S develop from $O, $O differentiate into $S, $S arise from $O]
  roles: [$O precursor $S]
  unstated: [$S and $O were (counted|cultured together|isolated)]
- names: [eats, preys on, feeds on, diet]
  inverse: [eaten by, predator, prey of]
  ends: [animal, animal]
  does: [$S eat $O, $S hunt $O, $S feed on $O]
  roles: [$S predator $O, $O prey $S]
  unstated: [$S (lives alongside|competes with|resembles) $O]
- names: [endemic to, native to, habitat, range]
  ends: [animal, country/region]
  families: [place]
  does: [$S live in $O, $S be native to $O, $S be found in $O]
  unstated: [$S is (absent from|extinct in) $O]
- names: [depends on, requires, dependency, uses]
  inverse: [required by, used by, dependency of]
  ends: [software, software]
  does: [$S depend on $O, $S require $O, $S use $O, $S be built on $O]
  roles: [$O dependency $S]
  stated: [Install $O before you run $S, $S cannot run without $O]
  unstated: [$S (is faster than|is an alternative to|works without) $O]
- names: [platform, runs on, operating system]
  property: P400
  ends: [software, product]
  does: [$S run on $O, $S be available for $O]
  unstated: [A version of $S for $O was cancelled]
- names: [connected to, connects with, linked with]
  ends: [thing, thing]
  symmetric: true
  does: [$S be connected to $O, $S be attached to $O]
  stated: [A pipe joins $S and $O]
- names: [powers, drives, feeds]
  inverse: [powered by, engine, driven by]
  ends: [thing, thing]
  does: [$S power $O, $S drive $O, $O draw power from $S]
