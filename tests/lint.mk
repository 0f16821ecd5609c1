# Layout and style of everything written by hand.

TRACKED = $(shell git ls-files --cached --others --exclude-standard $(1))
FILES ?= $(call TRACKED,'*.c' '*.h' '*.cpp')

# What clang-tidy needs beyond the usual: fragments add flags, and generated headers as prerequisites of `tidy`.
TIDY_FLAGS +=

.PHONY: format format-check tidy lint-scripts
lint: format-check tidy lint-scripts

format:
	clang-format -i $$(git diff --name-only --diff-filter=d main -- '*.c' '*.h' '*.cpp'; git ls-files -o --exclude-standard '*.c' '*.h' '*.cpp') </dev/null

format-check:
	@clang-format --dry-run --Werror $(FILES)

tidy: $(GENERATED_HEADERS)
	@printf '%s\n' $(filter %.c,$(FILES)) | xargs -P 2 -I{} \
	    clang-tidy --quiet {} -- -std=c11 $(INCLUDES) $(DEFINES) $(TIDY_FLAGS) -fno-caret-diagnostics

lint-scripts:
	shellcheck .ci/run .ci/deps $(call TRACKED,'*.sh' '*.bash')
	flake8 $(call TRACKED,'*.py')
	mypy --strict --cache-dir $(BUILD)/mypy $(filter-out tests/cli/test_%,$(call TRACKED,'*.py'))
