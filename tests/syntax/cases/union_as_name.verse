# declares: union Guilds.union.member town
union := struct<persistable>{Dues:int = 1}
guild := union
Guilds := module:
    union := module:
        member := enum<persistable>{Smith}
    trade := union.member
Local:union = union{Dues := 2}
town := class<final><persistable>:
    A:guild = union{} # is: union = union{}
    B:Guilds.trade # is: Guilds.union.member
    union:int = Local.Dues # is: int = 2
