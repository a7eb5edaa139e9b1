first := struct<persistable>{} # error: folder or module whose name cannot be stored
second := struct<persistable>{First:first}
