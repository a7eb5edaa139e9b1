sources: [world.verse]
name: flat
limits:
  roots: 8
  record_bytes: 8000000
global: [Zones]
