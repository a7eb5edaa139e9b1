sources: [atlas.verse]
name: atlas
limits:
  roots: 4
global: [Zones]
paged: [Chunks, Signs, Zones]
