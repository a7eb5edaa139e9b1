# declares: profile Bank.purse Bank.coin Bank.Vault.safe Shop.order
using { Bank }
Bank<public> := module:
    Vault<public> := module{}
profile := class<final><persistable>:
    Purse:purse # is: Bank.purse
    Safe:Bank.Vault.safe # is: Bank.Vault.safe
