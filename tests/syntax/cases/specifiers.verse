# declares: any_order open_set shut Inner.hidden Saves
friends := scoped{Inner}
@doc("A class") @other{A := 1}
any_order <public> := class< persistable ><concrete> < final >:
    @editable
    A<public>:int = 1 # is: int = 1
    @editable_slider(int):
        MinValue := option{0}
    B <private> : int = 2 # is: int = 2
    @editable C<scoped{Inner}>:int = 3 # is: int = 3
    D<friends>:int = 4 # is: int = 4
    (any_order:)E:int = 5 # is: int = 5
open_set := enum<open><persistable>: # is: open enum open_set A B
    @doc("first")
    A
    (open_set:)B
shut := enum<persistable><closed>{A} # is: enum shut A
@Docs.doc("A module")
Inner<public> := module{hidden<internal> := struct<persistable>{}}
@doc("A root")
var<private> Saves<public>:weak_map(player, any_order) = map{} # is: root any_order
