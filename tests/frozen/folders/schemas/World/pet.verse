pet := class<final><persistable>{Age:int = 0}
