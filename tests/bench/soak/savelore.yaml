sources: [vaults.verse]
name: vaults
limits:
  roots: 3
paged: [Boxes]
