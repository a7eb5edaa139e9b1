pet := class<final><persistable>:
    Name:string = "Biscuit"
    Weight:float = 4.5
    Tricks:[]int = array{7}
