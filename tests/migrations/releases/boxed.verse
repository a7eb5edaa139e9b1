# The release before gathered.verse.
using { /Savelore }
stats := class<final><persistable>{Luck:int = 1}
box := class<final><persistable>:
    Stats:stats = stats{}
    Rank:int = 2
hero := class<final><persistable>:
    Wins:int = 0
    @moved(Box.Stats) Stats:stats = stats{}
    Box:box = box{}
