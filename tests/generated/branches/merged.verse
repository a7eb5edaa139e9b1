worker := class<final><persistable>:
    Ore:int = -1
    Fish:int = -1
    Name:string = ""

town := class<final><persistable>:
    Workers:[]worker = array{worker{}}
