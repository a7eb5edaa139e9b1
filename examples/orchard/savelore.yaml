sources: [orchard.verse]
limits:
  roots: 8
