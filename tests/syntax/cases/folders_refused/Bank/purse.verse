purse := struct<persistable>{}
