check: outline
	@./outline

outline: main.c outline.c outline.h pet.verse
	savelore generate pet.verse
	$(CC) -o $@ main.c outline.c save.c $$(pkg-config --cflags --libs savelore)

.PHONY: check
