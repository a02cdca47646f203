# The goals that need Node. `make test` has none of them.

SETUP_GROUPS := $(sort $(SETUP_GROUPS) $(call if_goal,client-test client-bench lint,build test node) \
                       $(call if_goal,browser-test page-bench,build node browser))

NODE_TOOLS := tests/web/node_modules/.package-lock.json
NODE = TRUETICK="$(abspath $(BUILD)/truetick)" node
VECTORS := $(BUILD)/tests/web/client/vectors

.PHONY: client-test client-bench browser-test page-bench web-lint

client-test: all $(VECTORS) $(NODE_TOOLS)
	$(NODE) --test --test-reporter=spec tests/web/client/*.test.js

client-bench: all $(VECTORS)
	$(NODE) tests/web/client/bench.js

browser-test: all $(NODE_TOOLS)
	$(NODE) --test --test-reporter=spec tests/web/*.browser.js

page-bench: all $(NODE_TOOLS)
	$(NODE) tests/web/page-bench.js

web-lint: $(NODE_TOOLS)
	tests/web/node_modules/.bin/tsc -p tests/web
	tests/web/node_modules/.bin/eslint -c tests/web/eslint.config.js proto/clients/js server/web tests/web

$(NODE_TOOLS): tests/web/package-lock.json | setup
	cd tests/web && npm ci --ignore-scripts --no-audit --no-fund

$(VECTORS): %: %.o $(UNIT_SUPPORT) $(ARCHIVES)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS) $(shell $(PKG_CONFIG) --libs cmocka)
