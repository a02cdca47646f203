# make install, make uninstall and make deb. The directory variables are those of the GNU coding standards.

PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(exec_prefix)/lib
includedir = $(prefix)/include
datarootdir = $(prefix)/share
datadir = $(datarootdir)
mandir = $(datarootdir)/man
docdir = $(datarootdir)/doc/truetick
sysconfdir = /etc
pkgconfigdir = $(libdir)/pkgconfig
unitdir = $(prefix)/lib/systemd/system
bashcompdir = $(datadir)/bash-completion/completions
zshcompdir = $(datadir)/zsh/site-functions
fishcompdir = $(datadir)/fish/vendor_completions.d
INSTALL ?= install

VERSION := $(shell sed -n 's/.* TT_VERSION "\(.*\)"/\1/p' server/cli/version.h)
SOURCE_DATE_EPOCH ?= $(shell git log -1 --format=%ct 2>/dev/null || date +%s)
RELEASE_DATE = $(shell date -u -d @$(SOURCE_DATE_EPOCH) +%F)

INSTALLED_LIBRARIES = truetick-sim truetick-client
# Those that client.h leads to. The others are the library's own.
CLIENT_HEADERS = $(filter proto/%,$(shell $(CC) $(COMPILE_FLAGS) -MM proto/clients/c/client.h))
DOCUMENTS = $(wildcard README.md CHANGELOG.md docs/*.* docs/example/*.*)

# Installed files name these, so each must mean the same to the shell, sed, pkg-config and systemd.
NAMED_FOLDERS = prefix bindir libdir includedir docdir sysconfdir
SPECIAL_CHARACTERS := " ' ` $$ & | \# \ %
flaws_of = $(filter-out /%,$(firstword $(1)))$(foreach special,$(SPECIAL_CHARACTERS),$(findstring $(special),$(1)))

ifneq ($(call if_goal,install% uninstall,yes),)
$(foreach name,$(NAMED_FOLDERS),$(if $(strip $(call flaws_of,$($(name)))), \
    $(error $(name) is "$($(name))", but must start with / and have none of $(SPECIAL_CHARACTERS))))
# Some shells leave a ~ after the = alone, and a folder of that name is risky to remove.
$(if $(filter ~%,$(firstword $(DESTDIR))),$(error DESTDIR is "$(DESTDIR)"; write $$HOME in place of ~))
endif

FILL_IN = sed $(foreach name,VERSION RELEASE_DATE MSGPACK SIM_LIBRARIES $(NAMED_FOLDERS),-e 's|@$(name)@|$($(name))|g')

# Both take a source and a destination. Templates are filled in on the way, since they depend on the directories.
put = $(INSTALL) -D -m 644 $(1) "$(DESTDIR)$(2)"
put_filled = $(call put,$(1),$(2)) && $(FILL_IN) $(1) > "$(DESTDIR)$(2)"

.PHONY: install install-program install-libraries uninstall deb

install: install-program install-libraries

$(BUILD)/truetick.1.in: server/install/truetick.1.in $(BUILD)/truetick
	@rm -f $@
	@{ sed '/^@COMMANDS@$$/,$$d' $< && $(BUILD)/truetick --roff && sed '1,/^@COMMANDS@$$/d' $<; } > $@

install-program: all $(BUILD)/truetick.1.in
	@echo "installing the program in $(DESTDIR)$(bindir)"
	@$(INSTALL) -D $(BUILD)/truetick "$(DESTDIR)$(bindir)/truetick"
	@$(call put_filled,$(BUILD)/truetick.1.in,$(mandir)/man1/truetick.1)
	@$(call put_filled,server/install/truetick.service.in,$(unitdir)/truetick.service)
	@$(call put,server/install/completions/truetick.bash,$(bashcompdir)/truetick)
	@$(call put,server/install/completions/truetick.zsh,$(zshcompdir)/_truetick)
	@$(call put,server/install/completions/truetick.fish,$(fishcompdir)/truetick.fish)
	@for file in $(DOCUMENTS); do $(call put,$$file,$(docdir)/$$file) || exit; done

install-libraries: $(INSTALLED_LIBRARIES:%=$(BUILD)/lib%.a)
	@echo "installing the libraries in $(DESTDIR)$(libdir)"
	@for name in $(INSTALLED_LIBRARIES); do \
	    $(call put,$(BUILD)/lib$$name.a,$(libdir)/lib$$name.a) && \
	    $(call put_filled,server/install/$$name.pc.in,$(pkgconfigdir)/$$name.pc) || exit; \
	done
	@$(call put,sim/truetick.h,$(includedir)/truetick/truetick.h)
	@for file in $(CLIENT_HEADERS); do $(call put,$$file,$(includedir)/truetick/$$file) || exit; done

# Folders that other programs share stay, and so does docdir if it holds more than was put there.
uninstall:
	rm -f "$(DESTDIR)$(bindir)/truetick" "$(DESTDIR)$(mandir)/man1/truetick.1" \
	    "$(DESTDIR)$(unitdir)/truetick.service" "$(DESTDIR)$(bashcompdir)/truetick" \
	    "$(DESTDIR)$(zshcompdir)/_truetick" "$(DESTDIR)$(fishcompdir)/truetick.fish" \
	    $(INSTALLED_LIBRARIES:%="$(DESTDIR)$(libdir)/lib%.a") $(INSTALLED_LIBRARIES:%="$(DESTDIR)$(pkgconfigdir)/%.pc")
	rm -rf "$(DESTDIR)$(includedir)/truetick"
	@rm -f $(DOCUMENTS:%="$(DESTDIR)$(docdir)/%")
	@for folder in /docs/example /docs ""; do rmdir "$(DESTDIR)$(docdir)$$folder" 2>/dev/null || true; done

# In a build of its own, with Debian's hardening. The caller's flags come last, and so win.
debian_flags = $(1)="$(shell DEB_BUILD_MAINT_OPTIONS=hardening=+all dpkg-buildflags --get $(1)) $($(1))"

deb: setup
	@$(MAKE) BUILD=$(BUILD)/deb $(foreach flags,CPPFLAGS CFLAGS LDFLAGS,$(call debian_flags,$(flags))) all
	@MAKE="$(MAKE)" SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH) server/install/deb/build.sh $(VERSION) $(BUILD)/deb $(BUILD)
