sources: [farm.verse]
