# An early release, with a field that the others have retired.
mood := enum<persistable><open>{Calm, Rowdy}
pet := class<final><persistable>{Version:int = 1, Price:int = 5, Tokens:int = 0}

hero := class<final><persistable>:
    Gold:int = 7
    Notes:[]string = array{}
    Pets:[]pet = array{}
    Mood:mood = mood.Calm
