purse := class<final><persistable>:
    Coin:coin # is: Bank.coin
    Owner:?profile # is: ?profile
