season := class<final><persistable>{Wins:int = 0}
