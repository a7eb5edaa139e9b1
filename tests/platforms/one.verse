# With kinds.verse, the release that wrote tests/frozen/records/release-1.save.

mood := enum<persistable><open>{Calm, Angry}

pet := class<final><persistable>:
    Mood:mood = mood.Calm

world := class<final><persistable>:
    Version:int = 1
    Turn:int = 0
    Kinds:kinds = Sample
    Pets:[]pet = array{pet{}, pet{Mood := mood.Angry}}

var World:weak_map(player, world) = map{}
