sources: [land.verse]
name: land
paged: [Chunks]
