using { Bank }
pet := struct<persistable>{Purse:purse}
