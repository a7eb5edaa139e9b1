# Two fields move into an instance, which has itself moved twice.
using { /Savelore }
stats := class<final><persistable>{Luck:int = 1, Rank:int = 2, Wins:int = 0}
box := class<final><persistable>:
    @moved(Totals) Stats:stats = stats{}
    @moved(Totals.Rank) Rank:int = 2
    Totals:stats = stats{}
hero := class<final><persistable>:
    @moved(Box.Totals.Wins) Wins:int = 0
    @moved(Box.Stats) Stats:stats = stats{}
    Box:box = box{}
