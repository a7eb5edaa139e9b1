relic := class<final><persistable>{Age:int = 0}
