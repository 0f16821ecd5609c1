# The scanner and the parser, generated into the build folder.

GENERATED_HEADERS += $(GENERATED)/parser.h
GENERATED_OBJECTS += $(BUILD)/objects/generated/parser.o $(BUILD)/objects/generated/scanner.o

# As a pattern rule it runs once for both targets, under -j too.
$(GENERATED)/%.c $(GENERATED)/%.h: grammar/%.y
	@mkdir -p $(@D)
	$(BISON) -Wall -Werror --header=$(GENERATED)/$*.h -o $(GENERATED)/$*.c $<

$(GENERATED)/scanner.c: grammar/scanner.l
	@mkdir -p $(@D)
	$(FLEX) -o $@ $<

# The warnings left out are about the code that flex and bison write.
$(BUILD)/objects/generated/parser.o $(BUILD)/objects/generated/scanner.o: \
$(BUILD)/objects/generated/%.o: $(GENERATED)/%.c $(GENERATED)/parser.h
	@mkdir -p $(@D)
	$(COMPILE) -Wno-conversion -Wno-sign-conversion -Wno-sign-compare -Wno-unused-parameter \
	    -Wno-unused-function -Wno-unused-but-set-variable -c $< -o $@
