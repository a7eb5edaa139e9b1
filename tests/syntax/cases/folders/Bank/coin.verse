coin := struct<persistable>{}
