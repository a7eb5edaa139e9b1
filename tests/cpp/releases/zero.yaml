sources: [zero.verse]
name: zero
