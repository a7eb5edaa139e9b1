tool := enum<persistable><open>{Rod, Net}

spot := struct<persistable>:
    Depth:int = 0

worker := class<final><persistable>:
    Name:string = ""
    Fish:int = 0
    Tool:tool = tool.Rod
    Lake:spot = spot{}

town := class<final><persistable>:
    Workers:[]worker = array{worker{}}
