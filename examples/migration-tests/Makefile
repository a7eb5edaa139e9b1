# `make` runs the game's migrations on a sample save of every release in the lock.
RELEASES := $(shell sed -n "s/^- release: '\(.*\)'/\1/p" savelore.lock)

check: test
	@set -e; for release in $(RELEASES); do \
	    savelore save sample --type farm --release "$$release" -o sample.sav; \
	    printf 'from %s: ' "$$release"; \
	    ./test < sample.sav; \
	done

test: test.c steps.c farm.verse savelore.yaml savelore.lock
	savelore generate
	$(CC) -o $@ test.c steps.c save.c $$(pkg-config --cflags --libs savelore)

.PHONY: check
