using { /Savelore }
cell := struct<persistable>{X:int = 0, Inner:stats = stats{}}
stats := class<final><persistable>{Version:int = 0, Luck:int = 0, @legacy(Luck) Fate:int = 0}
Pack<native>(Loot:[]int):int
Broken<native>(Loot:[]itn):int # error: unknown type `itn`
Optional<native>(?Loot:int = 1):int # error: cannot read this parameter
Twice<native>(A:int, A:int):int # error: A is
Plain(Loot:int):int = Loot

types := class<final><persistable>:
    Gold:int = 0
    Speed:float = 0.0
    Name:string = ""
    Loot:[]int = array{}
    Cell:cell = cell{}
    @from(Glod * 100) A:int = 0 # error: types has no field Glod # help: did you mean `Gold`?
    @from(Tokens) B:int = 0 # error: types has no field Tokens # help: is not retired
    @from(Speed) C:int = 0 # error: expected int, but `Speed` is float # help: `Round[Speed]`
    @from(Gold + 1) D:float = 0.0 # error: expected float # help: `(Gold + 1) * 1.0`
    @from(Gold) E:?int = false # error: expected ?int # help: `@moved(E)` on Gold
    @from(Name) F:int = 0 # error: expected int # help: `Convert<native>(Value:string):int`
    @from(1) G:float = 0.0 # error: expected float # help: write `1.0`
    @from(Gold / 100) H:int = 0 # error: dividing ints # help: `Quotient[Gold, 100]`
    @from(Speed + 1) I:float = 0.0 # error: `+` does not mix an int and a float
    @from(Name + 1) J:int = 0 # error: `+` works on numbers here, but `Name` is string
    @from(Quotient[Gold]) K:int = 0 # error: Quotient takes 2 arguments, not 1
    @from(Round[Gold]) L:int = 0 # error: expected float, but `Gold` is int
    @from(Pakc(Loot)) M:int = 0 # error: unknown function `Pakc` # help: did you mean `Pack`?
    @from(Plain(Gold)) N:int = 0 # error: unknown function `Plain` # help: `Plain<native>(
    @from(Pack(Gold)) O:int = 0 # error: expected []int, but `Gold` is int
    @from(Broken(Loot) + Optional(1) + Twice(1, 2)) P:int = 0
    @from(Loot[0]) Q:int = 0 # error: cannot look inside Loot
    @from(Loot.Length) R:int = 0 # error: Loot is []int, and a path goes only through classes and
    @from(array{Gold}) S:[]int = array{} # error: a literal is made of constants, and `Gold` is not
    @from(Gold *) T:int = 0 # error: expected a type or value, not `)` # help: `@from(Gold * 100)`
    @from U:int = 0 # error: `@from` takes one argument
    @from(Gold) @from(Gold) V:int = 0 # error: V has `@from` already
    @legacy(W + 1) W:int = 0 # error: W cannot be saved from itself
    @legacy @moved(Gold) X:int = 0 # error: X has `@legacy` already
    @moved(Gold) Y:float = 0.0 # error: `@moved` cannot convert float to int # help: `@from`
    @moved(Cell.X) Z:int = 0 # error: Cell is the struct cell, and a path goes only through classes
    @moved(Gold * 2) A2:int = 0 # error: expected the new field, not `Gold * 2`
    @step(1, Mend) B2:int = 0 # error: `@step` goes on the field `Version:int`
    @legacy Version:int = 0 # error: Version cannot have `@legacy`

hidden := class<final><persistable>:
    Cell:cell = cell{}
    @from(Cell.Inner.Fate) A:int = 0 # error: cannot be read through a struct

targets := class<final><persistable>:
    Stats:stats = stats{}
    @moved(Stats.Version) A:int = 0 # error: nothing can move into a Version
    @moved(Stats.Luck) B:int = 0
    @moved(Stats.Luck) C:int = 0 # error: Stats.Luck is filled twice

forward := class<final><persistable>:
    @from(B) A:int = 0
    @from(A) B:int = 0 # error: B and A are worked out from each other

backward := class<final><persistable>:
    @legacy(B) A:int = 0
    @legacy(A) B:int = 0 # error: B and A are worked out from each other

gaps := class<final><persistable>:
    @step(1, A)
    @step(1, B) # error: version 1 has two steps, A and B
    @step(3, C)
    Version:int = 3 # error: version 2 has no step

ahead := class<final><persistable>:
    @step(2, A) # error: leads to version 2, but the class is at 1 # help: `Version:int = 2`
    Version:int = 1

forms := class<final><persistable>:
    @step(0, A) # error: a step leads to version 1 or above
    @step(1.0, A) # error: expected int
    @step(1, "A") # error: expected the step's name
    @step(A) # error: `@step` takes two arguments
    Version:int = 1
