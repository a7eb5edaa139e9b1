# declares: stats
Unused:int = Floor(3 / 2) or 0
Colours:[]color = for (I := 0..9). NamedColors.Red
callback := int -> void
Repeated:int = 1
Repeated:int = 2
Title<localizes>:message = "class<final><persistable> {Name("}")}"
Make<constructor>(Old:stats)<transacts> := stats:
    Wins := Old.Wins
(Stats:stats).Best<public>()<decides>:int = Stats.Wins > 0
operator'+'(A:stats, B:stats):stats = stats{Wins := A.Wins + B.Wins}
Find(Map:weak_map(player, stats), Who:player)<decides>:stats =
    var Copy:weak_map(player, stats) = Map
    Copy[Who]
Braced():void =
{
    if (A < B, C > D) { Print("}") } else { Print('{') }
}
shape := interface:
    Area():float
phase := enum{Early, Late}
manager := class<unique>(creative_device, shape):
    var Cache:weak_map(player, stats) = map{}
    Area<override>():float = 0.0
compact := class{var Cache:weak_map(player, int) = map{}}
stats := class<final><persistable>: # is: class stats Wins Losses Draws
    Wins:int = 0
    Total<public>()<transacts>:int =
        Sum:int = Wins + Losses
        Sum
    Losses:int = 0
    block:
        Local:int = 1
    Braced():void = { A:int = 1; B:int = 2 }
    Below():void =
    {
        Inner:int = 1
    }
    Draws:int = 0
