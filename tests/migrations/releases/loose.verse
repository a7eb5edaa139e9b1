# The release before boxed.verse.
stats := class<final><persistable>{Luck:int = 1}
hero := class<final><persistable>:
    Wins:int = 0
    Stats:stats = stats{}
