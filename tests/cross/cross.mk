# Other processors, under qemu. docs/architecture.md tells what is checked.

SETUP_GROUPS := $(sort $(SETUP_GROUPS) $(call if_goal,cross,build cross))

CROSS_MACHINES ?= aarch64 s390x
# The quickest to compile and then emulate.
CROSS_CFLAGS ?= -Og $(filter -Werror,$(CFLAGS))
CROSS_BUILD := $(abspath $(BUILD)/cross)
CROSS_PROGRAMS := $(CROSS_MACHINES:%=$(CROSS_BUILD)/%/truetick)

.PHONY: cross $(CROSS_PROGRAMS)
.PRECIOUS: $(CROSS_BUILD)/%/root

cross: all $(CROSS_PROGRAMS)
	@tests/cross/check.sh $(BUILD)/truetick $(CROSS_MACHINES:%=$(CROSS_BUILD)/%)

$(CROSS_BUILD)/%/root: .ci/setup tests/cross/fetch.sh | setup
	@tests/cross/fetch.sh $* $@

$(CROSS_PROGRAMS): $(CROSS_BUILD)/%/truetick: $(CROSS_BUILD)/%/root
	@echo "building for $*"
	@PKG_CONFIG_SYSROOT_DIR=$< PKG_CONFIG_PATH= \
	    PKG_CONFIG_LIBDIR=$</usr/lib/$*-linux-gnu/pkgconfig:$</usr/lib/pkgconfig:$</usr/share/pkgconfig \
	    $(MAKE) BUILD=$(@D) CC="$*-linux-gnu-gcc --sysroot=$<" AR=$*-linux-gnu-ar CFLAGS="$(CROSS_CFLAGS)" all >/dev/null
