# Made-up packs, and the reference that they are held to. `PACKS=5000 make run-property/made_up_play` tries more.

$(patsubst %.c,$(BUILD)/%,$(wildcard tests/property/made_up_*_test.c)): \
    $(call objects,$(sort $(wildcard tests/differential/*.c)))
