pet := class<final><persistable>{ # error: this bracket is not closed # help: `}`
    Name:string = ""
user := struct<persistable>{Pet:pet}
