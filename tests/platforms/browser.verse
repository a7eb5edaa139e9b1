# What the game in browser.c saves.

hero := class<final><persistable>:
    Gold:int = 0
    Diary:string = ""

var Hero:weak_map(player, hero) = map{}
