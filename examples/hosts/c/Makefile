# Builds against an installed houserule, which pkg-config finds.

HOUSERULE := $(shell pkg-config --variable=houserule houserule)
CFLAGS ?= -O2 -Wall -Wextra
override CPPFLAGS += -Ibuild $(shell pkg-config --cflags houserule)
override LDLIBS += $(shell pkg-config --libs houserule)

build/blockade: main.c build/blockade.c build/blockade.h
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) $(LDLIBS)

# A pattern rule makes both files in one run. The depfile adds every pack that this one uses.
build/%.c build/%.h: ../rules/%.rules $(HOUSERULE)
	$(HOUSERULE) build $< -o build --depfile build/$*.d

-include $(wildcard build/*.d)
