using { /Savelore }
hero := class<final><persistable>:
    Version:nothing = 1
    @from(1)
    XP:int = 0
