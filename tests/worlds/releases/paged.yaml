sources: [world.verse]
name: paged
limits:
  roots: 8
  record_bytes: 8192
global: [Zones]
paged: [Chunks, Signs, Zones]
