own := class<final><persistable>:
    Self:own # error: own holds itself # help: `Self:?own = false`
first := struct<persistable>:
    Second:tuple(int, second) # error: first holds itself
second := struct<persistable>:
    First:first
endless := class<final><persistable>:
    Next:?endless = option{endless{}} # error: never ends
bystander := struct<persistable>:
    Own:own
    First:first
nothing := enum<persistable>{}
needs_one := struct<persistable>:
    Maybe:?nothing = false
    Value:nothing # error: cannot start as any value of nothing
