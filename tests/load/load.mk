# The programs that put a server under load. KILL_FLAGS, SOAK_FLAGS and COMPARE_FLAGS take their options;
# --help lists them.

SETUP_GROUPS := $(sort $(SETUP_GROUPS) $(call if_goal,kill-test soak soak-tsan,build test))

TSAN_BUILD := $(BUILD)/tsan
TSAN_CFLAGS = -O1 -g -fsanitize=thread $(filter -Werror,$(CFLAGS))
# The sanitizer's own memory grows, so this does not judge the server's.
TSAN_SOAK_FLAGS = --matches 24 --pests 12 --loops 4 --seconds 60 --level-s 3 --growth-percent 1000

# Arguments: the build's folder, and the program.
load_run = TRUETICK="$(abspath $(1)/truetick)" PYTHONPATH=tests/e2e $(PYTHON) tests/load/$(2).py

.PHONY: kill-test soak soak-tsan compare-hosting

compare-hosting: all
	$(PYTHON) tests/load/compare.py $(BUILD)/truetick "$(PEER)" $(COMPARE_FLAGS)

kill-test: all
	$(call load_run,$(BUILD),kills) $(KILL_FLAGS)

soak: all
	$(call load_run,$(BUILD),soak) $(SOAK_FLAGS)

soak-tsan: setup
	@$(MAKE) BUILD=$(TSAN_BUILD) CFLAGS="$(TSAN_CFLAGS)" all
	$(call load_run,$(TSAN_BUILD),soak) $(TSAN_SOAK_FLAGS) $(SOAK_FLAGS)
