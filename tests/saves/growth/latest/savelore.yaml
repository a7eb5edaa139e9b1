sources: [game.verse]
limits: {record_bytes: 2200000}
retired:
  tile.Kind: all tiles are floor
  tile.Sign: nobody read them
  world.Cellar: it caved in
