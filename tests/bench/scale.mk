# Each command on large packs of several shapes, and on ten times the size.

.PHONY: bench-scale
bench: bench-scale
bench-scale: $(HOUSERULE)
	$(PYTHON) -B tests/bench/scale/scale.py '$(abspath $(HOUSERULE))' $(ONLY)
