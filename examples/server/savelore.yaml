sources: [mine.verse]
