sources: [farm.verse]
retired:
  farm.Coins: prices are in cents
