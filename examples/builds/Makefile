# make
SAVELORE := $(shell pkg-config --variable=savelore savelore)
CPPFLAGS += -Ibuild $(shell pkg-config --cflags savelore)
LDLIBS += $(shell pkg-config --libs savelore)

build/game: build/game.o build/save.o
	$(CC) $(LDFLAGS) -o $@ $^ $(LDLIBS)

build/game.o: game.c build/save.h
	$(COMPILE.c) -o $@ $<

# savelore leaves an unchanged file's time alone, so `touch` tells Make that the work is done.
build/save.c: $(SAVELORE)
	$(SAVELORE) generate --out build --depfile build/save.d
	touch $@

build/save.h: build/save.c ;

-include build/save.d
