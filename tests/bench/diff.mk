# A diff without odds, beside checking both of its packs.

.PHONY: bench-diff
bench: bench-diff
bench-diff: $(HOUSERULE)
	PYTHONPATH=tests/bench/scale $(PYTHON) -B tests/bench/diff/compare.py '$(abspath $(HOUSERULE))'
