# make        builds build/truetick, and installs nothing
# make install, uninstall  take PREFIX, DESTDIR and the other variables of server/install/install.mk
# make deb    installs what is missing, then builds Debian packages in build/
# make run    installs what is missing, then serves with a bot match under way
# make demo   hosts one match at full speed with two bot clients, and verifies its replay
# make test   installs what is missing, then runs unit-test, e2e-test, replay-test, embed-test,
#             purity-test and demo
# make client-test, make browser-test  install what is missing, then test the JavaScript client and the page
# make lint   installs what is missing, then runs the format check and the linters; lua-lint is a part
# make fuzz   installs what is missing, then runs each fuzz target for FUZZ_SECONDS; fuzz-smoke is brief
# make cross  installs or fetches what is missing, then verifies replays on aarch64 and s390x under qemu
# make kill-test, soak, soak-tsan  put a server under load, which takes minutes
# make package-test, proxy-test, compose-test, image-test, bare-test  test the ways to install and host
# make compare-hosting PEER=COMMAND  runs `bench host` by turns with a peer's benchmark, which takes minutes
# make costs  counts the instructions and bytes of a tick, and fails if they have grown
# make balance  plays the bots against each other on every map of skirmish, which takes minutes

BUILD ?= build
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config
# Debian's Python modules are installed for this interpreter, which need not be the first on the PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
export CC PKG_CONFIG PYTHON

# The goals decide which groups of packages are installed. With none, set-up only checks.
if_goal = $(if $(filter $(1),$(MAKECMDGOALS)),$(2))
SETUP_GROUPS := $(sort $(call if_goal,run demo replay-test embed-test purity-test,build) \
                       $(call if_goal,test unit-test e2e-test,build test) \
                       $(call if_goal,deb,build deb) \
                       $(call if_goal,lint lua-lint,build test lint))

# Goals that set up also use every core, unless the command line has a -j.
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
else ifeq ($(MAKELEVEL),0)
MAKEFLAGS += $(if $(SETUP_GROUPS),-j$(shell getconf _NPROCESSORS_ONLN))
endif
MAKEFLAGS += --no-print-directory

MSGPACK = $(shell $(PKG_CONFIG) --exists msgpack-c && echo msgpack-c || echo msgpack)
SIM_LIBRARIES = libxxhash libzstd yaml-0.1 jansson expat zlib lua5.4
LIBRARIES = libuv $(MSGPACK) sqlite3 $(SIM_LIBRARIES) libcrypto libmicrohttpd
# The program loads these when it needs them, so only their headers are used.
LOADED_LIBRARIES = libcurl
# These have no pkg-config file.
UNLISTED_LIBS = -lwslay -ldl -lm -pthread

# Looked up on first use, so that set-up can run before anything is installed.
LIBRARY_CFLAGS = $(eval LIBRARY_CFLAGS := $$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) $(LOADED_LIBRARIES)))$(LIBRARY_CFLAGS)
LIBRARY_LIBS = $(eval LIBRARY_LIBS := $$(shell $(PKG_CONFIG) --libs $(LIBRARIES)) $(UNLISTED_LIBS) $(LDLIBS))$(LIBRARY_LIBS)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-unused-parameter
COMPILE_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -I. $(LIBRARY_CFLAGS) $(WARNINGS) $(CPPFLAGS)

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

