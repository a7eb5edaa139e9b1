item := union<persistable>{Coins:int, Empty:void, Pair:tuple(int, int)}
other := union<persistable>{Coins:int}
pet := class<final><persistable>{}
plain := union{A:int}
none := union<persistable>{} # error: none has no variants # help: `Empty:void`
both := union<persistable><open><closed>{A:int} # error: both <open> and <closed> # help: gain variants
maybe(t:type) := union<persistable>{None:void} # error: a persistable union cannot have parameters
based := union<persistable>(item){A:int} # error: a persistable union cannot have a base
typo := union<persistible>{A:int} # error: unknown specifier <persistible>
misplaced<persistable> := union{A:int} # error: <persistable> goes after `union`
broken := union<persistable>{5} # error: expected # help: a variant is written `Name:type`
members := union<persistable>:
    Bare # error: Bare has no type # help: `Bare:void`
    Valued:int = 1 # error: a variant cannot have a default
    Shown<public>:int # error: a variant cannot have specifiers
    var Changed:int # error: a variant cannot be `var`
    Method():int = 1 # error: a union cannot have methods
    Unsaved:plain # error: `plain` is not persistable # help: plain := union<persistable>
    Called(int) # error: expected # help: a variant is written `Name:type`
    Twice:int
    Twice:float # error: Twice is declared twice
endless := union<persistable>:
    Succ:endless # error: the initial value of endless never ends # help: put a variant that ends first
    Zero:void
branch := struct<persistable>{Left:tree}
tree := union<persistable>:
    Node:tuple(int, branch) # error: the initial value of tree never ends # help: Node holds another tree
    Leaf:void
knot := struct<persistable>:
    Again:knot # error: knot holds itself
tied := union<persistable>{Free:void, Knot:knot}
chain := union<persistable>{End:void, Link:link}
link := struct<persistable>:
    Next:chain = chain.Link(link{}) # error: the default of link.Next never ends
blank := enum<persistable>{}
hollow := union<persistable>:
    Fine:int
    Blank:blank # error: hollow.Blank cannot start as any value of blank
pets := union<persistable>{None:void, Pet:pet}
Reward:item = item.Coins(1)
holder := class<final><persistable>:
    A:item = item.Coins # error: item.Coins holds one int # help: `item.Coins(0)`
    B:item = item.Coins() # error: item.Coins holds one int
    C:item = item.Coins(1, 2) # error: item.Coins holds one int
    D:item = item.Empty(1) # error: item.Empty holds nothing # help: `item.Empty()`
    E:item = item.Pair(1, 2, 3) # error: holds one tuple(int, int) # help: `item.Pair(0, 0)`
    F:item = item.Coins(1.5) # error: expected int
    G:item = item.Coin(1) # error: item has no variant Coin # help: `Coins`
    H:item = Coins(1) # error: cannot compute # help: did you mean `item.Coins`?
    I:item = itme.Coins(1) # error: cannot compute # help: did you mean `item`?
    J:item = other.Coins(1) # error: expected item, but `other.Coins(1)` is other
    K:item = item{Coins := 1} # error: expected item # help: `item.Coins(0)`
    L:item = 5 # error: expected item
    M:?item = item.Coins(1) # error: expected ?item # help: `option{item.Coins(1)}`
    N:int = Reward.Coins # error: cannot compute
    O:[pets]int # error: a map's key cannot hold a class, and this one holds pet
    P:item = Reward(1) # error: expected item
    Q:variant # error: unknown type # help: union<persistable>
    R:oneof(int, string) # error: is not a type # help: union<persistable>
