tile := class<final><persistable>:
    Kind:char = '.'
    Sign:string = ""
    Items:[]int = array{}
    Marks:[]string = array{}
    Owners:[int]int = map{}
    Flags:[string]logic = map{}

speck := class<final><persistable>{}

Word:string = "0123456789abcdef"

quad := tuple(int, int, int, int)

# 128 bytes in memory.
slab := struct<persistable>:
    Quads:tuple(quad, quad, quad, quad) = ((1, 2, 3, 4), (0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0))

# 264 bytes in memory, and one in a record.
roomy := ?tuple(quad, quad, quad, quad, quad, quad, quad, quad)

Many:[]roomy = Few + Few + Few + Few
Few:[]roomy = array{false, false, false, false}

dot := class<final><persistable>:
    Text:string = Word + Word + Word + Word
    Slab:slab = slab{}
    Boxed:?slab = option{slab{}}
    Spare:roomy = false
    Slots:[]roomy = Many + Many + Many + Many + Many + Many + Many + Many
    Inner:speck = speck{}
    Specks:[]speck = array{speck{}, speck{}, speck{}}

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
