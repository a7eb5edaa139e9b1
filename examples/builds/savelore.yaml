sources: [schemas]
