# declares: hero Bank.purse Heroes
using { /Verse.org/Simulation, /Savelore }

# An engine's functions are not read unless a migration calls them, and hide nothing.
Print<native><public>(Message:string, ?Duration:float = external {}):void
Print<native>(Message:message):void = external {}
hero<native>(Unread):int

Bank := module:
    Double<native><public>(
        Amount:int,
        Again:logic
    )<computes>:int
    purse := class<final><persistable>:
        Old:int = 0
        @from(Double(Old, true))
        New:int = 0 # is: int = 0

hero := class<final><persistable>:
    @editable @step(1, Mend) @doc("text")
    @step(1 + 1, Mend)
    Version:int = 2 # is: int = 2
    @from(Bank.Double(Gold,
                      false) * 50) # a comment
    Cents<public>:int = 0 # is: int = 0
    @legacy (Quotient[Cents, 100]) Gold:int # is: int
    @legacy Loot:[]int = array{} # is: []int = array{}

var Heroes:weak_map(player, hero) = map{}
