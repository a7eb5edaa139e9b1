sources: [../accounts.verse]
name: vaults
