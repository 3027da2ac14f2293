# Model-written. Sentences that any relation's verbs and nouns fit into.
#
# `$A` and `$B` are the two ends, in the order of the verb phrase, and `$A2` and `$B2` are others of
# their types. `$did` is the verb phrase with `$B`, and `$do`, `$done` and `$doing` are its other
# forms. `$did_not` and `$asks` are its denial and its question. `$did2` has `$B2` in place of `$B`,
# `$did_both` has both, `$other` is another relation's phrase with `$B`, and `$other2` with `$B2`.
verbs:
  stated:
    - $A $did
    - $A $did
    - $A $did
    - $A, $aside, $did
    - $A (also|later|indeed|certainly|famously) $did
    - $A, (who|which) $did, $acts
    - $A $acts and $did
    - (Having $done|After $doing), $A $acts
    - $person (said|confirmed|noted|announced|recalled|explained) that $A $did
    - (We show|Our results demonstrate|Records prove|The study found|It turned out) that $A $did
    - (It is no secret|Nobody doubts|It cannot be denied|Few people know|There is no doubt) that $A $did
    - $A not only $did but also $acts
    - $A $did_not until $year
    - It was not until $year that $A $did
    - $A $did, (but|although) $A2 did not
    - $A2 $did_not2, but $A $did
    - $A, (unlike|and not|rather than) $A2, $did
    - $A $did, (not|but not|rather than|instead of) $B2
    - $A $did_not2 but $did
    - ($A and $A2|$A2 and $A|Both $A2 and $A) $did
    - $A $did_both
    - $A $did_both
    - $A $did and $other2
    - $A $other2 (and|but) $did
    - $A $did without $other_doing2
    - $A $did(, while|, and|;|, whereas) $A2 $did2
    - $A2 $did2(, while|, and|;|, whereas) $A $did
    - $A and $A2 $did_first, respectively
    - $A2 and $A $did_second, respectively
    - (Because|Since|Although|When) $A $did, $person $acts
    - It was $A that $did
    - $A (managed|went on|is known) to $do
    - (It is not known|Nobody asked) whether $A, (who|which) $did, $other2
    - $A, (who|which) $did, (did not|may|will never|plans to) (change|return|win)
    - (Did|Will) $A, (who|which) $did, (survive|matter|succeed)?
    - $A $acts. (It|They|He|She) $did
    - $A $did. (Who could have known|Is that a surprise|What comes next)?
  denied:
    - $A $did_not
    - $A $did_not
    - $A, $aside, $did_not
    - $A (has never|has not yet|had not) $done
    - $A (failed|refused|declined|was unable) to $do
    - (It is not true|It is a myth|It is false|It is not the case) that $A $did
    - $company (wrongly|falsely|mistakenly|incorrectly) (reported|claimed|stated) that $A $did
    - $person denied (that|reports that|the rumour that) $A $did
    - $A denied (having $done|$doing)
    - (Reports|Claims|Rumours) that $A $did (were false|proved unfounded|have been denied)
    - Neither ($A nor $A2|$A2 nor $A) $did
    - $A2, (unlike|and not|rather than|but not) $A, $did
    - $A $did2, (not|but not|rather than|instead of) $B
    - $A $did_not but $did2
    - $A $did_not, (but|although) $A2 did
    - $A $other2 without $doing
    - Contrary to (popular belief|earlier reports), $A $did_not
  unstated:
    - $asks?
    - $asks?
    - '"$asks?" $person asked'
    - (It is unclear|Nobody knows|$person asked|We tested|It remains to be seen) (whether|if) $A $did
    - (The aim was to determine|This study examines|Officials would not say) whether $A $did
    - Whether $A $did (is not known|is disputed|remains open)
    - There is (no|little) (evidence|proof|sign) that $A $did
    - (It is doubtful|It is unlikely|$person doubts|It is rumoured|Some speculate) that $A $did
    - $A (plans|hopes|wants|intends|is expected|is due|aims|is likely) to $do
    - $A (tried|offered|had planned|was supposed|was urged|threatened) to $do
    - $A (might|could|should|may one day|will probably) $do
    - $A (would have|might have|could have|nearly|almost) $done
    - $A is (considering|thinking of) $doing
    - (If|Unless|Supposing that) $A $did, (things would change|$person would object)
    - (Had $A $done|Should $A $do), (much would be different|there would be trouble)
    - $A $did2(, while|, and|;|, whereas) $A2 $did
    - $A2 $did(, while|, and|;|, whereas) $A $did2
    - $A and $A2 $did_second, respectively
    - $A2 and $A $did_first, respectively
    - $A $did2 and $other
    - $A $other (and|but) $did2
    - $A $acts, (and|while|after) $A2 $did
    - $A2, (a rival of|often compared with|once confused with) $A, $did
    - $A2, (who|which) $did, is older than $A
    - $A $acts. $A2 $did
    - $A2 $did. $A $acts
    - $A $did2. $B $acts
# `$A` is the `$role` of `$B`.
roles:
  stated:
    - $A (is|was|became|remains) (the|a) $role of $B
    - $A, (the|a) $role of $B, $acts
    - $B's $role, $A, $acts
    - $B's $role $A $acts
    - (The |)$B $role $A $acts
    - (The $role of $B|$B's $role) (is|was) $A
    - $B and (its|his|her) $role, $A, were there
    - $person (met|wrote about|mentioned) $A, $B's $role
    - As $role of $B, $A $acts
    - $B's $role is $A, not $A2
    - $B $acts. (The|Its|His|Her) $role (is|was) $A
    - $B $acts. $person $acts. Its $role is $A
  denied:
    - $A (is not|was never|isn't) (the|a) $role of $B
    - $B's $role is $A2, not $A
    - $A is (often mistaken for|wrongly described as) the $role of $B
  unstated:
    - Is $A (the|a) $role of $B?
    - $A (may|could|hopes to|is tipped to) (be|become) (the|a) $role of $B
    - $B's $role, $A2, (met|was compared with|came before) $A
    - $B2's $role, $A, (was compared with|is far from|is older than) $B
    - $A is the $role of $B2, and $A2 is the $role of $B
    - $B $acts. $B2's $role is $A
    - $B's $role is $A2. $A $acts
# Names that merely stand together. They state no relation.
together:
  - $A and $B (were both mentioned|were in the news|appear in the list|were discussed)
  - (The report|The talk|The exhibition|The index) (covers|mentions|lists) $A, $B2 and $B
  - $person (wrote about|asked about|compared) $A and $B
  - (See also|Related topics are|Keywords:) $A, $B, $A2
  - $A $acts(, and|, while|;) $B $acts
  - $A $acts. $B $acts
  - $A $acts. $person $acts. $B $acts
  - $A has nothing to do with $B
  - (Like|Unlike) $A, $B $acts
  - Data on $A and on $B (were collected|are shown below)
# A relation's name may say when it holds.
former:
  - $A (used to $do|no longer $does_now|once $did_then|formerly $did_then)
  - $A, $aside, no longer $does_now
current:
  - $A (now|currently|still) $does_now
