device := class:
    Count:int = 0
    pet := class<final><persistable>{} # error: inside code that is stepped over
braced := struct<persistable>{
    A:int = 0 }
    B:int = 0
} # error: looks like part of braced
dotted := struct<persistable>. A:int = 0
    C:int = 0 # error: looks like part of dotted
fallen := struct<persistable>:
    A:int = 0
B:int = 0
    C:int = 0 # error: looks like part of fallen
    D:int = 0
labelled := struct<persistable>:
    A:int = 0
private: # error: looks like part of labelled
    B:int = 0
merged := struct<persistable>:
<<< ours # error: looks like part of merged
    A:int = 0
===
    B:int = 0
>>> theirs
dangling := enum<persistable>{A, @B} # error: this attribute is for nothing
pasted := struct<persistable>:
  A:int = 0 # error: looks like part of pasted # help: retype this character
