# make        builds build/truetick, and installs nothing
# make run    installs what is missing, then serves with a bot match under way
# make demo   hosts one match at full speed with two bot clients, and verifies its replay
# make test   installs what is missing, then runs the tests

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

MSGPACK = $(shell $(PKG_CONFIG) --exists msgpack-c && echo msgpack-c || echo msgpack)
LIBRARIES = libuv $(MSGPACK) sqlite3 libxxhash libzstd yaml-0.1 jansson

# Looked up on first use, so that set-up can run before anything is installed.
LIBRARY_CFLAGS = $(eval LIBRARY_CFLAGS := $$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))$(LIBRARY_CFLAGS)
LIBRARY_LIBS = $(eval LIBRARY_LIBS := $$(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lm)$(LIBRARY_LIBS)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-unused-parameter
COMPILE_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -I. $(LIBRARY_CFLAGS) $(WARNINGS) $(CPPFLAGS)

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

GAME_FILES := $(sort $(shell find server/games -mindepth 2 -type f))
SIM_OBJECTS := $(call objects,$(call sources,sim))
PROTO_OBJECTS := $(call objects,$(call sources,proto))
CLI_OBJECTS := $(call objects,$(call sources,server/cli))
SERVER_OBJECTS := $(filter-out $(CLI_OBJECTS),$(call objects,$(call sources,server))) $(BUILD)/bundled.o
ARCHIVES := $(BUILD)/libtruetick-server.a $(BUILD)/libtruetick-sim.a $(BUILD)/libtruetick-client.a

.PHONY: all clean
.DELETE_ON_ERROR:

all: $(BUILD)/truetick

$(BUILD)/truetick: $(CLI_OBJECTS) $(ARCHIVES)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS)

$(BUILD)/libtruetick-sim.a: $(SIM_OBJECTS)
$(BUILD)/libtruetick-client.a: $(PROTO_OBJECTS)
$(BUILD)/libtruetick-server.a: $(SERVER_OBJECTS)
$(ARCHIVES):
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "compiling $<"
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/bundled.o: server/games/embed.sh server/games/bundled.h $(GAME_FILES)
	@mkdir -p $(@D)
	@sh $< $(GAME_FILES) > $(BUILD)/bundled.c
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $(BUILD)/bundled.c

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
