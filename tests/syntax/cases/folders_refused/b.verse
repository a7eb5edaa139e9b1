pet := struct<persistable>{} # error: pet is declared twice # help: a.verse:2
user := struct<persistable>:
    Purse:purse # error: unknown type
