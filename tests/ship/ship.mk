# The tests of the ways to install and to host. image-test and bare-test need root, and take minutes.

SETUP_GROUPS := $(sort $(SETUP_GROUPS) $(call if_goal,package-test,build test deb package) \
                       $(call if_goal,proxy-test,build test proxy) \
                       $(call if_goal,compose-test,build test metrics compose) \
                       $(call if_goal,image-test,test root image) $(call if_goal,bare-test,test root))

SHIP_TESTS := package-test proxy-test compose-test image-test bare-test
.PHONY: $(SHIP_TESTS)

proxy-test compose-test: all

$(SHIP_TESTS): %-test: setup
	@PATH="$$PATH:$(abspath build/tools/bin):$(abspath build/unpacked/usr/bin)" TRUETICK="$(abspath $(BUILD)/truetick)" \
	    PYTHONPATH=tests/e2e:tests/ship $(PYTHON) -m unittest -v test_$*
