using { ../Bank/Vault }
order := struct<persistable>:
    Safe:safe # is: Bank.Vault.safe
