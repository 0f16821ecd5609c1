# Resuming a long game, beside resuming a short one.

.PHONY: bench-play
bench: bench-play
bench-play: $(HOUSERULE)
	$(PYTHON) -B tests/bench/play/resume.py '$(HOUSERULE)'
