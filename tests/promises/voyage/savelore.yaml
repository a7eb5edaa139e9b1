sources: [voyage.verse]
name: voyage
paged: [Chunks]
