# Builds the page into build/, with houserule, clang and lld. `make serve` shows it at http://127.0.0.1:8000.

HOUSERULE ?= houserule
CLANG ?= clang
WASM_FLAGS := --target=wasm32 -Os -Wall -Wextra -ffreestanding -nostdlib -mbulk-memory -fvisibility=hidden \
              -Wl,--no-entry,--export-dynamic,--import-undefined,--strip-all
PAGE := build/index.html build/page.css build/page.js

.PHONY: all serve
all: build/blockade.wasm $(PAGE)

build/blockade.wasm: host.c build/blockade.c build/blockade.h
	$(CLANG) $(WASM_FLAGS) -Ibuild -o $@ $(filter %.c,$^) build/houserule.c

build/%.c build/%.h: ../rules/%.rules
	$(HOUSERULE) build $< -o build --with-runtime --depfile build/$*.d

$(PAGE): build/%: %
	@mkdir -p build
	cp $< $@

serve: all
	python3 -m http.server --bind 127.0.0.1 --directory build 8000

-include $(wildcard build/*.d)
