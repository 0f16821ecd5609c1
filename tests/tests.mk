# The cmocka programs and the command-line tests.

TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/unit/*_test.c tests/property/*_test.c)))
TEST_SUPPORT := $(BUILD)/libsupport.a

$(TEST_SUPPORT): $(call objects,$(sort $(wildcard tests/support/*.c)))
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/tests/%_test: $(BUILD)/objects/tests/%_test.o $(TEST_SUPPORT) $(COMPILER_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) -lcmocka $(LIBRARIES)

# `make run-unit/base` runs tests/unit/base_test.c alone.
run-unit/%: $(BUILD)/tests/unit/%_test
	$<
run-property/%: $(BUILD)/tests/property/%_test
	$<

.PHONY: test-programs test-cli
test: test-programs test-cli
test-programs: $(patsubst $(BUILD)/tests/%_test,run-%,$(TEST_PROGRAMS))

# `make test-cli ONLY=test_language` runs one file.
test-cli: $(HOUSERULE)
	HOUSERULE='$(abspath $(HOUSERULE))' $(PYTHON) -B tests/cli/harness.py $(ONLY)

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: sanitize
sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitized CC=clang CFLAGS='-O1 -g $(SANITIZERS)' CPPFLAGS=-DARENA_SEPARATE test
