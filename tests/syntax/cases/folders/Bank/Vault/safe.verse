safe := struct<persistable>:
    Coins:[]coin # is: []Bank.coin
