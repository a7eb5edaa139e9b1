# Instances of one and two bytes, which the later releases make far larger.

tile := class<final><persistable>:
    Kind:char = '.'

dot := class<final><persistable>{}

region := class<final><persistable>:
    Dots:[]dot = array{}

world := class<final><persistable>:
    Version:int = 0
    Tiles:[]tile = array{}
    Dots:[]dot = array{}
    Numbered:[int]dot = map{}
    Perhaps:[]?dot = array{}
    Paired:[]tuple(logic, dot) = array{}
    Regions:[]region = array{}
    Cellar:region = region{}

var Worlds:weak_map(player, world) = map{}
