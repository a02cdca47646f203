# The libFuzzer targets. docs/architecture.md tells what each checks.

SETUP_GROUPS := $(sort $(SETUP_GROUPS) $(call if_goal,fuzz fuzz-smoke,build test fuzz))

FUZZ_TARGETS ?= messages snapshots replays maps games
FUZZ_SECONDS ?= 600
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_CFLAGS = -O1 -UNDEBUG -gline-tables-only -fno-omit-frame-pointer -fsanitize=address,undefined,fuzzer-no-link \
              -fno-sanitize-recover=all
FUZZ_WRAPPED = tt_arena_allocate tt_arena_copy tt_arena_text tt_arena_clear ttp_zone_allocate tt_graph_build

FUZZ_PROGRAMS := $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/fuzz_%)
FUZZ_SOURCES := $(filter-out tests/fuzz/fuzz_% proto/clients/%,$(call sources,tests/fuzz sim proto \
                    server/bots server/games server/match server/util server/verify \
                    $(addprefix server/net/,websocket.c framing.c limits.c)))
FUZZ_OBJECTS := $(FUZZ_SOURCES:%.c=$(FUZZ_BUILD)/%.o)

fuzz_dictionary = $(or $(if $(filter games,$(1)),$(FUZZ_BUILD)/seeds/games.dict), \
                       $(wildcard tests/fuzz/$(1).dict),tests/fuzz/msgpack.dict)

# Arguments: the target, the folder that keeps its new inputs, and more options.
define fuzz_run
mkdir -p $(2) && UBSAN_OPTIONS=print_stacktrace=1 $(FUZZ_BUILD)/fuzz_$(1) $(2) $(FUZZ_BUILD)/seeds/$(1) $(3) \
    -dict=$(call fuzz_dictionary,$(1)) -max_len=16384 -malloc_limit_mb=512 -artifact_prefix=$(FUZZ_BUILD)/$(1)- \
    -print_final_stats=1 > $(FUZZ_BUILD)/$(1).log 2>&1 || { tail -n 100 $(FUZZ_BUILD)/$(1).log; exit 1; }
@echo "$(1): $$(awk '$$3 == "cov:" { edges = $$4 } /^stat::number_of_executed/ { runs = $$2 } \
    END { print runs " runs, " edges " edges, no finding" }' $(FUZZ_BUILD)/$(1).log)"

endef

.PHONY: fuzz fuzz-smoke fuzz-seeds

# One after another. What they find of interest is kept for the next time.
fuzz: $(FUZZ_PROGRAMS) fuzz-seeds
	$(foreach target,$(FUZZ_TARGETS),@ulimit -S -t $(FUZZ_SECONDS) && \
	    $(call fuzz_run,$(target),$(FUZZ_BUILD)/corpus/$(target),-entropic_scale_per_exec_time=1))

fuzz-smoke: $(FUZZ_PROGRAMS) fuzz-seeds
	@rm -rf $(FUZZ_BUILD)/smoke
	$(foreach target,$(FUZZ_TARGETS),@$(call fuzz_run,$(target),$(FUZZ_BUILD)/smoke/$(target),-seed=1 -runs=2000))

fuzz-seeds: all
	@rm -rf $(FUZZ_BUILD)/seeds
	@$(PYTHON) tests/fuzz/seeds.py $(BUILD)/truetick $(FUZZ_BUILD)/seeds

$(FUZZ_PROGRAMS): $(FUZZ_BUILD)/%: $(FUZZ_BUILD)/tests/fuzz/%.o $(FUZZ_OBJECTS) $(BUILD)/bundled.o $(BUILD)/prelude.o
	@echo "linking $@"
	@clang $(FUZZ_CFLAGS) -fsanitize=fuzzer $(FUZZ_WRAPPED:%=-Wl,--wrap=%) -o $@ $^ $(LIBRARY_LIBS)

$(FUZZ_BUILD)/%.o: %.c | setup
	@mkdir -p $(@D)
	@echo "compiling $< for fuzzing"
	@clang $(COMPILE_FLAGS) $(FUZZ_CFLAGS) $(filter -Werror,$(CFLAGS)) -MMD -MP -c -o $@ $<
