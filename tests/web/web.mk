# The goals that need Node. `make test` has none of them.

SETUP_GROUPS := $(sort $(SETUP_GROUPS) $(call if_goal,client-test client-bench lint,build test node) \
                       $(call if_goal,browser-test,build node browser))

NODE_TOOLS := tests/web/node_modules/.package-lock.json
NODE = TRUETICK="$(abspath $(BUILD)/truetick)" node
VECTORS := $(BUILD)/tests/web/client/vectors
BROWSER_TESTS := $(sort $(wildcard tests/web/*.browser.js))

.PHONY: client-test client-bench browser-test web-lint

client-test: all $(VECTORS) $(NODE_TOOLS)
	$(NODE) --test --test-reporter=spec tests/web/client/*.test.js

client-bench: all $(VECTORS)
	$(NODE) tests/web/client/bench.js

browser-test: all $(NODE_TOOLS)
	$(if $(BROWSER_TESTS),$(NODE) --test --test-reporter=spec $(BROWSER_TESTS),@echo "there is no browser test")

web-lint: $(NODE_TOOLS)
	tests/web/node_modules/.bin/tsc -p tests/web
	tests/web/node_modules/.bin/eslint -c tests/web/eslint.config.js --no-error-on-unmatched-pattern \
	    proto/clients/js server/web tests/web

$(NODE_TOOLS): tests/web/package-lock.json | setup
	cd tests/web && npm ci --ignore-scripts --no-audit --no-fund

$(VECTORS): %: %.o $(UNIT_SUPPORT) $(ARCHIVES)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS) $(shell $(PKG_CONFIG) --libs cmocka)
