# The branches start from this. None of them is published.
worker := class<final><persistable>:
    Name:string = ""

town := class<final><persistable>:
    Workers:[]worker = array{worker{}}
