sources: [world.verse]
name: flat
limits:
  roots: 8
  record_bytes: 1000000
global: [Zones]
