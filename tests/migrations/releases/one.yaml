sources: [one.verse]
name: one
limits: {record_bytes: 1000}
