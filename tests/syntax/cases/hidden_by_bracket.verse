Broken():void =
    Print("a" # error: this bracket is not closed # help: `)`
pet := class<final><persistable>{}
