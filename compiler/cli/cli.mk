# `houserule explain` prints from the page on messages, so the two can't drift apart.

$(GENERATED)/messages_text.c: docs/messages.md
	@mkdir -p $(@D)
	{ $(call as_bytes,MESSAGES_PAGE,$<); } >$@

$(GENERATED)/messages_text.o: $(GENERATED)/messages_text.c
	$(COMPILE) -c $< -o $@

GENERATED_OBJECTS += $(GENERATED)/messages_text.o
