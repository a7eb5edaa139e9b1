pet := class<final><persistable>:
    Tags:[]int = array{1, 2 # error: this bracket is not closed
    Name:string = 5 # error: expected string
user := struct<persistable>{Pet:pet}
