sources: [dungeon.verse]
limits:
  roots: 8
global: [Settings]
