# One rule a stage. Receipts, and not file times, decide what is redone, so every rule is phony.
#
#   make dataset                                    the sample
#   make dataset RECIPE=wikitext-2 CONTACT=YOUR_EMAIL
#   make link PAGES=pages SPLITS=splits KB=kb OUT=corpus JOBS=4 ARGS="--window 500"

STAGES := fetch extract link coref expand judge emit
BUILD_COMMANDS := dataset $(STAGES) status plan
.PHONY: $(BUILD_COMMANDS)

# These names are common, so a value counts only if it was given to make, not by the environment.
given = $(if $(findstring environment,$(origin $1)),,$(value $1))
# One word for the shell, in which only a leading ~/ means anything.
quote = '$(subst ','\'',$1)'
word_of = $(if $(filter ~/%,$(firstword $1)),"$$HOME"$(call quote,$(call drop_tilde,$1)),$(call quote,$1))
drop_tilde = $(subst <start>~,,<start>$1)
flag = $(if $(call given,$2),$1=$(call word_of,$(call given,$2)))

BUILD_VARIABLES := RECIPE PAGES SPLITS REVISIONS KB ANCHORS OUT JOBS SCHEDULER CONTACT
# To export a variable, make would expand it.
unexport $(BUILD_VARIABLES)

BUILD_ARGUMENTS = $(call given,ARGS) \
	$(call flag,--pages,PAGES) $(call flag,--splits,SPLITS) $(call flag,--revisions,REVISIONS) \
	$(call flag,--kb,KB) $(call flag,--out,OUT) $(call flag,--jobs,JOBS) \
	$(call flag,--anchors,ANCHORS) $(call flag,--scheduler,SCHEDULER) $(call flag,--contact,CONTACT) \
	$(if $(call given,RECIPE),-- $(call word_of,$(call given,RECIPE)))

# Each command first runs what is missing or stale of the stages before it.
$(BUILD_COMMANDS): $(INSTALLED)
	@$(WT2) $@ $(BUILD_ARGUMENTS)