GAME_FILES := $(sort $(shell find server/games -mindepth 2 -type f))
PAGE_FILES := $(sort $(shell find server/web -type f) $(wildcard proto/clients/js/src/*.js))
SIM_OBJECTS := $(call objects,$(call sources,sim)) $(BUILD)/prelude.o
PROTO_OBJECTS := $(call objects,$(call sources,proto))
CLI_OBJECTS := $(call objects,$(call sources,server/cli))
SERVER_OBJECTS := $(filter-out $(CLI_OBJECTS),$(call objects,$(call sources,server))) $(BUILD)/bundled.o
ARCHIVES := $(BUILD)/libtruetick-server.a $(BUILD)/libtruetick-sim.a $(BUILD)/libtruetick-client.a

UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(filter tests/unit/test_%,$(UNIT_SOURCES)))
UNIT_SUPPORT := $(call objects,$(filter-out tests/unit/test_%,$(UNIT_SOURCES)))
CMOCKA_CFLAGS = $(shell $(PKG_CONFIG) --cflags cmocka)

.PHONY: all setup run demo test unit-test e2e-test replay-test embed-test purity-test lint lua-lint clean
.DELETE_ON_ERROR:

all: $(BUILD)/truetick

setup:
	@.ci/setup $(or $(SETUP_GROUPS),--check build)

run: all
	$(BUILD)/truetick serve --bot red=rush --bot blue=turtle

demo: all
	@server/demo.sh $(BUILD)/truetick

# One after another, so that their output does not mix.
test: all $(UNIT_TESTS)
	@$(MAKE) unit-test
	@$(MAKE) e2e-test
	@$(MAKE) replay-test
	@$(MAKE) embed-test
	@$(MAKE) purity-test
	@$(MAKE) demo

unit-test: all $(UNIT_TESTS)
	$(if $(UNIT_TESTS),,$(error there is no tests/unit/test_*.c))
	@failed=; for test in $(UNIT_TESTS); do TRUETICK="$(abspath $(BUILD)/truetick)" $$test || failed="$$failed $$test"; done; \
	[ -z "$$failed" ] || { echo "FAIL$$failed"; exit 1; }

e2e-test: all
	TRUETICK="$(abspath $(BUILD)/truetick)" tests/e2e/run.sh

replay-test: all
	$(BUILD)/truetick verify replays

# The example must print what the manual shows under its command.
embed-test: $(BUILD)/example/hill
	cd docs/example && "$(abspath $<)" > "$(abspath $<).txt"
	sed -n '/^$$ \.\/hill$$/,/^```$$/p' docs/embedding.md | sed '1d;$$d' | diff - $<.txt

purity-test: setup
	tests/check_sim_purity.sh

.PHONY: costs balance
costs: all
	@.ci/setup costs
	$(PYTHON) tests/step_costs.py $(BUILD)/truetick $(BATTLES)

balance: all
	tests/balance.sh $(BUILD)/truetick $(BALANCE_GAME)

FIND_OWN = find sim proto server tests docs replays -name node_modules -prune -o -name

# Scripts are checked against the annotations that the program writes for their games.
lua-lint: all
	luacheck --quiet --no-color $$($(FIND_OWN) '*.lua' -print)
	PATH="$$PATH:$(abspath build/tools/bin)" TRUETICK="$(abspath $(BUILD)/truetick)" tests/e2e/run.sh lua_types.py

lint: setup web-lint lua-lint
	clang-format --dry-run -Werror $$($(FIND_OWN) '*.[ch]' -print)
	flake8 proto server tests
	cd proto/clients/python && mypy --cache-dir "$(abspath $(BUILD)/mypy)" truetick bot.py
	shellcheck .ci/run .ci/setup docker/*.sh server/install/deb/p* server/install/completions/*.bash $$($(FIND_OWN) '*.sh' -print)
	$(FIND_OWN) '*.c' -print | \
	    xargs -P 2 -I {} clang-tidy --quiet {} -- $(COMPILE_FLAGS) $(CMOCKA_CFLAGS) -idirafter sim -fno-caret-diagnostics

$(BUILD)/truetick: $(CLI_OBJECTS) $(ARCHIVES)
	@echo "linking $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(ARCHIVES)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(ARCHIVES) $(LIBRARY_LIBS) $(shell $(PKG_CONFIG) --libs cmocka)

# It runs subcommands, too often to start a process for each.
$(BUILD)/tests/unit/test_damage: $(filter-out %/main.o,$(CLI_OBJECTS))

# As a program outside the project is built: with the public header alone in its include folder.
$(BUILD)/example/hill: docs/example/hill.c sim/truetick.h $(BUILD)/libtruetick-sim.a
	@mkdir -p $(@D) && cp sim/truetick.h $(@D)
	$(CC) -std=c11 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -I$(@D) -o $@ $< $(BUILD)/libtruetick-sim.a \
	    $(shell $(PKG_CONFIG) --libs $(SIM_LIBRARIES))

# It counts allocations.
$(BUILD)/tests/unit/test_memory: override LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free

$(BUILD)/tests/%.o: COMPILE_FLAGS += $(CMOCKA_CFLAGS)

$(BUILD)/libtruetick-sim.a: $(SIM_OBJECTS)
$(BUILD)/libtruetick-client.a: $(PROTO_OBJECTS)
$(BUILD)/libtruetick-server.a: $(SERVER_OBJECTS)
$(ARCHIVES):
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c | setup
	@mkdir -p $(@D)
	@echo "compiling $<"
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/bundled.o: server/games/embed.sh server/games/bundled.h $(GAME_FILES) $(PAGE_FILES) | setup
	@mkdir -p $(@D)
	@{ sh $< tt_bundled server/games/ $(GAME_FILES) && sh $< tt_page "" $(PAGE_FILES); } > $(BUILD)/bundled.c
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $(BUILD)/bundled.c

$(BUILD)/prelude.o: sim/script/prelude.lua | setup
	@mkdir -p $(@D)
	@{ echo 'const char tt_prelude[] = {'; od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } | \
	    $(CC) $(CPPFLAGS) $(CFLAGS) -x c -c -o $@ -

include server/install/install.mk

# An image is built without tests/.
include $(wildcard tests/*/*.mk)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -type f -name '*.d' 2>/dev/null)
