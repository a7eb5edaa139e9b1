sources: [accounts.verse, vaults.verse]
name: vaults
limits:
  roots: 4
paged: [Boxes]
