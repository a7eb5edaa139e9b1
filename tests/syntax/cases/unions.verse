# declares: item sword shape peano tree node tags Bank.note chest Chests
item := union<persistable><open>: # is: open union item Sword Coins Empty
    Sword:sword # is: sword
    Coins : int # is: int
    (item:)Empty:void # is: void
sword := class<final><persistable>{Edge:int = 1}
shape<public> := union<closed><computes><persistable>{Dot:tuple(), Rect:tuple(float, float); One:tuple(int)} # is: union shape Dot Rect One
tags := union<persistable>. List:[]uint8 # is: union tags List
peano := union<persistable>:
    Zero:void
    Succ:peano # is: peano
tree := union<persistable>:
    Leaf:int
    Node:node
    Pair:tuple(tree, tree)
node := struct<persistable>:
    Left:tree
    Right:tree = tree.Leaf(2) # is: tree = tree.Leaf(2)
Bank := module:
    note := union<persistable>{Text:string}
loot := item
Reward:item = loot.Coins(2 * 50)
Size:tuple(float, float) = (3.0, 4.0)

# These are gameplay code.
event := union:
    Hit:creative_prop
    Call:int->int
maybe(t:type) := union{Some:t, None:void}

chest := class<final><persistable>:
    A:item # is: item
    B:item = item.Coins(5) # is: item = item.Coins(5)
    C:item = item.Empty() # is: item = item.Empty()
    D:item = item.Empty # is: item = item.Empty()
    E:item = item.Sword(sword{Edge := 3}) # is: item = item.Sword(sword{Edge := 3})
    F:loot = Reward # is: item = item.Coins(100)
    G:shape = shape.Rect(1.0, 2.0) # is: shape = shape.Rect(1.0, 2.0)
    H:shape = shape.Rect((1.0, 2.0)) # is: shape = shape.Rect(1.0, 2.0)
    I:shape = shape.Rect(Size) # is: shape = shape.Rect(3.0, 4.0)
    J:[]shape = array{shape.Dot, shape.Dot(()), shape.One((1))} # is: []shape = array{shape.Dot(), shape.Dot(), shape.One((1))}
    K:peano = peano.Succ(peano.Succ(peano.Zero())) # is: peano = peano.Succ(peano.Succ(peano.Zero()))
    L:?tree = option{tree.Node(node{Left := tree.Leaf(1)})} # is: ?tree = option{tree.Node(node{Left := tree.Leaf(1)})}
    M:tags = tags.List(1, 2) # is: tags = tags.List(array{1, 2})
    N:Bank.note = Bank.note.Text("a") # is: Bank.note = Bank.note.Text("a")
    O:[peano]int = map{peano.Zero => 1, peano.Succ(peano.Zero) => 2, peano.Zero() => 3} # is: [peano]int = map{peano.Zero() => 3, peano.Succ(peano.Zero()) => 2}
    P:[tree]int = map{tree.Node(node{Left := tree.Leaf(1)}) => 1, tree.Node(node{Right := tree.Leaf(2), Left := tree.Leaf(1)}) => 2} # is: [tree]int = map{tree.Node(node{Left := tree.Leaf(1)}) => 2}
var Chests:weak_map(player, item) = map{} # is: root item
