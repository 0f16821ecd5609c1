# `make coverage` runs `make test` on a build that counts lines, and reports what it reached.
# The lines that it missed are listed in $(COVERAGE)/missed.txt.

COVERAGE := $(BUILD)/coverage
# Threads share their counters, which may then be a little off, but are never wrongly 0.
GCOVR = gcovr --root . --object-directory . $(COVERAGE)/objects --gcov-ignore-parse-errors

.PHONY: coverage coverage-report
coverage:
	[ ! -d $(COVERAGE) ] || find $(COVERAGE) -name '*.gcda' -delete
	$(MAKE) BUILD=$(COVERAGE) CFLAGS='-Og -g --coverage' test
	$(MAKE) coverage-report

coverage-report:
	$(GCOVR) --filter 'runtime/' --filter 'compiler/' --filter 'grammar/.*\.[ch]$$' --json $(COVERAGE)/lines.json
	gcovr --add-tracefile $(COVERAGE)/lines.json --sort-uncovered --output $(COVERAGE)/missed.txt
	$(call report_lines,runtime,--filter runtime/ --fail-under-line 95)
	$(call report_lines,compiler,--exclude runtime/ --fail-under-line 90)

# gcovr tries its output path by making and deleting it, so it must never be given a device.
report_lines = @printf '%s ' $(1); summary=$$(gcovr --add-tracefile $(COVERAGE)/lines.json $(2) --print-summary -o $(COVERAGE)/$(1).txt); \
    status=$$?; echo "$$summary" | grep '^lines'; exit $$status
