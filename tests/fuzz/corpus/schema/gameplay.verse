<# a <# b #> #>
<#> c
  d (
@doc("x") gate<public> := class(device):
  var Seen:weak_map(player, int) = map{}
  Open<override>()<suspends>:void =
    if (A < B). Print("{F('}')}")
(X:int).Twice():int = { X * 2 }
tally := class<final><persistable>(){N:int = 0; Get():int = N}
var Lobby:weak_map(session, gate) = map{}
