pet := class<final><persistable>{}
inner := struct<persistable>{Pets:[]pet}
outer := struct<persistable>{Inner:?inner}
maps := class<final><persistable>:
    Direct:[pet]int # error: a map's key cannot hold a class
    Within:[][int][tuple(int, ?pet)]int # error: this one holds pet
    Through:[outer]int # error: this one holds pet
    Value:[int]outer
var Keyed:weak_map(player, [pet]int) = map{} # error: a map's key cannot hold a class
