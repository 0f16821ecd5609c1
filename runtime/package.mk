# make install and uninstall, with PREFIX, DESTDIR and LIBDIR; make dist. docs/install.md lists the files.

PREFIX ?= /usr/local
RUNTIME_LIBRARY := $(BUILD)/libhouserule.a
ARCHIVE := $(BUILD)/houserule-$(VERSION).tar.gz

# Position-independent, so that it links into a shared library too.
$(RUNTIME_LIBRARY): $(GENERATED)/houserule.c runtime/houserule.h
	$(CC) -std=c99 -Iruntime $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -fPIC -c $< -o $(GENERATED)/houserule.o
	$(RM) $@
	$(AR) rcs $@ $(GENERATED)/houserule.o

all: $(RUNTIME_LIBRARY)

# The paths go by the environment, where spaces and quotes need no escaping.
.PHONY: install uninstall dist
install uninstall: export PREFIX := $(PREFIX)
install: all
install uninstall:
	@sh runtime/package/install.sh $@ $(BUILD) $(VERSION)

dist:
	@sh runtime/package/dist.sh $(ARCHIVE)
