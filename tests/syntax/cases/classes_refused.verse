base := class{}
open_class := class<persistable>{} # error: has to be <final> # help: open_class := class<final><persistable>
one_of := class<final><unique><persistable>{} # error: cannot be <unique>
derived := class<final><persistable>(base){} # error: cannot have a base
generic(t:type) := class<final><persistable>{} # error: cannot have parameters
changing := class<final><persistable>:
    var Coins:int = 0 # error: cannot be `var`
    Gems:int = 0
    Gems:float = 0.0 # error: Gems is declared twice
    Lives # error: Lives has no type
    Level := 1 # error: not `:=` # help: Name:type = value
    Rank = 1 # error: not `=`
    int Score; # error: not `Score`
    // a comment # error: not `/` # help: starts with `#`
    if (true?): # error: expected
        Print("x")
    Two:int = 1 Three:int = 2 # error: not `Three`
active := struct<persistable>:
    Total():int = 0 # error: a struct cannot have methods
numbered := enum<persistable>:
    A = 1 # error: not `=` # help: lists names
    B:int # error: only the names
    C
    C # error: C is declared twice
changing := struct<persistable>{} # error: changing is declared twice
user := struct<persistable>:
    Numbered:numbered = numbered.A
