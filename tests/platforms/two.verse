# With kinds.verse, the release that wrote tests/frozen/records/release-2.save.

mood := enum<persistable><open>{Proud, Calm, Angry}

pet := class<final><persistable>:
    Weight:float = 4.5
    Mood:mood = mood.Calm

world := class<final><persistable>:
    Version:int = 2
    Extra:kinds = Sample
    Turn:int = 0
    Kinds:kinds = Sample
    Pets:[]pet = array{pet{}, pet{Mood := mood.Proud, Weight := 9.75}}

var World:weak_map(player, world) = map{}
