sources: [two.verse]
name: two
limits: {record_bytes: 1000}
