sources: [save.verse]
paged: [Chunks]
