# Its `tool` has other values than fishing's, and its `spot` other fields.
tool := enum<persistable><open>{Pick, Rod, Drill}

spot := struct<persistable>:
    Name:string = ""

worker := class<final><persistable>:
    Name:string = ""
    Ore:int = 0
    Tool:tool = tool.Pick
    Shaft:spot = spot{}

town := class<final><persistable>:
    Workers:[]worker = array{worker{}}
