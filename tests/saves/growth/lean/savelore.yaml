sources: [game.verse]
limits: {record_bytes: 2200000}
