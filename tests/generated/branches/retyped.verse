worker := class<final><persistable>:
    Name:string = ""
    Fish:float = 0.0

town := class<final><persistable>:
    Workers:[]worker = array{worker{}}
