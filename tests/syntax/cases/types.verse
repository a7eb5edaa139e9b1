# declares: kinds later tree key
kinds := class<final><persistable>:
    Bare:int # is: int
    Qualified:(/Verse.org/Verse:)string # is: string
    Flag:logic = true # is: logic = true
    None:?int = false # is: ?int = false
    Unfilled:?int = option{} # is: ?int = false
    Maybe:?logic = option{false} # is: ?logic = option{false}
    Twice:??int = option{option{1}} # is: ??int = option{option{1}}
    Both:?tuple(int, int) = option{1, 2} # is: ?tuple(int, int) = option{(1, 2)}
    Unit:tuple() = () # is: tuple() = ()
    One:tuple(int) = (1) # is: tuple(int) = (1)
    Grouped:[](?int) = array{(false)} # is: []?int = array{false}
    Tuple:[]int = (1, 2, 3) # is: []int = array{1, 2, 3}
    Nothing:[]int = () # is: []int = array{}
    Keys:[tuple(float, key)][?string][]later # is: [tuple(float, key)][?string][]later
    Later:later = later{Need := 1} # is: later = later{Need := 1}
later := class<final><persistable>{Need:int}
key := struct<persistable>{Keys:[]key = array{}}
tree := class<final><persistable>:
    Left:?tree = option{tree{Left := false}} # is: ?tree = option{tree{Left := false}}
    Many:[]tree = array{}
    Named:[string]tree = map{}
