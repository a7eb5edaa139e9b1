sources: [world.verse]
limits: {record_bytes: 16000000}
